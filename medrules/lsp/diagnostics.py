"""Findings and their fixes, as the protocol has them."""

from collections.abc import Iterator

from lsprotocol import types

from medrules.editing.draft import TextEdit
from medrules.editing.findings import edit_for, extent
from medrules.lsp.buffers import View
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Fix, Location

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}


def as_diagnostic(view: View, finding: Diagnostic) -> types.Diagnostic:
    message = [finding.message]
    related = dict.fromkeys(finding.related, tr("see also"))
    if witness := finding.witness:
        message += [tr("witness: {text}", text=witness.text), *witness.answers()]
        if witness.winner:
            related[witness.winner] = tr("wins")
    message += [tr("hint: {hint}", hint=finding.hint)] if finding.hint else []
    return types.Diagnostic(
        place(view, finding.at).range,
        "\n".join(message),
        _SEVERITIES[finding.severity],
        code=finding.name,
        source="medrules",
        related_information=[
            types.DiagnosticRelatedInformation(place(view, at), why) for at, why in related.items()
        ],
    )


def place(view: View, at: Location) -> types.Location:
    return view.location(extent(view.positions(at.path).lines, at))


def code_actions(view: View, findings: list[Diagnostic], wanted: types.Range) -> Iterator[types.CodeAction]:
    """A fix for each of `findings` on the wanted lines, and one for them all."""
    project = view.draft.project
    every: list[TextEdit] = []
    for finding in findings:
        fix = finding.fix
        if not fix or project.read_only or project.pack_of(fix.at.path) or not project.holds(fix.at.path):
            continue
        if edit := edit_for(view.positions(fix.at.path).lines, fix):
            every += [] if any(_touch(edit, other) for other in every) else [edit]
            if wanted.start.line <= finding.at.line - 1 <= wanted.end.line:
                yield types.CodeAction(
                    _title(fix),
                    types.CodeActionKind.QuickFix,
                    [as_diagnostic(view, finding)],
                    is_preferred=True,
                    edit=view.workspace_edit([edit]),
                )
    if every:
        kind = types.CodeActionKind.SourceFixAll
        yield types.CodeAction(tr("Fix every safe finding"), kind, edit=view.workspace_edit(every))


def _title(fix: Fix) -> str:
    if not fix.old:
        return tr("Add “{new}”", new=fix.new)
    if not fix.new:
        return tr("Remove “{old}”", old=fix.old.strip() or fix.old)
    return tr("Write “{new}” for “{old}”", new=fix.new, old=fix.old)


def _touch(first: TextEdit, second: TextEdit) -> bool:
    a, b = first.where, second.where
    return a.path == b.path and a.start <= b.end and b.start <= a.end
