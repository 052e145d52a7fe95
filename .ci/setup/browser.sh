# Debian's Chromium and Firefox, and Playwright to drive them, for the browser tests. Source this file as root.
# Playwright 1.66 sends a command that Firefox ESR 153 does not know.
pip install --quiet 'playwright==1.63.*'
if ! command -v chromium > /dev/null || ! command -v firefox-esr > /dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends chromium firefox-esr fonts-noto-cjk
fi
# Once these are set, the browser tests fail where they would otherwise skip.
MEDRULES_CHROMIUM="$(command -v chromium)"
MEDRULES_FIREFOX="$(command -v firefox-esr)"
export MEDRULES_CHROMIUM MEDRULES_FIREFOX
