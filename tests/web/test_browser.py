"""A curator's journeys across the pages, in a real browser against the real command."""

import re

import pytest

pytestmark = pytest.mark.heavy

MARKUP = '<img src=x onerror="document.title=1">'


def drag_over(page, words):
    left, right, middle = page.evaluate(
        """(words) => {
            const nodes = [...document.querySelector("#reading").childNodes];
            const node = nodes.find((it) => it.data?.includes(words));
            const range = new Range();
            range.setStart(node, node.data.indexOf(words));
            range.setEnd(node, node.data.indexOf(words) + words.length);
            const box = range.getBoundingClientRect();
            return [box.left, box.right, box.top + box.height / 2];
        }""",
        words,
    )
    page.mouse.move(left + 1, middle)
    page.mouse.down()
    page.mouse.move(right - 1, middle, steps=3)
    page.mouse.up()


def type_at_end(page, text):
    page.click("#source")
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def test_the_whole_loop(command, project, visit, expect, button):
    page = visit(command)
    page.fill("#note", "𠮟られた。発熱あり。ゼブラポックスなし。")
    expect(page.locator("#reading mark")).to_have_text(["発熱"])
    assert "token" not in page.url

    drag_over(page, "ゼブラポックス")
    expect(page.locator("#why")).to_contain_text("No lexicon has these words")
    button(page, "Add as a term").click()
    page.fill("dialog [name=codes]", "B08.8")
    page.keyboard.press("Enter")
    button(page, "Save").click()
    added = page.locator("#reading mark", has_text="ゼブラポックス")
    expect(added).to_have_attribute("data-tag", re.compile("negation"))
    expect(page.locator("#mentions")).to_contain_text("B088")
    page.locator("#why a[title]", has_text=".rules").first.click()
    expect(page.locator(".cm-activeLine")).to_contain_text("negation")

    approved = project / "lexicons/approved.yaml"
    before = approved.read_bytes()
    page.click("nav >> text=Review")
    button(page, "Find proposals").click()
    expect(page.locator(".proposal .diff .added").first).to_be_visible()
    term = page.locator(".queue [aria-current=true] .grow").inner_text()

    def decided(count):
        expect(page.locator("[data-tab=decided] .count")).to_have_text(count)
        expect(page.locator("dialog, .keys[aria-busy=true]")).to_have_count(0)

    page.keyboard.press("a")
    decided("1")
    assert term in approved.read_text(encoding="utf-8")
    page.keyboard.press("u")
    decided("0")
    expect(page.locator(".proposal .headword")).to_contain_text(term)
    assert approved.read_bytes() == before
    for key in "xjxr":
        page.keyboard.press(key)
    page.keyboard.press("Enter")
    decided("2")
    page.keyboard.press("u")
    decided("0")

    file = project / "rules/local.rules"
    base = file.read_text(encoding="utf-8")
    rule = '\nmodality mine:\n    suspicion when "あり"\n    example "[発熱](suspicion)あり"\n'
    page.click("nav >> text=Rules")
    page.click(".files >> text=local.rules")
    expect(page.locator(".source h2")).to_have_text("rules/local.rules")
    type_at_end(page, rule)
    expect(page.locator("#live mark").first).to_have_attribute("data-tag", re.compile("suspicion"))
    expect(page.locator(".cm-line[data-sign=passed]")).to_contain_text("[発熱](suspicion)")
    page.keyboard.press("Control+s")
    expect(page.locator("dialog .comparison").first).to_be_visible()
    expect(page.locator("dialog .broken")).to_be_visible(timeout=120_000)
    button(page, "Save anyway").click()
    expect(page.locator(".toast")).to_contain_text("rules/local.rules")
    assert file.read_text(encoding="utf-8") == base + rule


def test_sections_and_faults_follow_the_pages_language(api, visit, expect, button):
    rules = api.folder / "rules/sections.rules"
    rules.write_text('section past:\n    heading "既往歴"\n', encoding="utf-8")
    page = visit(api.server.link, "ja-JP")
    page.locator("textarea").press_sequentially("既往歴：肺炎")
    page.locator("mark", has_text="肺炎").click()
    expect(page.locator(".facts")).to_contain_text("既往歴")

    rules.write_text("section past:\n    heading @missing\n", encoding="utf-8")
    fault = page.locator(".notice", has_text="@missing").first
    expect(fault).to_contain_text("ありません")
    button(page, "English").click()
    expect(fault).to_contain_text("there is no")


def test_markup_stays_text_on_every_page_and_a_test_needs_confirming(api, visit, expect, button):
    api.change("lexicon/add", term=MARKUP, note=MARKUP)
    (api.folder / "rules/more.rules").write_text(f"# {MARKUP}\n", encoding="utf-8")
    page = visit(api.server.link)
    page.fill("#note", f"{MARKUP}。発熱なし。")
    page.click("#reading mark >> nth=0")
    expect(page.locator("#why .headword span").first).to_have_text(MARKUP)
    page.click("#why .facts a")
    expect(page.locator(".concept .headword")).to_contain_text(MARKUP)
    page.click("nav >> text=Rules")
    page.click(".files >> text=more.rules")
    expect(page.locator(".cm-line").first).to_have_text(f"# {MARKUP}")

    page.click("nav >> text=Scores")
    button(page, "Load gold").click()
    article = '<article id="&lt;i>1">&lt;b><d>肺炎</d>の疑い。<d>発熱</d>。</article>'
    gold = f"<root><articles>{article}</articles></root>"
    page.set_input_files("[name=gold]", {"name": "g.xml", "mimeType": "text/xml", "buffer": gold.encode()})
    expect(page.locator(".tiles strong").first).to_have_text("100.0")
    button(page, "Close").click()
    assert page.locator("main :is(img, b, i)").count() == 0

    gold = gold.replace("<d>", '<d certainty="positive">')
    api.upload("gold", "g.xml", gold.encode())
    page.click(".confusion button")
    expect(page.locator(".mistakes li")).to_contain_text(["<b>肺炎"])
    button(page, "See why").click()
    expect(page.locator("#why .headword")).to_contain_text("suspicion")
    button(page, "Add as a test").click()
    button(page, "Review and save").click()
    expect(page.locator("dialog [role=alert]")).to_contain_text("tick the box")
    assert not (api.folder / "rules/cases").exists()
    page.fill("dialog [name=text]", "肺炎の疑い")
    page.check("dialog [type=checkbox]")
    button(page, "Review and save").click()
    button(page, "Save").click()
    expect(page.locator(".toast")).to_contain_text("pass this test")
    assert "<b>" not in (api.folder / "rules/cases/local.tsv").read_text(encoding="utf-8")
