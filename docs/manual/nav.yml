# The order of the manual's pages, in every language. Help reads it, and an mkdocs.yml can INHERIT it.
nav:
  - start.md
  - upload.md
  - queue.md
  - calendar.md
  - products.md
  - tracking.md
  - templates.md
  - dashboard.md
  - reports.md
  - earnings.md
  - channels.md
  - team.md
  - settings.md
  - help.md
  - limits.md
  - troubleshooting.md
  - privacy.md
