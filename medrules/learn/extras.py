"""The optional installs."""

from importlib.util import find_spec

from medrules.model.diagnostics import MedrulesError

_MODULES = {"crf": ("pycrfsuite",), "neural": ("torch", "transformers", "flair")}


def require(extra: str, purpose: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        raise MedrulesError(
            f'{purpose} needs the {extra} extra: run `pip install ".[{extra}]"` in the medrules source folder'
        )
