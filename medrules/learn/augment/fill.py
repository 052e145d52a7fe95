"""A Hugging Face masked language model, run on this machine."""

from typing import Any

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer
from transformers.utils import logging

from medrules.learn.augment.masked import Fill
from medrules.model.diagnostics import MedrulesError

CANDIDATES = 50


def load_filler(name: str) -> Fill:
    logging.set_verbosity_error()
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = AutoModelForMaskedLM.from_pretrained(name, trust_remote_code=False).eval()
    except (OSError, ValueError, ImportError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise MedrulesError(
            f"cannot load the model {name} ({reason}): pass --model with another name, or a downloaded folder"
        ) from None
    if tokenizer.mask_token is None:
        raise MedrulesError(f"{name} is not a masked language model")
    special = set(tokenizer.all_special_ids)
    limit = min(tokenizer.model_max_length, getattr(model.config, "max_position_embeddings", 512))

    def word(index: int) -> str:
        """Empty for what is no word: a special token, punctuation, or a piece that only continues one."""
        text = "" if index in special else str(tokenizer.decode([index])).strip()
        return text if text.isalpha() else ""

    def fill(around: tuple[str, ...]) -> list[list[str]]:
        text = tokenizer.mask_token.join(part.replace(tokenizer.mask_token, "") for part in around)
        encoded = tokenizer(text.strip(), return_tensors="pt", truncation=True, max_length=limit)
        masks = encoded["input_ids"][0] == tokenizer.mask_token_id
        logits = _at_masks(model, encoded, masks)
        best = logits.topk(min(CANDIDATES, logits.shape[-1])).indices.tolist()
        found = [list(dict.fromkeys(filter(None, map(word, row)))) for row in best]
        return found + [[]] * (len(around) - 1 - len(found))

    return fill


def _at_masks(model: Any, encoded: Any, masks: Any) -> Any:
    """Scoring the vocabulary costs as much as the rest of the model, so it is done only at the masks."""
    head = model.get_output_embeddings()
    hook = head.register_forward_pre_hook(lambda _, args: args[0][:, masks] if args[0].dim() == 3 else None)
    try:
        with torch.inference_mode():
            logits = model(**encoded).logits[0]
    finally:
        hook.remove()
    return logits[masks] if len(logits) == len(masks) else logits
