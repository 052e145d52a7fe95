import re
import socket
from contextlib import suppress
from pathlib import Path

import pytest

from medrules.project.config import Project, find_project
from medrules.web import app
from medrules.web.api import notes

STATIC = Path(app.__file__).with_name("static")
API = [f"/api/{name}" for handlers in app.LANES.values() for name in handlers]
PAGES = [
    "/",
    *(
        f"/static/{path.relative_to(STATIC).as_posix()}"
        for path in STATIC.rglob("*.*")
        if path.suffix != ".txt"
    ),
]


def test_without_the_token_every_route_refuses(api):
    for headers in ({}, {"Authorization": "Bearer wrong", "Cookie": f"medrules-{api.server.port}=wrong"}):
        for path in [*API, *PAGES, "/nowhere", "/?token=", "/?token=%E7%86%B1"]:
            method = "POST" if path in API else "GET"
            assert api.request(method, path, headers=headers).status == 401, path
    assert api.request("POST", f"/api/state?token={api.server.token}", headers={}).status == 401


def test_the_link_gives_a_cookie_that_opens_the_pages_and_no_data(api):
    response = api.request("GET", f"/?token={api.server.token}", headers={})
    assert response.headers["referrer-policy"] == "no-referrer"
    assert response.headers["cache-control"] == "no-store"
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]
    cookie = response.headers["set-cookie"]
    assert "HttpOnly" in cookie and api.server.token not in cookie
    headers = {"Cookie": cookie.split(";")[0]}
    assert {api.request("GET", path, headers=headers).status for path in PAGES} == {200}
    assert {api.request("POST", path, headers=headers).status for path in API} == {401}
    assert api.request("GET", "/static/../app.py", headers=headers).status == 404


def test_another_host_or_origin_is_refused_even_with_the_token(api):
    def status(**headers):
        return api.request("POST", "/api/state", headers=api.bearer | headers).status

    port = api.server.port
    assert status(Origin=f"http://127.0.0.1:{port}") == status(Host=f"localhost:{port}") == 200
    for origin in ("null", "http://example.invalid", f"http://127.0.0.1:{port + 1}"):
        assert status(Origin=origin) == 403
    for host in (f"example.invalid:{port}", "127.0.0.1", f"localhost.example.invalid:{port}"):
        assert status(Host=host) == 403


def test_large_and_malformed_requests_get_a_reason(api, monkeypatch):
    announced = api.bearer | {"Content-Length": str(app.MAX_UPLOAD + 1)}
    for path in ("/api/extract", "/api/texts/upload"):
        assert api.request("POST", path, headers=announced).status == 413
    for body in (b"{", b"[]", b'{"text": 1}', '{"text": "発熱"}'.encode("cp932"), b'{"text": "\\ud800"}'):
        response = api.request("POST", "/api/extract", body)
        assert response.status == 400 and b"cannot read the request" in response.body
    assert "100,000" in api("notes/read", 422, text="あ" * 100_001)["error"]
    monkeypatch.setattr(app, "MAX_REQUEST", 10)
    assert api.request("POST", "/api/extract", iter([b" " * 20])).status == 413


def test_only_the_profiles_own_files_are_read_or_written(api, tmp_path):
    outside = tmp_path / "outside.rules"
    outside.write_text("# private\n", encoding="utf-8")
    paths = ["medrules.toml", "../outside.rules", "rules/../../outside.rules", str(outside), ".medrules/lock"]
    paths += ["rules/main.py", "rules/..\\..\\outside.rules", "rules/\0.rules", "rules/*.rules", ""]
    # Windows lets few users make links, and Wine only pretends to.
    with suppress(OSError):
        (api.folder / "rules/link.rules").symlink_to(outside)
    if (api.folder / "rules/link.rules").is_symlink():
        paths.append("rules/link.rules")
    for path in paths:
        api("rules/open", 422, path=path)
        for name in ("rules/save", "rules/complete", "rules/check"):
            api(name, 422, path=path, base="# private\n", offset=0, text="# changed\n")
        api("lexicon/remove", 422, path=path, entry=["t0", "発熱", "disease"])
    assert outside.read_text(encoding="utf-8") == "# private\n"


def test_an_upload_never_reads_the_disk(api, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("発熱", encoding="utf-8")
    (tmp_path / "a.ann").write_text("T1\tdisease 0 2\t発熱\n", encoding="utf-8")
    for name in ("a.ann", "a.txt", str(tmp_path / "a.txt")):
        api.upload("gold", name, "発熱".encode(), 422)
    api.upload("corpus", "a.ann", b"", 422)


def test_the_bundled_project_is_never_written(serve, small):
    api = serve(Project(small, find_project(small).config, read_only=True))
    base = api("rules/open", path="rules/main.rules")["text"]
    assert "medrules init" in api("rules/save", 422, path="rules/main.rules", base=base, text="")["error"]
    assert "medrules init" in api("lexicon/add", 422, term="咳")["error"]
    assert "medrules init" in api("notes/case", 422, text="咳", term="咳", value="positive")["error"]
    assert api("state")["read_only"] and api.found("発熱") == [("発熱", "positive")]


def test_neither_a_note_nor_the_token_is_logged_even_on_a_crash(api, monkeypatch, capfd, caplog):
    def crash(text):
        raise KeyError(text)

    note = "患者甲の発熱"
    api.request("GET", f"/?token={api.server.token}")
    api.upload("corpus", "患者甲.txt", note.encode())
    monkeypatch.setattr(notes, "require_short", crash)
    answer = api("notes/read", 500, text=note)
    logged = "".join(capfd.readouterr()) + caplog.text + answer["error"]
    assert "KeyError" in logged and "患者甲" not in logged and api.server.token not in logged
    assert api("state")["texts"]["corpus"]["documents"] == 1


def test_the_pages_load_nothing_from_elsewhere_and_every_word_has_both_languages():
    scripts = {
        path: path.read_text(encoding="utf-8") for path in STATIC.rglob("*.*") if path.suffix != ".svg"
    }
    assert not [
        path
        for path, text in scripts.items()
        if re.search(r"https?://(?!www.w3.org/2000/svg)|innerHTML", text)
    ]
    words = "".join(text for path, text in scripts.items() if path.parent.name == "words")
    defined = set(re.findall(r'^  "?([\w.-]+)"?: \[.+, .+\],$', words, re.MULTILINE))
    used = {key for text in scripts.values() for key in re.findall(r'\bt\("([\w.-]+)"', text)}
    assert len(used) > 100 and used - defined == set()


@pytest.mark.parametrize("words", [["--profile", "nothing"], ["missing.csv"], ["--gold", "missing.xml"]])
def test_serve_refuses_bad_arguments_before_it_listens(cli, small, words):
    status, out, err = cli("serve", "--project", small, *words)
    assert (status, out) == (2, "") and "there is no" in err


def test_serve_names_a_taken_port_and_a_missing_extra(cli, small, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = cli("serve", "--project", small, "--port", taken.getsockname()[1])
    assert status == 2 and "try another --port" in err
    monkeypatch.setattr("medrules.extras.find_spec", lambda name: None)
    status, _, err = cli("serve", "--project", small)
    assert status == 2 and 'pip install ".[web]"' in err
