"""The Rules page in real browsers, with real key presses. Only Chromium can be given an IME's composition."""

import re
import shutil

import pytest

pytestmark = pytest.mark.heavy
in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)

MAIN, OTHER = "rules/main.rules", "rules/other.rules"
BASE = 'modality absent:\n    negation when "なし"\n'
THEIRS = '\nmodality theirs:\n    general when "とは"\n'


class Rules:
    """A tab with the Rules page."""

    def __init__(self, page, expect):
        self.page, self.expect = page, expect
        self.type = page.keyboard.type
        expect(page.locator("#source")).to_be_visible()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def turn_to(self, path):
        self.page.click(f".files a[title='{path}']")
        self.expect(self.page.locator(".source h2")).to_contain_text(path)

    def append(self, text=""):
        self.page.focus("#source")
        self.press("Control+End")
        self.type(text)

    def shows(self, text):
        lines = [re.compile(f"^{re.escape(line)}$") for line in text.split("\n")]
        self.expect(self.page.locator("#source .cm-line")).to_have_text(lines)

    def compose(self, reading):
        """Begins a word, and returns the function that confirms it."""
        session = self.page.context.new_cdp_session(self.page)
        for end in range(1, len(reading) + 1):
            session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "windowsVirtualKeyCode": 229})
            composition = {"text": reading[:end], "selectionStart": end, "selectionEnd": end}
            session.send("Input.imeSetComposition", composition)
        return lambda word: session.send("Input.insertText", {"text": word})

    def confirm(self):
        """Saves from the open dialog, by keyboard."""
        self.expect(self.page.locator("dialog[open] .said")).to_be_visible()
        self.expect(self.page.locator("dialog[open] .working")).to_have_count(0, timeout=90_000)
        self.press("Enter")
        self.expect(self.page.locator("dialog")).to_have_count(0)

    def kept(self, api, text):
        """Waits until the server has unsaved text that ends so."""
        for _ in range(200):
            if any(version["text"].endswith(text) for version in api("unsaved")["versions"]):
                return
            self.page.wait_for_timeout(100)
        pytest.fail("the server never got the text")


@pytest.fixture
def small(make_project):
    files = {OTHER: 'list sites = "肺" "胃"\n', "rules/cases/a.tsv": "text\texpected\n"}
    return make_project(BASE, ["発熱", "頭痛"], files, 'cases = ["rules/cases/*.tsv"]\n')


@pytest.fixture
def rules(visit, expect):
    def open_page(api, path=MAIN, locale="en-GB"):
        return Rules(visit(f"{api.server.link}#rules" + f"?path={path}" * bool(path), locale), expect)

    return open_page


def write(api, text, path=MAIN):
    (api.folder / path).write_text(text, encoding="utf-8")


def read(api, path=MAIN):
    return (api.folder / path).read_text(encoding="utf-8")


def test_a_change_on_disk_during_a_composition_is_a_conflict(api, rules, expect):
    write(api, BASE + "# \n")
    tab = rules(api)
    tab.append()
    tab.press("ArrowLeft")
    confirm = tab.compose("ようつう")
    write(api, "# Theirs.\n" + BASE + "# \n")
    expect(tab.page.locator(".notices")).to_contain_text("changed on disk")
    confirm("腰痛")
    tab.shows(BASE + "# 腰痛\n")
    tab.press("Control+s")
    expect(tab.page.locator("dialog .diff .added")).to_have_text(["+# Theirs."])
    tab.press("Enter")
    tab.confirm()
    assert read(api) == "# Theirs.\n" + BASE + "# 腰痛\n"


def test_composed_text_is_undone_in_its_own_file_only(api, rules):
    tab = rules(api)
    tab.append()
    tab.compose("ずつう")("頭痛")
    tab.turn_to(OTHER)
    tab.append()
    tab.press("Control+z", "Control+y")
    tab.shows(read(api, OTHER))
    tab.turn_to(MAIN)
    tab.append()
    tab.shows(BASE + "頭痛")
    tab.press("Control+z")
    tab.shows(BASE)
    tab.press("Control+y")
    tab.shows(BASE + "頭痛")


