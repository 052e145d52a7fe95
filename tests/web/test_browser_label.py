"""The Label page in a real browser."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from medrules.study.labelling import read_sample

pytestmark = pytest.mark.heavy
NOTE = "𠮷田さん、発熱と頭痛あり。\r\n肺炎像。心フで通院。<b>"


@contextmanager
def killed_afterwards(*words):
    command = [sys.executable, "-m", "medrules", "serve", *words, "--port", "0", "--by", "佐藤"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_marks_are_corrected_by_keyboard_and_outlive_a_kill(small, tmp_path, visit, expect):
    notes = tmp_path / "notes.csv"
    notes.write_bytes("\n".join(["記事", *[f'"{NOTE}"'] * 6]).encode())

    def begin(page, shown):
        page.click("[name=begin]")
        page.keyboard.press("Enter")
        expect(page.locator("#labelled")).to_be_focused()
        expect(page.locator("#progress")).to_have_text(shown)

    def answer(page, key, words):
        page.keyboard.press(key)
        page.locator("dialog input").fill(words)
        page.keyboard.press("Enter")
        expect(page.locator("dialog")).to_have_count(0)

    with killed_afterwards(notes, "--project", small) as link:
        page = visit(link)
        page.click("nav a[href='#label']")
        page.click("#draw")
        page.keyboard.press("Enter")
        begin(page, "0 of 6 confirmed")
        press(page, "2 j x u x j Shift+ArrowRight a")
        answer(page, "c", "j18.9")
        answer(page, "f", "心フ")
        press(page, "3 Enter ArrowDown ArrowUp Shift+ArrowRight 4")
        expect(page.locator("#labelled mark.family")).to_have_text("𠮷田")

    sample = read_sample(small / ".medrules/labels/sample-1.jsonl")
    [read] = sample.readings()
    assert [(read.text[span.start : span.end], span.modality, span.code) for span in read.spans] == [
        ("発熱", "negation", ""),
        ("肺炎像", "positive", "J189"),
        ("心フ", "suspicion", ""),
    ]

    with killed_afterwards("--project", small) as link:
        page = visit(link)
        page.click("nav a[href='#label']")
        begin(page, "1 of 6 confirmed")
        expect(page.locator("#labelled mark.family")).to_have_text("𠮷田")
        expect(page.locator("#saved")).to_contain_text("佐藤")
        page.click("#leave")
        page.click("[name=begin]")
        page.fill("[name=who]", "second")
        page.check("[name=blind]")
        page.keyboard.press("Enter")
        expect(page.locator("#labelled")).to_contain_text("<b>")
        expect(page.locator("#labelled mark")).to_have_count(0)
        press(page, "Enter")
        page.click("#leave")
        page.click("[name=score]")
        expect(page.locator("dialog")).to_contain_text("Agreement of two readers")
