"""Loads target and ConText rules into medspaCy, and prints the entities of each text."""

import json
import sys

import spacy
from medspacy.ner import TargetRule

FLAGS = ("is_negated", "is_uncertain", "is_family", "is_hypothetical", "is_historical")

nlp = spacy.blank("ja")
nlp.add_pipe("sentencizer")
nlp.add_pipe("medspacy_target_matcher").add(TargetRule.from_json(sys.argv[1]))
nlp.add_pipe("medspacy_context", config={"rules": sys.argv[1]})


def describe(entity):
    flags = [flag for flag in FLAGS if getattr(entity._, flag)]
    return {"flags": flags, "codes": entity._.target_rule.metadata["codes"]}


print(json.dumps([{it.text: describe(it) for it in doc.ents} for doc in nlp.pipe(json.load(sys.stdin))]))
