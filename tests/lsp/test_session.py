"""`medrules lsp` in a process of its own, driven by pygls's client as an editor would drive it."""

import asyncio
import sys
from collections import defaultdict

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient

pytestmark = pytest.mark.heavy
MAIN, WORDS, CASES = "rules/main.rules", "lexicons/words.yaml", "cases/ward.tsv"
RULES = 'modality absent:\n    negation when @absent\n    example "[肺炎](negation)なし"\n'


class Editor(LanguageClient):
    def __init__(self, root):
        super().__init__("editor", "1")
        self.root, self.texts, self.version = root, {}, 0
        self.published = defaultdict(asyncio.Queue)
        self.messages = []
        self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: self.published[p.uri].put_nowait(p))
        self.feature(types.WINDOW_SHOW_MESSAGE)(lambda params: self.messages.append(params))

    def uri(self, path):
        return (self.root / path).as_uri()

    def id(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    def type(self, path, text):
        self.version += 1
        self.published.clear()
        if path in self.texts:
            document = types.VersionedTextDocumentIdentifier(self.version, self.uri(path))
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        else:
            item = types.TextDocumentItem(self.uri(path), "medrules", self.version, text)
            self.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[path] = text

    async def sees(self, path, *codes):
        """Waits until the file's findings are of just these lints."""
        found = None
        while found is None or {each.code for each in found} != set(codes):
            try:
                found = (await asyncio.wait_for(self.published[self.uri(path)].get(), 60)).diagnostics
            except TimeoutError:
                pytest.fail(f"{path} has {found}")
        return {each.code: each for each in found}

    def at(self, path, word):
        *above, lead = self.texts[path].rpartition(word)[0].split("\n")
        return {"text_document": self.id(path), "position": types.Position(len(above), units(lead))}

    def edited(self, path, edits):
        text = self.texts.get(path) or (self.root / path).read_text(encoding="utf-8")
        data, lines = text.encode("utf-16-le"), text.split("\n")
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            start, end = (
                2 * (sum(units(line) + 1 for line in lines[: at.line]) + at.character)
                for at in (edit.range.start, edit.range.end)
            )
            data = data[:start] + edit.new_text.encode("utf-16-le") + data[end:]
        return data.decode("utf-16-le")


def units(text):
    return len(text.encode("utf-16-le")) // 2


def session(root, work):
    """Returns what the server wrote to its log."""

    async def run():
        editor = Editor(root)
        await editor.start_io(sys.executable, "-m", "medrules", "lsp", "--stdio")
        try:
            await editor.initialize_async(types.InitializeParams(types.ClientCapabilities()))
            editor.initialized(types.InitializedParams())
            await work(editor)
            assert not editor.messages
        finally:
            await editor.shutdown_async(None)
            editor.exit(None)
            log = await editor._server.stderr.read()
            await editor.stop()
        return log

    return asyncio.run(asyncio.wait_for(run(), 180))


@pytest.fixture
def ward(make_project, tmp_path):
    files = {WORDS: "lists:\n  absent: [なし]\n", CASES: "text\texpected\n"}
    return make_project(RULES, ["肺炎"], files, 'cases = ["cases/*.tsv"]\n').rename(tmp_path / "病棟 A")


def test_findings_follow_unsaved_edits_across_files(ward):
    async def work(editor):
        editor.type(WORDS, "lists:\n  gone: [なし]\n")
        await editor.sees(MAIN, "undefined-list")
        editor.type(WORDS, "lists:\n  absent: [なし]\n")
        await editor.sees(MAIN)

        editor.type(MAIN, RULES + '\nmodality doubt:\n    suspicion when "なし"\n')
        found = await editor.sees(MAIN, "cue-conflict", "unexercised-clause")
        conflict = found["cue-conflict"]
        assert "[肺炎](negation)" in conflict.message
        assert editor.uri(WORDS) in {each.location.uri for each in conflict.related_information}
        shown = await editor.text_document_hover_async(types.HoverParams(**editor.at(MAIN, 'なし"')))
        assert "cue-conflict" in shown.contents.value

        editor.type(MAIN, RULES)
        editor.type(CASES, "text\texpected\n山田さんは肺炎なし。\t肺炎=negation\n")
        await editor.sees(CASES)
        editor.type(WORDS, "lists:\n  absent: [陰性]\n")
        await editor.sees(MAIN, "failing-example", "unexercised-clause")
        assert (await editor.sees(CASES, "failing-example"))["failing-example"].range.start.line == 1
        editor.text_document_did_close(types.DidCloseTextDocumentParams(editor.id(WORDS)))
        await editor.sees(CASES)

        editor.type("medrules.toml", "format = [")
        await editor.sees("medrules.toml", "syntax")
        assert not await editor.text_document_hover_async(types.HoverParams(**editor.at(MAIN, "absent")))

        # An edit of a file that was never opened, which pygls would log whole.
        editor.texts["cases/other.tsv"] = ""
        editor.type("cases/other.tsv", "山田さん")
        await editor.text_document_hover_async(types.HoverParams(**editor.at(MAIN, "absent")))
        assert "山田" not in str(editor.messages)
        editor.messages.clear()

    assert session(ward, work) == b""


@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_edits_land_in_place_after_astral_letters_and_with_crlf(ward, bom):
    text = bom + 'list more = "𠮷田" "無し" "無し"\r\n\r\nmodality absent:\r\n'
    text += '  negation when "𠮷" | @absent | @more\r\n'

    async def work(editor):
        editor.type(MAIN, text)
        repeated = (await editor.sees(MAIN, "repeated-word"))["repeated-word"]
        assert repeated.range.start == editor.at(MAIN, '"無し"')["position"]
        asked = types.CodeActionParams(editor.id(MAIN), repeated.range, types.CodeActionContext([repeated]))
        fixes = await editor.text_document_code_action_async(asked)
        fixed = {editor.edited(MAIN, fix.edit.changes[editor.uri(MAIN)]) for fix in fixes}
        assert fixed == {text.replace(' "無し"', "", 1)}

        place = editor.at(MAIN, "absent |")
        offered = await editor.text_document_completion_async(types.CompletionParams(**place))
        [edit] = [item.text_edit for item in offered if item.label == "@more"]
        assert editor.edited(MAIN, [edit]) == text.replace("@absent", "@more")
        assert "なし" in (await editor.text_document_hover_async(types.HoverParams(**place))).contents.value
        [defined] = await editor.text_document_definition_async(types.DefinitionParams(**place))
        assert (defined.uri, defined.range.start) == (editor.uri(WORDS), types.Position(1, 2))
        uses = types.ReferenceParams(types.ReferenceContext(include_declaration=False), **place)
        [used] = await editor.text_document_references_async(uses)
        assert used.range.start == place["position"]

        renamed = await editor.text_document_rename_async(types.RenameParams(new_name="否定", **place))
        assert editor.edited(MAIN, renamed.changes[editor.uri(MAIN)]) == text.replace("@absent", "@否定")
        assert editor.edited(WORDS, renamed.changes[editor.uri(WORDS)]) == "lists:\n  否定: [なし]\n"
        layout = types.DocumentFormattingParams(editor.id(MAIN), types.FormattingOptions(4, True))
        assert editor.edited(MAIN, await editor.text_document_formatting_async(layout)) == text.replace(
            "  neg", "    neg"
        )

    session(ward, work)


def test_a_pack_is_read_and_never_changed(project):
    local = "rules/local.rules"

    async def work(editor):
        editor.type(local, "pattern mine = @not-words\n")
        place = editor.at(local, "not-words")
        [defined] = await editor.text_document_definition_async(types.DefinitionParams(**place))
        assert defined.uri.startswith(editor.uri("packs"))
        with pytest.raises(JsonRpcException, match="read-only"):
            await editor.text_document_prepare_rename_async(types.PrepareRenameParams(**place))
        with pytest.raises(JsonRpcException, match="read-only"):
            await editor.text_document_rename_async(types.RenameParams(new_name="nots", **place))

    session(project, work)