@in_both_browsers
def test_the_caret_and_the_undo_history_outlast_a_change_on_disk_and_another_file(api, rules):
    tab = rules(api)
    tab.append()
    tab.press("Control+Home", *["ArrowRight"] * len("modality "))
    above = THEIRS.lstrip() + "\n"
    write(api, above + BASE)
    tab.shows(above + BASE)
    tab.type("x-")
    edited = above + BASE.replace("absent", "x-absent")
    tab.shows(edited)
    tab.turn_to(OTHER)
    tab.turn_to(MAIN)
    tab.page.focus("#source")
    tab.press("Control+z", "Control+z", "Control+z")
    tab.shows(above + BASE)
    tab.press("Control+y")
    tab.shows(edited)


@in_both_browsers
def test_two_additions_at_the_end_are_both_kept_and_the_save_can_be_undone(api, rules, expect):
    tab = rules(api)
    tab.append('\nmodality mine:\nsuspicion when "疑い"')
    write(api, BASE + THEIRS)
    tab.press("Control+s")
    expect(tab.page.get_by_role("button", name="Keep both")).to_be_focused()
    tab.press("Enter")
    tab.confirm()
    assert read(api) == BASE + THEIRS + '\nmodality mine:\n    suspicion when "疑い"\n'
    expect(tab.page.locator("#source")).to_be_focused()
    tab.click("Undo")
    tab.confirm()
    tab.shows(BASE + THEIRS)


def test_a_clash_is_settled_line_by_line(api, rules, expect):
    tab = rules(api)
    tab.append()
    tab.press("ArrowLeft")
    tab.type(' | "ない"')
    tab.append("\n\n# Mine.\n")
    tab.kept(api, "Mine.\n")
    theirs = BASE.replace("なし", "皆無")
    write(api, theirs)
    tab.click("Compare and merge")
    expect(tab.page.get_by_role("button", name="Keep both")).to_have_count(0)
    expect(tab.page.locator(".cm-merge-b")).to_contain_text("ない")
    tab.page.locator(".cm-merge-revert button").first.press("Enter")
    tab.page.focus(".cm-merge-b .cm-content")
    tab.press("Control+End")
    tab.type("# Settled.")
    tab.click("Keep the result")
    expect(tab.page.locator("#source")).to_contain_text(re.compile('皆無"(?!.*ない).*# Settled'))
    expect(tab.page.locator(".notices .notice")).to_have_count(0)
    assert read(api) == theirs


def test_unsaved_text_outlasts_a_stopped_server_a_new_port_and_a_rename(serve, small, rules, expect):
    api = serve(small)
    tab = rules(api)
    tab.append("# 下書き")
    tab.page.reload()
    tab.shows(BASE + "# 下書き")
    tab.kept(api, "下書き")
    tab.turn_to(OTHER)
    api.server.stop()
    expect(tab.page.locator(".banners .error")).to_be_visible()
    tab.turn_to(MAIN)
    tab.append("!")
    tab.shows(BASE + "# 下書き!")
    with tab.page.expect_download() as download:
        tab.click("Download a copy")
    assert download.value.path().read_text(encoding="utf-8") == BASE + "# 下書き!"

    (small / MAIN).rename(small / "rules/renamed.rules")
    api = serve(small)
    tab = rules(api, "")
    tab.shows(BASE + "# 下書き")
    (small / "rules/renamed.rules").rename(small / "rules/again.rules")
    expect(tab.page.locator(".source h2")).to_contain_text("rules/again.rules")
    tab.append("\n")
    tab.press("Control+s")
    tab.confirm()
    assert read(api, "rules/again.rules") == BASE + "# 下書き\n"


