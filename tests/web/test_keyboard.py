"""A curator's changes, in a real browser and with the keyboard alone, unless the mouse is the point."""

import json
import re

import pytest

pytestmark = pytest.mark.heavy

NOTES = [
    f"{start}{term}{end}"
    for start, end in (("昨日から", "を訴えて来院した。"), ("本日も", "が続いている。"))
    for term in ("発熱", "頭痛", "腹痛", "胸痛", "腰痛", "背部痛", "側胸部痛")
]


def reach(page, target):
    """Presses Tab until `target` has the focus."""
    target.wait_for()
    for _ in range(150):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def press(page, name, role="button"):
    scope = page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page
    reach(page, scope.get_by_role(role, name=name, exact=isinstance(name, str)).first)
    page.keyboard.press("Enter")


def write(page, selector, text):
    reach(page, page.locator(selector).last)
    page.keyboard.press("Control+a")
    page.keyboard.press("Delete")
    page.keyboard.type(text)


@pytest.fixture
def save(expect):
    def confirm(page, name="Save"):
        expect(page.locator("dialog[open] .said")).to_be_visible()
        expect(page.locator("dialog[open] .working")).to_have_count(0)
        press(page, name)
        expect(page.locator("dialog[open] .said")).to_have_count(0)

    return confirm


@pytest.fixture
def proposals(api):
    api.upload("corpus", "n.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in NOTES).encode())
    assert api("review/propose") == 3
    return api("review/queue")["proposals"]


def test_an_exclusion_shows_the_tests_it_breaks_and_is_undone_from_the_history(api, visit, expect, save):
    page = visit(api.server.link)
    write(page, "#note", "頭痛あり。発熱なし。")
    expect(page.locator("#reading mark")).to_have_count(2)
    reach(page, page.locator("#reading mark").last)
    page.keyboard.press("Space")
    expect(page.locator("#why .headword")).to_contain_text("発熱")

    held = []
    page.route("**/api/change/tests*", lambda route: held.append(route), times=1)
    press(page, "Exclude")
    expect(page.locator("dialog .comparison")).to_contain_text("発熱")
    page.keyboard.press("Enter")
    held[0].continue_()
    expect(page.locator("dialog .broken")).to_contain_text("[発熱](negation)なし")
    assert api.found("発熱") == [("発熱", "positive")]
    save(page, "Save anyway")
    expect(page.locator(".toast")).to_contain_text("発熱")
    expect(page.locator("#reading mark")).to_have_text(["頭痛"])

    press(page, "Lexicon", "link")
    press(page, re.compile("Exclusions"))
    expect(page.locator(".lexicon .rows strong")).to_have_text(["発熱"])
    press(page, "History")
    press(page, re.compile("Undo: Excluded"))
    save(page)
    expect(page.locator("#history li").last).to_contain_text("undone")
    assert api.found("発熱") == [("発熱", "positive")]


def test_a_concept_is_recoded_renamed_and_found_by_its_range(api, visit, expect, save):
    page = visit(api.server.link + "#lexicon?term=肺炎")
    for fields in ({"variants": "肺臓炎", "codes": "J18.9"}, {"term": "肺の炎症"}):
        press(page, "Edit")
        for name, text in fields.items():
            write(page, f"dialog [name={name}]", text)
        expect(page.locator("dialog [name=codes]")).to_have_value(re.compile("J18.?9"))
        page.keyboard.press("Enter")
        save(page)
        expect(page.locator(".concept .facts")).to_contain_text(next(iter(fields.values())))
    write(page, "#search", "Ｊ１２〜１８")
    expect(page.locator(".hits tbody tr")).to_have_text([re.compile("肺の炎症.*J189")])
    expect(page.locator(".concept .term")).to_have_text(["肺の炎症", "肺臓炎"])

    press(page, "Add a term")
    write(page, "dialog [name=term]", "肺の炎症")
    write(page, "dialog [name=codes]", "A00")
    page.keyboard.press("Enter")
    expect(page.locator("dialog [role=alert]")).to_contain_text("J189")


def test_a_double_click_or_another_reviewer_never_decides_an_unread_proposal(api, proposals, visit, expect):
    page = visit(api.server.link + "#review")
    headword, decided = page.locator(".proposal .headword"), page.locator("[data-tab=decided] .count")
    expect(headword).to_contain_text(proposals[0]["term"])
    page.get_by_role("button", name="Accept").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(headword).to_contain_text(proposals[1]["term"])
        expect(page.locator(".keys")).to_have_attribute("aria-busy", "false")
    expect(decided).to_have_text("1")

    api("review/decide", answers=[{"id": proposals[1]["id"], "verdict": "reject", "who": "sato"}])
    expect(page.locator(".proposal [role=alert]")).to_contain_text("sato")
    page.keyboard.press("a")
    expect(headword).to_contain_text(proposals[1]["term"])
    page.keyboard.press("j")
    expect(headword).to_contain_text(proposals[2]["term"])
    assert api("review/queue")["total"] == 2
    page.keyboard.press("a")
    expect(decided).to_have_text("3")


def test_a_refused_undo_names_the_term(api, proposals, visit, expect):
    term = proposals[0]["term"]
    api("review/decide", answers=[{"id": proposals[0]["id"], "verdict": "accept"}])
    api.change("lexicon/add", term="ゼブラ痘", variant_of=term)
    page = visit(api.server.link + "#review")
    page.click("[data-tab=decided]")
    page.click(".queue button")
    expect(page.locator(".toast")).to_contain_text(f"“{term}”")
    assert api.found(term) == [(term, "positive")]


def test_scores_keep_their_place_and_the_pasted_note_comes_back(api, visit, expect, save):
    records = [
        {
            "id": "same",
            "text": f"{number}日目、縞熱あり",
            "mentions": [{"start": 5, "end": 7, "label": "disease"}],
        }
        for number in range(10, 80)
    ]
    api.upload("gold", "g.jsonl", "".join(json.dumps(record) + "\n" for record in records).encode())
    page = visit(api.server.link)
    write(page, "#note", "私の発熱")
    press(page, "Use a sample")
    press(page, "Scores", "link")
    press(page, re.compile("Missed"))
    expect(page.locator("#filters")).to_contain_text("Missed")
    page.get_by_role("button", name="Next").press("Enter")
    expect(page.locator(".scores footer")).to_contain_text("51–70 of 70")
    last = page.locator(".mistakes li").last.get_by_role("button", name="See why")
    reach(page, last)
    page.keyboard.press("Enter")
    expect(page.locator("#note")).to_have_value(records[-1]["text"])
    press(page, "Back to your note")
    expect(page.locator("#note")).to_have_value("私の発熱")

    page.go_back()
    expect(last).to_be_in_viewport()
    expect(last).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("dialog [name=term]")).to_have_value("縞熱")
    page.keyboard.press("Enter")
    save(page)
    expect(page.locator(".tiles strong").first).to_have_text("100.0")


