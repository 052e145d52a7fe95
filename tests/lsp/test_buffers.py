import pytest
from lsprotocol import types

from medrules.lsp import requests
from medrules.lsp.buffers import Buffers
from medrules.lsp.positions import Positions


@pytest.mark.parametrize(
    ("encoding", "before", "bom"), [("utf-16", 4, 1), ("utf-8", 10, 3), ("utf-32", 3, 1)]
)
def test_positions_count_the_clients_units(encoding, before, bom):
    text = "𠮷\u2028あx\r\n𠮷\u2028あy"
    for lead, shift in (("", 0), ("\ufeff", bom)):
        positions = Positions(lead + text, encoding)
        ends = types.Position(0, before + shift), types.Position(1, before)
        assert positions.range(text.index("x"), text.index("y")) == types.Range(*ends)
        assert list(map(positions.offset, ends)) == [text.index("x"), text.index("y")]
        assert positions.offset(types.Position(0, 99)) == text.index("\r")
        assert positions.offset(types.Position(9, 0)) == len(text)


def test_a_file_keeps_the_editors_spelling_of_its_uri(make_project, tmp_path):
    root = make_project('list words = "あ"\n').rename(tmp_path / "循環器 #1 100%")
    # VS Code writes a Windows drive as c%3A.
    scheme, _, rest = (root / "rules" / "病棟.rules").as_uri().partition("///")
    uri = f"{scheme}///{rest[0].lower()}%3A{rest[2:]}" if rest[1] == ":" else f"{scheme}///{rest}"
    buffers = Buffers("default")
    buffer = buffers.put(uri, "pattern p = @words\n", 1)
    assert (buffer.root, buffer.path) == (root, "rules/病棟.rules")
    file = requests.File(buffers.view(buffer.root), buffer.path, [])
    params = types.RenameParams(types.TextDocumentIdentifier(uri), types.Position(0, 14), "new")
    changes = requests.rename_symbol(file, params).changes
    [other] = changes.keys() - {uri}
    assert uri in changes
    assert buffers.put(other, "", 1)[1:3] == (root, "rules/main.rules")


def test_a_file_in_no_project_is_passed_over(tmp_path):
    buffers = Buffers("default")
    assert not buffers.put((tmp_path / "a.rules").as_uri(), "", 1)
    assert not buffers.put("untitled:Untitled-1", "", 1)
