"""The optional installs, and the one hint on how to add them."""

from importlib.util import find_spec

from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError

_MODULES = {
    "crf": ("pycrfsuite",),
    "lsp": ("pygls",),
    "neural": ("torch", "transformers", "flair"),
    "parquet": ("pyarrow",),
    "web": ("starlette", "uvicorn"),
}


def missing_extra(extra: str, purpose: str) -> str:
    """The command names the source folder, because the name medrules is not ours on any package index."""
    return tr(
        '{purpose} needs the {extra} extra: run `pip install ".[{extra}]"` in the medrules source '
        "folder, or see docs/how-to/install.md there if this machine has no network",
        purpose=purpose,
        extra=extra,
    )


def require(extra: str, purpose: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        raise MedrulesError(missing_extra(extra, purpose))
