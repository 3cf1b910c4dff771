"""A team's database. Only this package needs the `team` extra, and a lone seller never loads it."""
