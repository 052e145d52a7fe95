"""The kinds of file that can be imported."""

from importlib import import_module
from typing import NamedTuple

from medrules.exchange.imports.base import Dictionary, Request
from medrules.model.results import DISEASE


class Importer(NamedTuple):
    """`module` has `read(request)`. `options` names the fields of Options that only some kinds take."""

    module: str
    label: str = DISEASE
    fixed_name: bool = True
    many: bool = False
    options: tuple[str, ...] = ()

    def read(self, request: Request) -> Dictionary:
        dictionary: Dictionary = import_module(f"{__name__}.{self.module}").read(request)
        return dictionary


_COLUMNS = ("sheet", "columns", "codes", "header")
IMPORTERS = {
    "ssk-disease": Importer("ssk_disease"),
    "ssk-modifier": Importer("ssk_modifier"),
    "ssk-drug": Importer("ssk_drug", label="drug"),
    "medis": Importer("medis"),
    "manbyo": Importer("manbyo", options=(*_COLUMNS, "min_level")),
    "corpus": Importer("corpus", many=True, options=("label_mapping",)),
    "table": Importer("table", fixed_name=False, options=_COLUMNS),
    "list": Importer("word_list", fixed_name=False),
    "json": Importer("json_lexicon", fixed_name=False),
}


def lexicon_path(name: str) -> str:
    return f"lexicons/imported/{name}.yaml"
