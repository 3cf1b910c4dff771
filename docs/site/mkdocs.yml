# scripts/site.py builds this once for each language, and gives the folders.
INHERIT: ../manual/nav.yml
site_name: Clipferry
strict: true
use_directory_urls: false
hooks:
  - hooks.py
theme:
  name: material
  language: !ENV MANUAL_LANGUAGE
  font: false # Otherwise it is fetched from Google.
  logo: assets/icon.svg
  favicon: assets/icon.svg
  features:
    - navigation.footer
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
extra_css:
  - assets/manual.css
extra_javascript:
  - assets/thai-search.js
markdown_extensions:
  - toc
validation:
  anchors: warn
