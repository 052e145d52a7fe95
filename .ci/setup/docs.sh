# MkDocs, for tests/test_site.py.
pip install --quiet --editable ".[docs]"
