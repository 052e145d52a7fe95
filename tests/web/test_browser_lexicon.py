"""The Lexicon page in a real browser."""

import pytest

pytestmark = pytest.mark.heavy


def test_in_japanese_enter_during_composition_submits_nothing(api, visit, expect, button):
    page = visit(api.server.link, "ja-JP")
    page.click("nav >> text=辞書")
    button(page, "用語を追加").click()
    input_method = page.context.new_cdp_session(page)
    page.focus("dialog [name=term]")
    input_method.send("Input.imeSetComposition", {"text": "ようつう", "selectionStart": 4, "selectionEnd": 4})
    input_method.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13}
    )
    input_method.send("Input.insertText", {"text": "腰痛"})
    expect(page.locator("dialog [name=term]")).to_have_value("腰痛")
    page.keyboard.press("Enter")
    button(page, "保存").click()
    expect(page.locator(".concept .headword")).to_contain_text("腰痛")
    assert api.found("ようつうと腰痛") == [("腰痛", "positive")]

    button(page, "編集").click()
    page.fill("dialog [name=codes]", "M54.5 ssk=7242004")
    button(page, "確認して保存").click()
    button(page, "保存").click()
    expect(page.locator(".concept .facts .chip")).to_have_text(["M545", "ssk7242004"])
    button(page, "エクスポート").click()
    page.select_option("dialog [name=kind]", "csv")
    with page.expect_download() as download:
        button(page, "ダウンロード").click()
    assert "M545" in download.value.path().read_text(encoding="utf-8")
    button(page, "English").click()
    expect(page.locator("nav [aria-current=page]")).to_have_text("Lexicon")
