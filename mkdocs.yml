site_name: medrules
strict: true
# So that the site opens from a folder, with no server.
use_directory_urls: false

# The usual themes load fonts or their search from the network.
theme:
  name: null
  custom_dir: tools/site/theme
  search_index_only: true
hooks: [tools/site/hooks.py]
plugins: [search]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences: {preserve_tabs: true}
  # The same anchors as on GitHub, also for Japanese headings.
  - toc:
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Start here:
      - index.md
      - how-to/install.md
      - tutorials/walkthrough.md
      - tutorials/study-tutorial.md
  - Getting results:
      - how-to/extract.md
      - how-to/code.md
      - how-to/cohort.md
      - how-to/validation.md
      - how-to/python.md
      - how-to/spark.md
  - Changing the rules:
      - how-to/cookbook.md
      - how-to/workbench.md
      - how-to/editors.md
      - how-to/explain.md
      - how-to/check.md
      - how-to/testing.md
      - how-to/packs.md
  - Managing terms:
      - how-to/lexicon-command.md
      - how-to/import.md
      - how-to/propose.md
      - how-to/review.md
      - how-to/export.md
  - Using labelled text:
      - how-to/audit.md
      - how-to/augment.md
      - how-to/train.md
  - Reference:
      - reference/glossary.md
      - reference/language.md
      - reference/layout.md
      - reference/facts.md
      - reference/codes.md
      - reference/lexicons.md
      - reference/formats.md
      - reference/provenance.md
      - reference/ntcir10.md
      - reference/commands.md
      - reference/api.md
      - reference/lints.md
  - Measurements:
      - measurements/accuracy.md
      - measurements/speed.md
      - measurements/curation.md
      - measurements/learning.md
  - About medrules:
      - internals/architecture.md
      - internals/development.md
      - changelog.md
  - はじめに:
      - index.ja.md
      - how-to/install.ja.md
      - tutorials/walkthrough.ja.md
      - tutorials/study-tutorial.ja.md
  - ルールを変える:
      - how-to/cookbook.ja.md
      - how-to/workbench.ja.md
      - how-to/check.ja.md
      - how-to/review.ja.md
      - how-to/packs.ja.md
  - リファレンス:
      - reference/glossary.ja.md
      - reference/language.ja.md
      - reference/layout.ja.md
      - reference/facts.ja.md
      - reference/commands.ja.md
