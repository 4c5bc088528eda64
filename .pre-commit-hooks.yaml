- id: mathvet
  name: mathvet
  description: Check the mathematics in course notes.
  # A commit may touch only prose, so verifying nothing is no failure here.
  # pre-commit names each file, so mathvet.toml must be told to exclude even those.
  entry: mathvet check --allow-empty --force-exclude
  language: golang
  files: (?i)\.(md|markdown|mdx|qmd|rmd|tex|ltx|latex|rst|html?|txt|ipynb)$
  # One process already uses every core.
  require_serial: true