def test_what_was_typed_with_no_server_reaches_the_next_one_on_that_port(serve, small, rules, expect):
    api = serve(small)
    tab = rules(api)
    api.server.stop()
    expect(tab.page.locator(".banners .error")).to_be_visible()
    tab.append("# Offline.")
    tab.shows(BASE + "# Offline.")
    api = serve(small, api.server.port)
    tab.page.goto(f"{api.server.link}#rules")
    tab.shows(BASE + "# Offline.")
    tab.kept(api, "# Offline.")


def test_a_tab_follows_anothers_save_but_not_the_loss_of_the_private_folder(api, rules, expect):
    first = rules(api)
    first.append("# One.\n")
    first.kept(api, "# One.\n")
    shutil.rmtree(api.folder / ".medrules/unsaved")
    write(api, "", OTHER)
    first.kept(api, "# One.\n")
    second = rules(api)
    second.append("# Two.\n")
    second.press("Control+s")
    second.confirm()
    first.shows(BASE + "# One.\n# Two.\n")
    expect(first.page.locator(".notices .notice, .files .unsaved")).to_have_count(0)


def test_a_change_on_disk_while_the_save_is_shown_is_not_overwritten(api, rules, expect):
    tab = rules(api)
    tab.append("# Mine.\n")
    tab.press("Control+s")
    expect(tab.page.locator("dialog .said")).to_be_visible()
    write(api, BASE + THEIRS)
    tab.click("Save")
    expect(tab.page.locator("dialog [role=alert]")).to_contain_text("changed on disk")
    tab.press("Escape")
    expect(tab.page.get_by_role("button", name="Compare and merge")).to_be_visible()
    tab.shows(BASE + "# Mine.\n")
    assert read(api) == BASE + THEIRS


def test_the_text_of_a_file_that_is_gone_can_be_moved(api, rules, expect):
    tab = rules(api)
    tab.append("# Mine.\n")
    (api.folder / MAIN).unlink()
    write(api, "# Theirs.\n" + BASE, "rules/new.rules")
    expect(tab.page.locator(".files a[title='rules/new.rules']")).to_be_visible()
    tab.click("Move my changes to another file")
    tab.page.select_option("dialog select", "rules/new.rules")
    tab.click("Move")
    tab.click("Compare and merge")
    tab.click("Keep both")
    tab.shows("# Theirs.\n" + BASE + "# Mine.\n")


def test_two_tabs_lose_neither_text(api, rules, expect):
    first, second = rules(api), rules(api)
    for tab, text in ((first, "# First.\n"), (second, "# Second.\n")):
        tab.append(text)
        tab.kept(api, text)
    third = rules(api)
    third.click("Compare and merge")
    third.click("Keep both")
    third.shows(BASE + "# First.\n# Second.\n")
    third.press("Control+s")
    third.confirm()
    expect(third.page.locator(".notices .notice, .files .unsaved")).to_have_count(0)


@in_both_browsers
def test_a_broken_rule_is_mended_formatted_and_discarded(api, rules, expect):
    tab = rules(api)
    tab.append('modality 𠮟る：\nsuspicion   when "疑い"\n')
    expect(tab.page.locator(".cm-line[data-sign=error]").first).to_have_text("modality 𠮟る：")
    tab.page.get_by_role("button", name="Fix it").first.click()
    expect(tab.page.locator(".cm-line[data-sign=error]")).to_have_text([re.compile("^suspicion")])
    tab.click("Fix it")
    tab.click("Format")
    formatted = BASE + '\nmodality 𠮟る:\n    suspicion when "疑い"\n'
    tab.shows(formatted)
    tab.press("Control+z")
    expect(tab.page.locator("#source")).to_contain_text(re.compile("suspicion   when"))
    tab.press("Control+y")
    tab.click("Discard")
    tab.page.click("dialog .danger")
    tab.shows(BASE)
    expect(tab.page.locator("#source")).to_be_focused()
    tab.press("Control+z")
    tab.shows(formatted)


