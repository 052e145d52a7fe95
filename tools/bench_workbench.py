"""Time the workbench from an edit to its new result on a note, with the master imported.

python tools/bench_workbench.py MASTER.zip [--large MODIFIERS.zip] [--repeat N] [--browser]

Each edit is new, and its result is checked. Times are for the page's own requests to a real server: by the
clock, and in CPU time, which a busy machine disturbs less. --large adds a dictionary of 400,000 surfaces.
--browser also times a key press to the changed page, and needs Playwright and Chromium.
"""

import argparse
import json
import shutil
import statistics
import time
from collections.abc import Callable
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from bench_check import command, large_lexicon

from medrules.project.config import find_project
from medrules.project.scaffold import create_project
from medrules.web.server import Server, tune_process
from medrules.web.workbench import Workbench

NOTES = sorted((Path(__file__).parents[1] / "examples/notes").glob("*.txt"))
NOTE = "".join(path.read_text(encoding="utf-8") for path in NOTES) * 3
LOCAL = "rules/local.rules"


class Page:
    def __init__(self, server: Server, root: Path) -> None:
        self.server, self.root = server, root
        self.edits = 0
        self.checking: Thread | None = None

    def ask(self, name: str, **fields: object) -> Any:
        connection = HTTPConnection("127.0.0.1", self.server.port)
        headers = {"Authorization": f"Bearer {self.server.token}"}
        connection.request("POST", f"/api/{name}", json.dumps(fields), headers)
        answer = connection.getresponse()
        assert answer.status == 200, answer.read().decode()
        return json.load(answer)

    def word(self) -> str:
        self.edits += 1
        return "ゼブラ" + chr(ord("カ") + self.edits // 40) + chr(ord("カ") + self.edits % 40)

    def expect(self, word: str, overlay: dict[str, str]) -> None:
        mentions = self.ask("notes/read", text=f"{NOTE}\n{word}あり。", overlay=overlay)["mentions"]
        assert mentions[-1]["text"] == word

    def type_rule(self, path: str) -> None:
        word, text = self.word(), (self.root / path).read_text(encoding="utf-8")
        self.expect(word, {path: f'{text}\nmatch timed -> disease:\n    "{word}"\n'})

    def add_term(self) -> None:
        draft = self.ask("lexicon/add", term=(word := self.word()))
        self.ask("change/commit", id=draft["id"])
        self.ask("state")
        self.expect(word, {})

    def start_check(self, path: str) -> None:
        """As after a pause in typing, just before the next key."""
        self.finish_check()
        text = (self.root / path).read_text(encoding="utf-8") + f"# {self.word()}\n"
        self.checking = Thread(target=partial(self.ask, "rules/check", path=path, text=text))
        self.checking.start()
        time.sleep(0.05)

    def finish_check(self) -> None:
        if self.checking:
            self.checking.join()

    def open_form(self) -> None:
        self.ask("lexicon/search", query="ゼブラ")


def measure(title: str, work: Callable[[], object], repeat: int, first: Callable[[], object] = int) -> None:
    """`first` is what the page does beforehand, while the curator is still typing."""
    clock, cpu = [], []
    for _ in range(repeat):
        first()
        started = time.perf_counter(), time.process_time()
        work()
        clock.append((time.perf_counter() - started[0]) * 1000)
        cpu.append((time.process_time() - started[1]) * 1000)
    figures = (f"{statistics.median(it):5.0f} median {max(it):5.0f} worst" for it in (clock, cpu))
    print("{:48} clock {}   CPU {} ms".format(title, *figures), flush=True)


def in_browser(page: Page, path: str, repeat: int) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.goto(f"{page.server.link}#rules?path={path}")
        tab.fill("textarea.note", f"{NOTE}\nゼブラ熱あり。")
        tab.click("#source")
        watch = """() => { window.redrawn = new Promise((done) => {
            new MutationObserver((_, observer) => { observer.disconnect(); requestAnimationFrame(done); })
                .observe(document.querySelector("#live"), { childList: true });
        }); }"""

        def prepare(checks: str) -> None:
            tab.keyboard.press("Control+End")
            tab.keyboard.insert_text(f'\nmatch timed-{page.word()} -> disease:\n    "ゼブラ熱熱"')
            tab.keyboard.press("ArrowLeft")
            if checks == "done":
                tab.wait_for_selector(".checks[aria-busy=false]")
            else:
                tab.wait_for_timeout(1000)
            tab.evaluate(watch)

        def press() -> None:
            tab.keyboard.press("Backspace")
            tab.evaluate("redrawn")

        for checks in ("done", "running"):
            measure(f"in Chromium, a key with the checks {checks}", press, repeat, partial(prepare, checks))
        assert "ゼブラ熱" in tab.locator("#live mark").last.inner_text()


def run(page: Page, repeat: int, *, browser: bool) -> None:
    largest = max((page.root / "packs/medrules/rules/default").iterdir(), key=lambda it: it.stat().st_size)
    path = largest.relative_to(page.root).as_posix()
    print(f"{page.ask('lexicon/overview')['terms']:,} terms; a note of {len(NOTE):,} characters")
    page.ask("notes/read", text=NOTE)
    measure("type in local.rules", partial(page.type_rule, LOCAL), repeat)
    measure("type in the largest rule file", partial(page.type_rule, path), repeat)
    checking = partial(page.start_check, path)
    measure("the same, while its checks are running", partial(page.type_rule, path), repeat, checking)
    page.finish_check()
    measure("add a term", page.add_term, repeat, page.open_form)
    page.open_form()
    for query, mode in (("心筋梗塞", "any"), ("炎", "any"), ("心筋硬塞", "any"), ("I20-I25", "code")):
        measure(f"search ({mode}) {query}", partial(page.ask, "lexicon/search", query=query, mode=mode), 5)
    if browser:
        in_browser(page, path, repeat)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("master", type=Path)
    parser.add_argument("--large", metavar="MODIFIERS", type=Path)
    parser.add_argument("--repeat", type=int, default=15)
    parser.add_argument("--browser", action="store_true")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        root = Path(folder)
        create_project(root)
        command(root, "import", str(args.master.resolve()), "--as", "ssk-disease")
        if args.large:
            text = large_lexicon(args.master, args.large, 400_000)
            (root / "lexicons/imported/large.yaml").write_text(text, encoding="utf-8")
        server = Server(workbench := Workbench(find_project(root)), 0)
        tune_process(workbench)
        Thread(target=server.run, daemon=True).start()
        run(Page(server, root), args.repeat, browser=args.browser)
        server.stop()


if __name__ == "__main__":
    main()
