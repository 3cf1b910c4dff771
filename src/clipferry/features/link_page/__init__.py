"""The page of links: a shop front for a channel's profile, since links under a Short cannot be clicked."""
