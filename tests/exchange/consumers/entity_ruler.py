"""Loads patterns into spaCy, and prints the entities of each text."""

import json
import sys

import spacy

nlp = spacy.blank("ja")
nlp.add_pipe("entity_ruler").from_disk(sys.argv[1])
print(
    json.dumps([{it.text: [it.label_, it.id_] for it in doc.ents} for doc in nlp.pipe(json.load(sys.stdin))])
)
