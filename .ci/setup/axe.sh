# axe-core, with which tests/web/test_accessibility.py checks the pages. Source this file.
axe="${TMPDIR:-/tmp}/medrules-axe"
mkdir -p "$axe"
npm install --silent --no-save --ignore-scripts --prefix "$axe" axe-core@4.14.1
export MEDRULES_AXE="$axe/node_modules/axe-core/axe.min.js"
