"""Every page and dialog passes axe-core's checks, in both languages."""

import json
import os
from pathlib import Path

import pytest

pytestmark = pytest.mark.heavy

FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    ({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`))"""

RULES = """
section relatives:
    heading "家族歴"
    sets family

modality explained:
    general when "のリスク"

fact pain-score -> pain:
    slot score number
    "NRS" (score: /[0-9]/)
"""
NOTE = "発熱なし。肺炎の疑い。頭痛あり。腹痛のリスク。NRS7。\n家族歴\n心不全"


@pytest.fixture(scope="module")
def axe():
    return Path(os.environ.get("MEDRULES_AXE") or pytest.skip("source .ci/setup/axe.sh")).read_text("utf-8")


@pytest.mark.parametrize("locale", ["en-GB", "ja-JP"])
def test_no_page_has_a_violation(axe, api, root, visit, expect, locale):
    faults = {}
    (api.folder / "rules/more.rules").write_text(RULES, encoding="utf-8")
    api.change("lexicon/add", term="心不全", codes=["I509"])
    api.upload("corpus", "notes.jsonl", (root / "examples/ward-notes.jsonl").read_bytes())
    api.upload("gold", "gold.xml", (root / "examples/gold.xml").read_bytes())
    api.change("lexicon/exclude", term="浮腫")
    api("review/propose")
    api.upload("corpus", "patients.csv", (root / "examples/patients.csv").read_bytes())
    api("label/draw", size=6)
    page = visit(api.server.link, locale)
    page.evaluate(axe)

    def check(name, shown):
        expect(page.locator(shown).first).to_be_visible()
        expect(page.locator(".working")).to_have_count(0)
        faults[name] = page.evaluate(FAULTS)

    def dialog(name, opener, shown="dialog"):
        page.locator(opener).first.click()
        check(name, shown)
        page.keyboard.press("Escape")

    def turn(name):
        page.click(f"nav a[href='#{name}']")

    page.fill("#note", NOTE)
    page.click("#facts button")
    check("fact", "#why .steps")
    page.click("#reading mark.negation")
    check("try", "#why .actions")
    dialog("case", "#why .actions button")
    dialog("change", "#why .actions button:last-child", "dialog .broken")
    dialog("texts", "#texts")
    dialog("history", "#open-history", "#history li")
    turn("lexicon")
    page.click("[data-tab=exclusions]")
    check("exclusions", ".lexicon .rows")
    dialog("import", ".lexicon .tools button")
    page.fill("#search", "痛")
    check("lexicon", ".concept .facts")
    dialog("concept", ".concept .actions button")
    turn("review")
    check("review", ".proposal .diff .added")
    turn("scores")
    page.click(".scores .tabs button:last-child")
    check("scores", "#filters")
    turn("patients")
    page.fill("[name=condition]", "I50")
    page.press("[name=condition]", "Enter")
    check("patients", ".patients mark")
    turn("label")
    check("samples", "[name=begin]")
    page.click("[name=begin]")
    page.click("dialog .primary")
    check("label", "#progress:not(:empty)")
    turn("rules")
    check("rules", ".checks .tabs")
    page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    assert page.evaluate(FAULTS), "axe-core passes a field that has no label"
    assert not any(faults.values()), json.dumps(faults, indent=1, ensure_ascii=False)
