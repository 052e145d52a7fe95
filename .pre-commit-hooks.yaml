- id: medrules-check
  name: medrules check
  description: Find conflicts and faults in rules and lexicons.
  entry: medrules check
  language: python
  files: '(\.rules|\.ya?ml|(^|/)medrules\.toml)$'
  # A conflict spans files, so the whole profile is checked.
  pass_filenames: false
- id: medrules-fmt
  name: medrules fmt
  description: Format rule files and lexicons.
  entry: medrules fmt
  language: python
  files: '(\.rules|\.ya?ml)$'
  # Only medrules.toml says which YAML files are lexicons.
  pass_filenames: false