def test_the_caret_keeps_its_place_when_every_line_is_formatted(api, rules, expect):
    write(api, "".join(f'list  words-{number} =  "語"\n' for number in range(3000)))
    tab = rules(api)
    tab.append()
    tab.press("ArrowUp", "ArrowUp", "End", "ArrowLeft")
    tab.click("Format")
    expect(tab.page.locator(".cm-activeLine")).to_have_text(re.compile(r'^list words-2998 = "語"$'))
    tab.type("句")
    expect(tab.page.locator(".cm-activeLine")).to_have_text('list words-2998 = "語句"')


@in_both_browsers
def test_by_keyboard_alone_a_file_is_made_completed_searched_and_left(api, rules, expect):
    tab = rules(api)
    page = tab.page
    page.get_by_role("button", name="New").focus()
    tab.press("Enter")
    tab.type("ward")
    tab.press("Enter")
    tab.confirm()
    expect(page.locator(".source h2")).to_have_text("rules/ward.rules")
    expect(page.locator("#source")).to_be_focused()
    tab.type("concat parts:\njoin @si")
    expect(page.locator(".cm-completionLabel")).to_have_text(["@sites"])
    tab.press("Tab")
    text = "format 1\nconcat parts:\n    join @sites"
    tab.shows(text)
    expect(page.locator(".cm-line .keyword")).to_have_text(["join"])

    tab.press("Control+f")
    tab.type("parts")
    tab.press("Enter", "Escape")
    tab.type("places")
    tab.shows(text := text.replace("parts", "places"))
    for keys in (["Escape", "Tab"], ["Shift+Tab", "Tab"], ["Shift+Tab", "Shift+Tab"]):
        tab.press(*keys)
        expect(page.locator("#source")).not_to_be_focused()
    tab.shows(text)
    page.locator(".files [tabindex='0']").focus()
    tab.press("ArrowUp", "Enter")
    expect(page.locator(".source h2")).to_have_text(OTHER)


@in_both_browsers
def test_a_case_is_judged_as_it_is_typed(api, rules, expect):
    tab = rules(api, "rules/cases/a.tsv")
    for value, sign in (("negation", "passed"), ("positive", "failed")):
        tab.append("発熱なし")
        tab.press("Tab")
        tab.type(f"発熱={value}\n")
        expect(tab.page.locator(f".cm-line[data-sign={sign}]")).to_contain_text(value)


def test_saving_names_the_profile_that_would_stop(serve, small, rules, expect):
    with (small / "medrules.toml").open("a", encoding="utf-8") as settings:
        settings.write('[profiles.ward]\nextends = "default"\nrules = ["ward.rules"]\n')
    (small / "ward.rules").write_text("concat parts:\n    join @sites\n", encoding="utf-8")
    tab = rules(serve(small), OTHER, "ja-JP")
    tab.append()
    tab.press("Control+a", "Delete", "Control+s")
    expect(tab.page.locator("dialog .broken")).to_contain_text(re.compile("@sites.*ward.rules:2.*: ward"))
    expect(tab.page.locator("dialog footer .danger")).to_be_visible()


def test_saving_a_packs_file_opens_the_override(serve, project, rules, expect):
    api, path = serve(project), "packs/medrules/rules/common/approved.rules"
    shipped = read(api, path)
    tab = rules(api, path)
    tab.append()
    tab.press("Control+f")
    tab.type("drop @")
    tab.press("Enter", "Escape")
    tab.type('drop "ゼブラ熱" | @')
    tab.press("Control+s")
    tab.confirm()
    expect(tab.page.locator(".source h2")).to_have_text("rules/common/approved.rules")
    expect(tab.page.locator("#source")).to_contain_text('drop "ゼブラ熱" | @')
    expect(tab.page.locator(".files .unsaved")).to_have_count(0)
    assert read(api, path) == shipped