def test_files_are_loaded_imported_and_downloaded_without_a_terminal(api, visit, expect, save):
    def choose(opener, files):
        reach(page, opener)
        with page.expect_file_chooser() as chooser:
            page.keyboard.press("Space")
        chooser.value.set_files(
            [{"name": name, "mimeType": "text/csv", "buffer": text.encode()} for name, text in files]
        )

    page = visit(api.server.link + "#lexicon")
    api.upload("corpus", "old.txt", "頭痛".encode())
    press(page, "1 document")
    chooser = page.get_by_role("button", name="Choose files…").first
    expect(chooser).to_be_focused()
    choose(chooser, [("empty.csv", ""), ("a.txt", "発熱"), ("soap.csv", "id,S,O\n1,縞熱あり,肺炎なし\n")])
    expect(page.locator("dialog [role=alert]").first).to_contain_text(re.compile("empty.csv.*soap.csv"))
    expect(page.locator(".loaded").first).to_contain_text("a.txt")
    write(page, "[name=columns]", "S, O")
    press(page, "Read again")
    expect(page.locator(".loaded").first).to_contain_text("3 documents")
    page.keyboard.press("Escape")

    press(page, "Import")
    page.keyboard.type("A list")
    choose(page.locator("[name=dictionary]"), [("ward.txt", "縞熱\n")])
    press(page, "Review and save")
    expect(page.locator("dialog .comparison")).to_contain_text("縞熱")
    save(page)

    press(page, "3 documents")
    reach(page, page.locator("[name=format]"))
    page.keyboard.type("CSV")
    with page.expect_download() as download:
        press(page, "Download the results")
    assert "縞熱" in download.value.path().read_text(encoding="utf-8")


def test_a_fact_is_explained_and_the_profile_survives_a_reload(serve, shipped, visit, expect):
    page = visit(serve(shipped).server.link)
    reach(page, page.locator(".top select"))
    page.keyboard.type("full")
    page.reload()
    expect(page.locator(".top select")).to_have_value("full")
    write(page, "#note", "CRP 5.2 mg/dl")
    expect(page.locator("#facts")).to_contain_text("item=CRP value=5.2 unit=mg/dL")
    press(page, "measurement")
    expect(page.locator("#why .steps")).to_contain_text("“5.2” fills value")
    expect(page.locator("#why .steps a").first).to_have_attribute("href", re.compile("rules%2Ffacts"))


def test_the_second_occurrence_becomes_a_test_that_passes(api, visit, expect, save, cli):
    page = visit(api.server.link)
    write(page, "#note", "朝は発熱なし、夜は発熱の疑い。")
    reach(page, page.locator("#reading mark.suspicion"))
    page.keyboard.press("Enter")
    press(page, "Add as a test")
    expect(page.locator("[name=occurrence]")).to_have_value("2")
    reach(page, page.locator("dialog [type=checkbox]"))
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    save(page)
    assert "2 passed, 0 failed" in cli("test", "--project", api.folder)[1]
