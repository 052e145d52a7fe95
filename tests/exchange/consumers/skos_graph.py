"""Parses Turtle, and prints the labels of each SKOS concept."""

import json
import sys

from rdflib import RDF, SKOS, Graph

graph = Graph().parse(sys.argv[1], format="turtle")


def labels(concept):
    roles = ("prefLabel", "altLabel", "hiddenLabel")
    return {role: [f"{it}@{it.language}" for it in graph.objects(concept, SKOS[role])] for role in roles}


print(json.dumps([labels(concept) for concept in graph.subjects(RDF.type, SKOS.Concept)]))
