# The neural extra gets a venv of its own, so that the other tests run against an install without torch.
neural_venv="${TMPDIR:-/tmp}/medrules-neural"
[ -x "$neural_venv/bin/python" ] || python -m venv "$neural_venv"
# The release of torch that the tests were run with.
"$neural_venv/bin/pip" install --quiet torch==2.13.0 ".[neural]"
export MEDRULES_NEURAL_PYTHON="$neural_venv/bin/python"
