"""The answer to each request about a place in a file."""

from typing import NamedTuple

from lsprotocol import types

from medrules.check.formatting import format_text
from medrules.editing import completion, rename, symbols
from medrules.editing.draft import TextRange
from medrules.editing.hover import about_lint, hover
from medrules.lsp import diagnostics
from medrules.lsp.buffers import View
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, MedrulesError

_ICONS = {
    "keyword": types.CompletionItemKind.Keyword,
    "key": types.CompletionItemKind.Property,
    "list": types.CompletionItemKind.Variable,
    "pattern": types.CompletionItemKind.Function,
    "label": types.CompletionItemKind.Class,
    "slot": types.CompletionItemKind.Field,
}


class File(NamedTuple):
    """An open file that a profile reads, with its latest findings."""

    view: View
    path: str
    findings: list[Diagnostic]

    def offset(self, position: types.Position) -> int:
        return self.view.positions(self.path).offset(position)

    def symbol(self, position: types.Position) -> symbols.Occurrence | None:
        return symbols.symbol_at(self.view.draft, self.path, self.offset(position))


def complete(file: File, params: types.CompletionParams) -> list[types.CompletionItem]:
    where, items = completion.complete(file.view.draft, file.path, file.offset(params.position))
    replaced, first = file.view.range(where), file.view.draft.text(file.path)[where.start : where.end][:1]
    return [
        types.CompletionItem(
            item.text,
            kind=_ICONS.get(item.kind, types.CompletionItemKind.EnumMember),
            detail=item.detail or None,
            # An IME types a full-width ＠, which the editor would not match with the names.
            filter_text=item.text.replace("@", first) if first == "＠" else None,
            text_edit=types.TextEdit(replaced, item.text),
        )
        for item in items
    ]


def describe(file: File, params: types.HoverParams) -> types.Hover | None:
    """The name under the pointer, and the lints that underline it."""
    symbol = file.symbol(params.position)
    parts = [hover(file.view.draft, symbol)] if symbol else []
    for finding in file.findings:
        underlined = diagnostics.place(file.view, finding.at).range
        parts += [about_lint(finding.name)] * (underlined.start <= params.position <= underlined.end)
    text = "\n\n---\n\n".join(dict.fromkeys(filter(None, parts)))
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None


def definition(file: File, params: types.DefinitionParams) -> list[types.Location]:
    symbol = file.symbol(params.position)
    return list(map(file.view.location, symbols.definitions(file.view.draft, symbol))) if symbol else []


def references(file: File, params: types.ReferenceParams) -> list[types.Location]:
    symbol = file.symbol(params.position)
    found = symbols.references(file.view.draft, symbol) if symbol else []
    wanted = (each for each in found if params.context.include_declaration or not each.defines)
    return [file.view.location(each.where) for each in wanted]


def prepare_rename(file: File, params: types.PrepareRenameParams) -> types.Range | None:
    symbol = file.symbol(params.position)
    rename.renamable(file.view.draft, symbol)
    return file.view.range(symbol.where) if symbol else None


def rename_symbol(file: File, params: types.RenameParams) -> types.WorkspaceEdit:
    return file.view.workspace_edit(
        rename.rename(file.view.draft, file.symbol(params.position), params.new_name)
    )


def code_actions(file: File, params: types.CodeActionParams) -> list[types.CodeAction]:
    only = tuple(params.context.only or [""])
    actions = diagnostics.code_actions(file.view, file.findings, params.range)
    return [action for action in actions if (action.kind or "").startswith(only)]


def format_file(file: File, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    draft, path = file.view.draft, file.path
    if draft.kind(path) not in ("rules", "lexicon"):
        return []
    if draft.project.pack_of(path):
        raise MedrulesError(tr("{path} is part of a pack, which is read-only", path=path))
    text = file.view.positions(path).lines.text
    formatted = format_text(text, path)
    return [types.TextEdit(file.view.range(TextRange(path, 0, len(text))), formatted)] * (formatted != text)
