"""A Hugging Face masked language model, run on this machine."""

from typing import Any

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer
from transformers.utils import logging

from medrules.learn.augment.options import Fill
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError

CANDIDATES = 50


def load_filler(name: str, dtype: str = "float32") -> Fill:
    logging.set_verbosity_error()
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = AutoModelForMaskedLM.from_pretrained(name, dtype=dtype, trust_remote_code=False).eval()
    except (OSError, ValueError, ImportError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise MedrulesError(
            tr(
                "cannot load the model {name} ({reason}): pass --model with another name, or a "
                "downloaded folder",
                name=name,
                reason=reason,
            )
        ) from None
    if tokenizer.mask_token is None:
        raise MedrulesError(tr("{name} is not a masked language model", name=name))
    limit = min(tokenizer.model_max_length, getattr(model.config, "max_position_embeddings", 512))
    words = _japanese_words(tokenizer)
    if not words:
        raise MedrulesError(tr("{name} has no Japanese word in its vocabulary", name=name))
    ids = list(words)
    narrowed = _narrow(model, ids)

    def fill(around: tuple[str, ...]) -> list[list[str]]:
        text = tokenizer.mask_token.join(part.replace(tokenizer.mask_token, "") for part in around)
        encoded = tokenizer(text.strip(), return_tensors="pt", truncation=True, max_length=limit)
        with torch.inference_mode():
            logits = model(**encoded).logits[0, encoded["input_ids"][0] == tokenizer.mask_token_id]
        best = (logits if narrowed else logits[:, ids]).topk(min(CANDIDATES, len(ids))).indices.tolist()
        found = [list(dict.fromkeys(words[ids[at]] for at in row)) for row in best]
        return found + [[]] * (len(around) - 1 - len(found))

    return fill


def _japanese_words(tokenizer: Any) -> dict[int, str]:
    """By token id. Left out: punctuation, pieces that only continue a word, and other languages' scripts."""
    texts = (
        (index, tokenizer.convert_tokens_to_string([token]).strip())
        for token, index in tokenizer.get_vocab().items()
    )
    return {
        index: text
        for index, text in sorted(texts)
        if text.isalpha() and min(text) >= "々" and len(text.encode("cp932", "ignore")) == 2 * len(text)
    }


def _narrow(model: Any, ids: list[int]) -> bool:
    """Score only `ids`: a multilingual model spends most of its time on the rest of its vocabulary."""
    head = model.get_output_embeddings()
    if not isinstance(head, torch.nn.Linear) or len(head.weight) != model.config.vocab_size:
        return False
    head.weight = torch.nn.Parameter(head.weight[ids])
    if head.bias is not None:
        head.bias = torch.nn.Parameter(head.bias[ids])
    return True
