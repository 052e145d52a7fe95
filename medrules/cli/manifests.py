"""Writing a manifest beside whatever a command wrote with -o."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
import msgspec

from medrules.batch import manifest as manifests
from medrules.cli.options import NAME
from medrules.cli.output import say
from medrules.cli.scope import Scope
from medrules.files.guard import is_stream
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError

# These write about the project itself, and not about anyone's notes or terms.
_WITHOUT_MANIFEST = ("check", "test")
# Where and how fast the results are written does not change them.
_NOT_RECORDED = ("output", "manifest", "quiet", "jobs", "resume")


@contextmanager
def leaving_manifest(ctx: click.Context) -> Iterator[None]:
    output: Path | None = ctx.params.get("output")
    is_file = output is not None and not is_stream(output)
    named: Path | None = ctx.params.get("manifest")
    before = _stamp(output)
    yield
    if ctx.info_name in _WITHOUT_MANIFEST or (_stamp(output) == before if is_file else not named):
        return
    path = named or manifests.manifest_path(Path(os.path.abspath(output or "")))  # noqa: PTH100
    try:
        if path.exists() and not manifests.is_manifest(path):
            raise MedrulesError(tr("another file has that name"))
        manifests.write_manifest(path, _manifest(ctx, path, output if is_file else None))
    except (OSError, MedrulesError) as error:
        say(
            tr(
                "warning: the manifest {path} was not written: {error}",
                path=path,
                error=getattr(error, "strerror", error),
            )
        )


def provenance_rows() -> tuple[tuple[str, str], ...]:
    """For an output with room for them. The inputs' names stay out, as results may be passed on."""
    ctx = click.get_current_context()
    inputs = {param.name for param in ctx.command.params if param.type is NAME}
    options = [
        (f"option {name}", str(value))
        for name, value in _given_options(ctx).items()
        if value and name not in inputs
    ]
    return *ctx.obj.provenance().rows(), *options


def _given_options(ctx: click.Context) -> dict[str, Any]:
    """As plain data, with paths as text."""
    chosen = {name: value for name, value in sorted(ctx.params.items()) if name not in _NOT_RECORDED}
    options: dict[str, Any] = msgspec.to_builtins(chosen, enc_hook=str)
    return options


def _stamp(path: Path | None) -> object:
    found = path.stat() if path and os.path.exists(path) else None  # noqa: PTH110
    return found and (found.st_ino, found.st_mtime_ns, found.st_size)


def _manifest(ctx: click.Context, path: Path, output: Path | None) -> manifests.Manifest:
    scope: Scope = ctx.obj
    given = (ctx.params.get(param.name or "") for param in ctx.command.params if param.type is NAME)
    inputs = [name for value in given for name in ([value] if isinstance(value, str) else value or ())]
    try:
        folder = os.path.relpath(Path.cwd(), path.parent.resolve())
    except ValueError:
        # It is on another drive.
        folder = str(Path.cwd())
    return manifests.Manifest(
        **msgspec.structs.asdict(scope.provenance()),
        format=manifests.FORMAT,
        made=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        command=ctx.command_path.partition(" ")[2],
        options=_given_options(ctx),
        folder=Path(folder).as_posix(),
        inputs=manifests.input_content(inputs) if inputs else manifests.Content(0, ""),
        output=manifests.output_content(output) if output else manifests.Content(0, ""),
    )
