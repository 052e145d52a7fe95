import shutil

import pytest

pytestmark = pytest.mark.heavy


def test_the_report_filters_and_runs_nothing_from_a_note(extract, notes, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    texts = ["発熱なし。咳あり。", "発熱あり。", "<img src=x onerror=\"document.title='run'\">ＣＴ"]
    extract(notes(texts), "-o", tmp_path / "report.html")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=chromium) as browser:
        page = browser.new_page()
        complaints = []
        page.on("console", lambda complaint: complaints.append(complaint))
        page.on("pageerror", lambda complaint: complaints.append(complaint))
        page.goto((tmp_path / "report.html").as_uri())

        def shown():
            return page.locator("article:not([hidden]) h3").all_text_contents()

        page.get_by_role("button", name="発熱").click()
        assert shown() == ["000", "001"]
        page.locator(".tile.positive").click()
        assert shown() == ["001"] and page.get_by_role("status").text_content() == "1 of 3"
        page.get_by_role("button", name="Show all").click()
        page.get_by_role("searchbox").fill("ct")
        assert shown() == ["002"]
        assert (page.title(), complaints) == ("medrules report", [])
