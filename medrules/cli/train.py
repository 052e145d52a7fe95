"""`medrules train`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from click import Choice, IntRange, option

from medrules.cli.gold import gold_files, gold_options
from medrules.cli.guard import guard_output
from medrules.cli.inputs import gold_argument
from medrules.cli.options import PATH, Real, command
from medrules.cli.output import say
from medrules.cli.scope import Scope
from medrules.corpus.source import ReadOptions
from medrules.learn.tagging.model import BACKENDS, Settings, backend, save_model
from medrules.learn.tagging.training import train
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError

_DEFAULTS = Settings()
_COUNT = IntRange(1, 10_000)


@command
@gold_argument
@option("-o", "--output", metavar="MODEL", type=PATH, required=True, help="the file to write")
@option("--backend", "name", type=Choice(BACKENDS), default=_DEFAULTS.backend, show_default=True)
@option("--seed", metavar="N", type=IntRange(0, 2**32 - 1), default=_DEFAULTS.seed, show_default=True)
@option(
    "--embeddings",
    metavar="NAME",
    multiple=True,
    help="flair: a language model's name or file, or hf:MODEL; may be repeated; "
    f"default: {' and '.join(_DEFAULTS.embeddings)}",
)
@option("--hidden-size", metavar="N", type=_COUNT, help=f"flair; default: {_DEFAULTS.hidden_size}")
@option(
    "--learning-rate",
    metavar="X",
    type=Real(0, 10_000, min_open=True),
    help=f"flair; default: {_DEFAULTS.learning_rate}",
)
@option("--batch-size", metavar="N", type=_COUNT, help=f"flair; default: {_DEFAULTS.batch_size}")
@option("--epochs", metavar="N", type=_COUNT, help=f"flair; default: {_DEFAULTS.epochs}")
@gold_options
def run(
    scope: Scope, gold: Sequence[str], output: Path, name: str, seed: int, options: ReadOptions, **flair: Any
) -> int:
    """Train a tagger on labelled text. GOLD is XML, brat, IOB, Label Studio JSON or JSONL."""
    given = {setting: value for setting, value in flair.items() if value}
    if given and name != "flair":
        raise MedrulesError(tr("embeddings and the network's settings need --backend flair"))
    backend(name)
    documents = [document for file in gold_files(scope, gold, options) for document in file.documents]
    guard_output(output, scope.project, gold, replace(options, gold=True), recognised=True)
    output.parent.mkdir(parents=True, exist_ok=True)
    sources = scope.sources()
    model = train(documents, sources, Settings(name, seed, **given), say)
    save_model(model, output)
    say(
        tr(
            "wrote {output}, for {labels} with profile {sources}",
            output=output,
            labels=", ".join(model.card.labels),
            sources=sources.name,
        )
    )
    say(tr("the model holds fragments of its training text: keep it as you keep that text"))
    return 0
