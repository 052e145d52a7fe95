"""`medrules augment`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from click import INT, Choice, IntRange, option

from medrules.cli.gold import gold_files, gold_options
from medrules.cli.guard import guard_output
from medrules.cli.inputs import gold_argument
from medrules.cli.options import PATH, SHARE, Function, command, output_option
from medrules.cli.output import emit, say
from medrules.cli.scope import Scope
from medrules.corpus.source import ReadOptions
from medrules.learn.augment.options import Options
from medrules.learn.augment.output import FORMATS, format_for
from medrules.learn.augment.run import DEFAULT_METHOD, METHODS, augment
from medrules.messages import tr

_DEFAULTS = Options()


def _number(name: str, kind: Any, meaning: str) -> Callable[[Function], Function]:
    flag = f"--{name.replace('_', '-')}"
    return option(
        flag, metavar="N", type=kind, default=getattr(_DEFAULTS, name), show_default=True, help=meaning
    )


@command
@gold_argument
@output_option("its extension picks the format")
@option("--format", "form", type=Choice(FORMATS), help="default: by -o, else medtxt")
@option("--method", type=Choice(METHODS), multiple=True, help=f"may be repeated; default: {DEFAULT_METHOD}")
@option("--only-new", is_flag=True, help="leave the original documents out")
@option("--wordnet", type=PATH, help="Japanese WordNet, for synonym")
@option(
    "--model", metavar="NAME", help=f"a Hugging Face model or folder, for mlm; default: {_DEFAULTS.model}"
)
@_number("seed", INT, "of the random choices")
@_number("copies", IntRange(1, 50), "of each document, by each method")
@_number("top_n", IntRange(1, 50), "predictions that a word is drawn from")
@_number("synonym_p", SHARE, "the chance that a word is replaced by a synonym")
@_number("shuffle_p", SHARE, "the chance that a segment is shuffled")
@_number("mention_p", SHARE, "the chance that a mention is replaced")
@_number("threshold", SHARE, "the tf-idf over which the language model replaces a word")
@gold_options
def run(
    scope: Scope,
    gold: Sequence[str],
    output: Path | None,
    form: str | None,
    method: Sequence[str],
    only_new: bool,
    wordnet: Path | None,
    model: str | None,
    options: ReadOptions,
    **numbers: Any,
) -> int:
    """Make more labelled text. GOLD is XML, brat, IOB, Label Studio JSON or JSONL."""
    # Naming a method's resource asks for the method.
    implied = ["synonym"] * bool(wordnet) + ["mlm"] * bool(model)
    methods = {name: METHODS[name] for name in method or implied or [DEFAULT_METHOD]}
    write = FORMATS[form or format_for(output)]
    guard_output(output, scope.project, [*gold, wordnet], options)
    documents = [document for file in gold_files(scope, gold, options) for document in file.documents]
    # Labels that the format cannot hold are refused before the work.
    write(documents)
    settings = Options(wordnet=wordnet, model=model or _DEFAULTS.model, **numbers)
    copies = list(augment(documents, scope.extractor(), methods, settings))
    emit(write(copies if only_new else documents + copies), output)
    say(
        tr(
            "documents: {count:,} read, {other:,} made by {methods}",
            count=len(documents),
            other=len(copies),
            methods=", ".join(methods),
        )
    )
    return 0
