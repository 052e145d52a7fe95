import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from http.client import HTTPConnection
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from medrules.project.config import find_project
from medrules.web.server import Server
from medrules.web.workbench import Workbench

RULES = """\
modality absent:
    negation when "なし"
    example "[発熱](negation)なし"

modality doubted:
    suspicion when "疑い"

exclude own:
    drop @excluded-terms | @excluded-phrases

template around:
    head morph
    tail morph morph
    term pos(名詞, 接尾辞)+
"""
FILES = {
    "lexicons/local.yaml": "format: 1\nlabel: disease\nsource: {name: local}\nconcepts:\n",
    "lexicons/approved.yaml": "format: 1\nlabel: disease\nsource: {name: approved}\nconcepts:\n",
    "rules/lists.rules": "list excluded-terms =\nlist excluded-phrases =\n",
}


class Client:
    """Asks a real server on a free port."""

    query = ""

    def __init__(self, server, folder):
        self.server, self.folder = server, folder
        self.bearer = {"Authorization": f"Bearer {server.token}"}

    def request(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=60)
        try:
            connection.request(method, path, body, self.bearer if headers is None else headers)
            response = connection.getresponse()
            return SimpleNamespace(status=response.status, headers=response.headers, body=response.read())
        finally:
            connection.close()

    def __call__(self, name, status=200, /, **fields):
        response = self.request("POST", f"/api/{name}{self.query}", json.dumps(fields))
        assert response.status == status, response.body.decode()
        return json.loads(response.body)

    def change(self, name, /, **fields):
        """Drafts a change and commits it. Returns the draft."""
        draft = self(name, **fields)
        self("change/commit", id=draft["id"])
        return draft

    def upload(self, kind, name, data, status=200, **options):
        query = urlencode({"kind": kind, "name": name, **options})
        response = self.request("POST", f"/api/texts/upload?{query}", data)
        assert response.status == status, response.body.decode()
        return json.loads(response.body)

    def found(self, text, **fields):
        return [(it["text"], it["modality"]) for it in self("notes/read", text=text, **fields)["mentions"]]


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(project, port=0):
            project = project if hasattr(project, "config") else find_project(project)
            server = Server(Workbench(project, reviewer="curator"), port)
            thread = Thread(target=server.run)
            thread.start()
            stack.callback(thread.join)
            stack.callback(server.stop)
            return Client(server, project.root)

        yield start


@pytest.fixture
def small(make_project):
    terms = ["発熱", "頭痛", "肺炎", "腹痛", "胸痛", "関節痛"]
    return make_project(RULES, terms, FILES, 'cases = ["rules/cases/*.tsv"]\n')


@pytest.fixture
def api(serve, small):
    return serve(small)


@pytest.fixture(scope="package")
def launch():
    """Gives the one Chromium or Firefox that all the tests of this folder share."""
    if not os.environ.get("MEDRULES_CHROMIUM"):
        pytest.importorskip("playwright", reason="source .ci/setup/browser.sh")
    from playwright.sync_api import sync_playwright

    @cache
    def launched(name):
        if name == "firefox":
            # Playwright drives a stock Firefox through WebDriver BiDi, which only some versions of it can.
            path = os.environ.get("MEDRULES_FIREFOX") or pytest.skip("source .ci/setup/browser.sh")
            return playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        path = os.environ.get("MEDRULES_CHROMIUM") or shutil.which("chromium")
        return playwright.chromium.launch(executable_path=path or pytest.skip("source .ci/setup/browser.sh"))

    with sync_playwright() as playwright:
        yield launched


@pytest.fixture
def browser(launch, request):
    """Chromium, unless a test is parametrised with the browser's name."""
    return launch(getattr(request, "param", "chromium"))


@pytest.fixture
def button():
    return lambda page, name: page.get_by_role("button", name=name, exact=True).last


@pytest.fixture
def command(project, root):
    """The link of a real `medrules serve`, which must print nothing after it."""
    words = ["serve", root / "examples/ward-notes.jsonl", "--project", project, "--port", "0", "--by", "me"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-m", "medrules", *words], **pipes) as process:
        try:
            yield next(line.strip() for line in process.stdout if line.startswith("http://127.0.0.1:"))
        finally:
            process.terminate()
        assert process.stdout.read() == ""


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture
def visit(browser):
    """Opens a link. Afterwards no script may have failed, broken the policy or asked another host."""
    faults, contexts = [], []

    def open_link(link, locale="en-GB"):
        contexts.append(browser.new_context(locale=locale, viewport={"width": 1366, "height": 700}))
        page = contexts[-1].new_page()
        origin = link.partition("/?")[0]
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda it: "Failed to load resource" in it.text or faults.append(it.text))
        page.on("request", lambda it: origin in it.url or faults.append(it.url))
        page.on("request", lambda it: "token" in it.headers.get("referer", "") and faults.append("referer"))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert faults == []
