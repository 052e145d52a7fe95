# GiNZA brings spaCy, so it gets a venv of its own and the other tests run without it.
ginza_venv="${TMPDIR:-/tmp}/medrules-ginza"
[ -x "$ginza_venv/bin/python" ] || python -m venv "$ginza_venv"
"$ginza_venv/bin/pip" install --quiet --editable ".[ginza]"
export MEDRULES_GINZA_PYTHON="$ginza_venv/bin/python"
