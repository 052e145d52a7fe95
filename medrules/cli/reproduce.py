"""`medrules reproduce`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path

import click
from click import argument, option

from medrules.batch.manifest import Manifest, input_content, manifest_path, output_content, read_manifest
from medrules.cli import extract
from medrules.cli.guard import guard_output
from medrules.cli.options import PATH, command
from medrules.cli.output import say
from medrules.cli.scope import Scope
from medrules.corpus.reading import MANIFEST
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.version import VERSION
from medrules.project.copies import temporary_project
from medrules.project.history import recall


@command
@argument("results", metavar="RESULTS_OR_MANIFEST", type=PATH)
@argument("moved", metavar="[INPUT]...", nargs=-1)
@option("-o", "--output", "target", type=PATH, required=True, help="where to write the results again")
def run(scope: Scope, results: Path, moved: Sequence[str], target: Path) -> int:
    """Run `extract` again as a manifest records it, and say whether the results are the same.

    INPUT is where the notes are now, if they have moved.
    """
    manifest = read_manifest(results)
    if manifest.command != "extract":
        raise MedrulesError(
            tr(
                "{results} is from `medrules {command}`; only `extract` is run again",
                results=results,
                command=manifest.command,
            )
        )
    original = Path(str(results).removesuffix(MANIFEST))
    guard_output(target, scope.project, [results, original, manifest_path(original)], is_folder=True)
    target = Path(os.path.abspath(target))  # noqa: PTH100
    folder = Path.cwd() if moved else results.resolve().parent / manifest.folder
    inputs = list(moved or manifest.options.get("inputs") or ())
    if not (manifest.inputs.sha256 or moved) or not folder.is_dir():
        raise MedrulesError(tr("the manifest does not say where the notes are now: name them as INPUT"))
    with _rules(scope, manifest) as earlier, chdir(folder):
        same_inputs = input_content(inputs) == manifest.inputs
        status = _extract(earlier, manifest, inputs, target)
        same_rules = earlier.provenance().ruleset == manifest.ruleset
    if not target.exists() or not manifest.output.sha256:
        return status
    if output_content(target) == manifest.output:
        say(tr("{target} is the same as the results of {made}", target=target, made=manifest.made))
        return 0
    reasons = [tr("the notes have changed")] * (not same_inputs)
    reasons += [tr("the notes have moved, which may change their ids")] * bool(moved)
    reasons += [
        tr(
            "medrules {medrules} made them, and this is {version}",
            medrules=manifest.medrules,
            version=VERSION,
        )
    ] * (manifest.medrules != VERSION)
    reasons += [tr("the tagger has changed")] * bool(manifest.options.get("tagger") and not same_rules)
    say(
        tr("{target} differs from the results of {made}", target=target, made=manifest.made)
        + ": " * bool(reasons)
        + "; ".join(reasons)
    )
    return 1


@contextmanager
def _rules(scope: Scope, manifest: Manifest) -> Iterator[Scope]:
    """A project that has no record of the ruleset serves if that is what it has now."""
    current = Scope(scope.project.root, manifest.profile, tells_news=False)
    try:
        _, files = recall(scope.project, manifest.ruleset)
    except MedrulesError:
        if (
            manifest.profile not in scope.project.config.profiles
            or current.sources().ruleset != manifest.ruleset
        ):
            raise
        yield current
        return
    with temporary_project(files) as project:
        yield Scope(project.root, manifest.profile, tells_news=False)


def _extract(scope: Scope, manifest: Manifest, inputs: list[str], target: Path) -> int:
    """The recorded options go through the command's own parser, as a manifest is only a text file."""
    words = ["--output", str(target)]
    for param in extract.run.params:
        value = manifest.options.get(param.name or "")
        if isinstance(param, click.Option) and value and param.name not in ("output", "manifest", "jobs"):
            values = value if isinstance(value, list) else [value]
            words += [param.opts[-1] if param.is_flag else f"{param.opts[-1]}={each}" for each in values]
    with extract.run.make_context(
        "medrules extract", [*words, "--", *map(str, inputs)], obj=scope
    ) as context:
        status: int = extract.run.invoke(context)
    return status
