"""`medrules provenance`."""

from pathlib import Path

from click import argument

from medrules.batch.manifest import is_manifest, manifest_path, read_manifest
from medrules.cli.options import command, format_option
from medrules.cli.output import show
from medrules.cli.scope import Scope
from medrules.corpus.reading import MANIFEST
from medrules.project.history import recall
from medrules.testing.revisions import ruleset_of


@command
@argument("subject", metavar="[FILE_OR_RULESET]", required=False)
@format_option()
def run(scope: Scope, subject: str | None, form: str) -> int:
    """Say which medrules, packs, dictionaries and profile made an output or a ruleset, or are in use now."""
    path = Path(subject or ".")
    names_manifest = path.name.endswith(MANIFEST) or is_manifest(path)
    if subject and path.exists() and (names_manifest or manifest_path(path.resolve()).exists()):
        manifest = read_manifest(path.resolve())
        rows = [*manifest.rows(), ("made", manifest.made), ("command", manifest.command)]
        rows += [(f"option {name}", str(value)) for name, value in manifest.options.items() if value]
        show(form, manifest, (f"{name}: {value}" for name, value in rows))
        return 0
    found = recall(scope.project, ruleset_of(subject) or subject)[0] if subject else scope.provenance()
    show(form, found, (f"{name}: {value}" for name, value in found.rows()))
    return 0
