"""`medrules import`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from click import Choice, argument, option

from medrules.cli.gold import mapping_option
from medrules.cli.options import PATH, command, format_option
from medrules.cli.output import show
from medrules.cli.scope import Scope
from medrules.exchange.imports import IMPORTERS
from medrules.exchange.imports.base import Options
from medrules.exchange.imports.report import report_lines
from medrules.exchange.imports.update import ImportReport, import_dictionary
from medrules.lexicon.codes import by_system
from medrules.messages import deferred, tr
from medrules.model.diagnostics import MedrulesError

_SHOWN = 10
_FLAGS = {
    "sheet": "--sheet",
    "columns": deferred("naming a column"),
    "codes": "--code",
    "header": "--no-header",
    "min_level": "--min-level",
    "label_mapping": "--map-label",
}


@command
@argument("files", metavar="FILE...", type=PATH, nargs=-1, required=True)
@option("--as", "kind", metavar="KIND", type=Choice(IMPORTERS), required=True, help=", ".join(IMPORTERS))
@option("--dry-run", is_flag=True, help="show what would change, and change nothing")
@option(
    "--name",
    help="writes lexicons/imported/NAME.yaml; default: the kind, or the file's name without its date",
)
@option("--label", help="the label of the terms; default: as last time, else disease (drug for ssk-drug)")
@option("--release", help="the release to record; default: the date or version in the file's name")
@option("--encoding", help="default: detected among UTF-8, UTF-16 and CP932")
@option("--member", metavar="NAME", help="a part of the name of the file to read in a zip or folder")
@option("--min-level", metavar="S..F", help="manbyo: the least reliability; default: as last time, else C")
@mapping_option
@option("--force", is_flag=True, help="update even if most entries would be removed")
@option("--all", "show_all", is_flag=True, help=f"list every change, not the first {_SHOWN} of each kind")
@format_option()
@option("--term", "term_column", metavar="COLUMN", help="the term as it appears in text")
@option("--standard-name", "name_column", metavar="COLUMN", help="the name of the term's concept")
@option("--reading", "reading_column", metavar="COLUMN", help="the reading of the term")
@option("--variants", "variants_column", metavar="COLUMN", help="further terms, separated by ; or commas")
@option("--label-column", metavar="COLUMN", help="the label of each row")
@option("--note", "note_column", metavar="COLUMN", help="a note")
@option("--id", "id_column", metavar="COLUMN", help="an id that stays the same from release to release")
@option("--code", metavar="[SYSTEM=]COLUMN", multiple=True, help="codes; default system: icd10")
@option("--sheet", help="default: the first")
@option("--no-header", is_flag=True, help="the first row is data")
def run(
    scope: Scope,
    files: Sequence[Path],
    kind: str,
    encoding: str | None,
    show_all: bool,
    form: str,
    code: Sequence[str],
    no_header: bool,
    **settings: Any,
) -> int:
    """Import a dictionary, as it was downloaded. A COLUMN is a header, or a number that counts from 1."""
    roles = {
        name.removesuffix("_column"): settings.pop(name) for name in [*settings] if name.endswith("_column")
    }
    columns = {role: column for role, column in roles.items() if column}
    options = Options(
        encoding=_encoding(encoding), columns=columns, codes=by_system(code), header=not no_header, **settings
    )
    for field, flag in _FLAGS.items():
        if getattr(options, field) != getattr(Options(), field) and field not in IMPORTERS[kind].options:
            raise MedrulesError(tr("{flag} does not apply to --as {kind}", flag=tr(flag), kind=kind))
    report = import_dictionary(scope.project, files, kind, options, scope.profile)
    show(form, report, [*report_lines(report, None if show_all else _SHOWN), _outcome(report)])
    return 0


def _encoding(name: str | None) -> str | None:
    try:
        b"a".decode(name or "utf-8", "replace")
    except LookupError:
        raise MedrulesError(
            tr("there is no encoding {encoding}: try utf-8, cp932, utf-16 or euc-jp", encoding=name)
        ) from None
    return name


def _outcome(report: ImportReport) -> str:
    if not report.changes_files:
        return tr("{path} is up to date", path=report.path)
    if report.dry_run:
        return tr("Would write {path} (dry run)", path=report.path)
    return tr("Wrote {path}", path=report.path)
