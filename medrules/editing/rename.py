"""Renaming a list, a pattern or a rule wherever it is used. What would change a result is refused."""

from medrules.check.profile import is_matched_list
from medrules.editing.draft import Draft, TextEdit
from medrules.editing.symbols import NAME, Occurrence, occurrences, references
from medrules.files.encoding import detect_encoding
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError


def renamable(draft: Draft, symbol: Occurrence | None) -> list[Occurrence]:
    """The places that a rename would change. Raises MedrulesError with the reason if there can be none."""
    if symbol is None or symbol.role not in ("list", "rule") or _is_section(draft, symbol):
        raise MedrulesError(
            tr("only lists, patterns and rules can be renamed, since results hold the other names")
        )
    draft.project.require_writable()
    if symbol.role == "list" and not is_matched_list(symbol.name):
        raise MedrulesError(tr("commands read the list {name} by its name", name=symbol.name))
    found = references(draft, symbol)
    for path in dict.fromkeys(each.where.path for each in found):
        _require_editable(draft, path, symbol.name)
    for path in _files_beside(draft, found):
        if draft.kind(path) == "lexicon" and symbol.role == "list":
            lexicon = draft.loader.lexicon(draft.project.root, path, draft.unsaved).content
            if lexicon.diagnostics and symbol.name in draft.text(path):
                message = tr("mend {path} first, as it may hold {name}", path=path, name=symbol.name)
                raise MedrulesError(message)
    return found


def rename(draft: Draft, symbol: Occurrence | None, new_name: str) -> list[TextEdit]:
    found = renamable(draft, symbol)
    role, name = found[0].role, new_name.strip().removeprefix("@")
    if name == found[0].name:
        return []
    if not NAME.fullmatch(name):
        raise MedrulesError(tr("{name} is not a name: use letters, digits and hyphens", name=name))
    if role == "list" and not is_matched_list(name):
        raise MedrulesError(tr("commands read the list {name} by its name", name=name))
    clashing = ("list", "label") if role == "list" else ("rule",)
    for path in _files_beside(draft, found):
        if any(
            each.name == name and each.role in clashing and each.defines for each in occurrences(draft, path)
        ):
            raise MedrulesError(tr("{path} already defines {name}", path=path, name=name))
    return [TextEdit(each.where, name) for each in found]


def _is_section(draft: Draft, symbol: Occurrence) -> bool:
    rules = (rule for file in draft.sources(symbol.where.path).rule_files for rule in file.rules)
    return symbol.role == "rule" and any(rule.kind == "section" for rule in rules if rule.name == symbol.name)


def _files_beside(draft: Draft, found: list[Occurrence]) -> list[str]:
    """Those of every profile that has the name."""
    paths = {each.where.path for each in found if draft.kind(each.where.path) != "settings"}
    return sorted({other for path in paths for name in draft.readers(path) for other in draft.files[name]})


def _require_editable(draft: Draft, path: str, name: str) -> None:
    if pack := draft.project.pack_of(path):
        raise MedrulesError(
            tr(
                "the pack {pack} has {name} too, in {path}; a pack is read-only, and what overrides it or "
                "adds to it must keep its name",
                pack=pack.name,
                name=name,
                path=path,
            )
        )
    file = draft.project.writable(path)
    # An editor would open the file as UTF-8 to change it, and so destroy its Japanese.
    if path not in draft.unsaved and detect_encoding(file.read_bytes()).lower() == "cp932":
        raise MedrulesError(tr("{path} is in Shift_JIS: open it in that encoding first", path=path))
