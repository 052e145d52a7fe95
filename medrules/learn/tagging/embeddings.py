"""Flair embeddings by name, and as plain data that a model file can hold."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from flair.data import Dictionary
from flair.embeddings import FlairEmbeddings, TransformerWordEmbeddings
from flair.models import LanguageModel

from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError

TRANSFORMER = "hf:"


def open_embedding(name: str, number: int) -> Any:
    """`name` is hf: and a Hugging Face model, or one of Flair's character models by name or file."""
    try:
        if name.startswith(TRANSFORMER):
            return TransformerWordEmbeddings(
                name.removeprefix(TRANSFORMER),
                layers="all",
                layer_mean=True,
                subtoken_pooling="mean",
                fine_tune=False,
                # It would pad every sentence to the model's full length.
                allow_long_sentences=False,
                trust_remote_code=False,
                name=_slot(number),
            )
        return FlairEmbeddings(name, name=_slot(number))
    # Downloading, unpickling and building a network each fail in their own ways.
    except Exception as error:
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise MedrulesError(
            tr(
                "cannot load the embeddings {name} ({reason}): give a Flair language model's name or "
                "file, or {transformer} and a Hugging Face model or its folder",
                name=name,
                reason=reason,
                transformer=TRANSFORMER,
            )
        ) from None


def describe(embedding: Any, name: str) -> dict[str, Any]:
    if name.startswith(TRANSFORMER):
        folder = Path(name.removeprefix(TRANSFORMER))
        return {"name": f"{TRANSFORMER}{folder.resolve()}" if folder.is_dir() else name}
    params = embedding.to_params()
    shape = params["model_params"]
    characters = [item.decode("latin-1") for item in shape.pop("dictionary").idx2item]
    shape["recurrent_type"] = getattr(embedding.lm, "recurrent_type", "LSTM")
    return {"name": Path(name).name, "shape": shape, "characters": characters, "is_lower": params["is_lower"]}


def rebuild(described: dict[str, Any], number: int) -> Any:
    """The embedding that `describe` described. A character model's weights come with the tagger's."""
    if described["name"].startswith(TRANSFORMER):
        return open_embedding(described["name"], number)
    characters = Dictionary(add_unk=False)
    characters.idx2item = [item.encode("latin-1") for item in described["characters"]]
    characters.item2idx = {item: index for index, item in enumerate(characters.idx2item)}
    characters.add_unk = b"<unk>" in characters.item2idx
    model = LanguageModel(characters, **described["shape"])
    return FlairEmbeddings(model, is_lower=described["is_lower"], name=_slot(number))


def dictionary_of(items: Iterable[str]) -> Any:
    dictionary = Dictionary(add_unk=False)
    for item in items:
        dictionary.add_item(item)
    return dictionary


def _slot(number: int) -> str:
    """Flair joins a token's vectors in the order of their names, so these must not depend on paths."""
    return f"embedding-{number:02}"
