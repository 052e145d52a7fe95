# Debian's Chromium, and Playwright to drive it, for tests/web/test_browser.py. Source this file as root.
pip install --quiet playwright
if ! command -v chromium > /dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends chromium fonts-noto-cjk
fi
# Once this is set, the browser tests fail where they would otherwise skip.
MEDRULES_CHROMIUM="$(command -v chromium)"
export MEDRULES_CHROMIUM
