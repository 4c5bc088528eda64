- id: mathvet
  name: mathvet
  description: Check the mathematics in course notes.
  # A commit may touch only prose, so verifying nothing is no failure here.
  entry: mathvet check --allow-empty
  language: golang
  files: (?i)\.(md|markdown|mdx|qmd|rmd|tex|ltx|latex|rst|html?|txt|ipynb)$
  # One process already uses every core.
  require_serial: true
