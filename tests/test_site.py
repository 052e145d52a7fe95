"""The manual builds with no warning, and works from a folder with no network."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def site(root, tmp_path_factory):
    pytest.importorskip("mkdocs", reason="source .ci/setup/docs.sh")
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def page(site):
    """Afterwards no script may have failed, and nothing may be missing or come from outside the folder."""
    chromium = os.environ.get("MEDRULES_CHROMIUM") or pytest.skip("source .ci/setup/browser.sh")
    from playwright.sync_api import sync_playwright

    faults = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("requestfailed", lambda request: faults.append(request.url))
        yield page
    assert faults == []


def test_a_bar_in_a_table_is_shown_as_it_is_typed(site):
    assert "<code>a | b</code>" in (site / "reference/language.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("start", "query", "found"),
    [
        ("index.html", "WARD round", "how-to/cookbook.html"),
        ("tutorials/walkthrough.ja.html", "ﾗｳﾝﾄﾞ　回診", "how-to/cookbook.ja.html"),
        ("how-to/cookbook.ja.html", "ばあば", "how-to/cookbook.ja.html"),
    ],
)
def test_a_search_leads_to_the_section(site, page, start, query, found):
    page.goto((site / start).as_uri())
    page.get_by_role("searchbox").fill(query)
    page.locator("#results a").first.click()
    page.wait_for_url(f"**/{found}#*")
    assert page.locator(":target").is_visible()
