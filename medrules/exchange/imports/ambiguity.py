"""Spellings that several entries of one dictionary share. A wrong code is worse than none."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from medrules.edits.entries import make_id
from medrules.exchange.imports.base import Dictionary, Request
from medrules.lexicon.codes import ICD10, base_system
from medrules.lexicon.model import Concept
from medrules.messages import deferred, tr

REPEATED = deferred("the term of an earlier row")


class Ambiguity(Struct, frozen=True):
    """A spelling that got none of its `meanings`. `left_to` is another lexicon that has it, if any."""

    spelling: str
    meanings: list[str]
    left_to: str


class _Claim(NamedTuple):
    """One use of a spelling by the concept at position `entry`. Its name is surface 0."""

    entry: int
    surface: int
    concept: Concept

    @property
    def spelling(self) -> str:
        return self.concept.surfaces[self.surface]


def settle_spellings(
    request: Request, dictionary: Dictionary, lexicon_with: Callable[[str], str]
) -> list[Ambiguity]:
    """Leave each folded spelling of `dictionary` with one meaning, whatever the order of its rows.

    A spelling with several meanings stays a term with no code, so that it is still found. If `lexicon_with`
    names another lexicon that has it, it is left out, as it would hide that lexicon's concept.
    """
    ambiguities = []
    uncoded = []
    dropped: dict[int, set[int]] = defaultdict(set)
    for key, claims in _shared(request, dictionary.concepts):
        distinct = {(claim.concept.name, *claim.concept.codes.items()): claim for claim in claims}.values()
        if any(_conflict(first, second) for first, second in combinations(distinct, 2)):
            spelling, label = claims[0].spelling, claims[0].concept.label
            left_to = lexicon_with(key)
            ambiguities.append(Ambiguity(spelling, [_meaning(claim.concept) for claim in distinct], left_to))
            if not left_to:
                uncoded.append(Concept(make_id(request.name, spelling), spelling, label))
            losers = claims
        else:
            winner = min(claims, key=lambda claim: (_says_nothing(claim), claim.surface > 0))
            losers = [claim for claim in claims if claim is not winner and _adds_nothing(claim, winner)]
            for claim in losers:
                dictionary.skip(tr(REPEATED), claim.spelling)
        for claim in losers:
            dropped[claim.entry].add(claim.surface)
    dictionary.concepts = [
        kept
        for index, concept in enumerate(dictionary.concepts)
        for kept in (_without(request, concept, dropped[index]) if index in dropped else [concept])
    ] + uncoded
    return ambiguities


def codes_differ(first: Mapping[str, str], second: Mapping[str, str]) -> bool:
    """ICD-10 decides where both have it, as a master numbers two spellings of one disease apart."""
    left, right = _by_system(first), _by_system(second)
    shared = left.keys() & right.keys()
    return any(left[system] != right[system] for system in ([ICD10] if ICD10 in shared else shared))


def _by_system(codes: Mapping[str, str]) -> dict[str, set[str]]:
    grouped = defaultdict(set)
    for system, code in codes.items():
        grouped[base_system(system)].add(code)
    return grouped


def _shared(request: Request, concepts: list[Concept]) -> Iterator[tuple[str, list[_Claim]]]:
    claims: dict[tuple[str, str], list[_Claim]] = defaultdict(list)
    for index, concept in enumerate(concepts):
        for surface, spelling in enumerate(concept.surfaces):
            claims[concept.label, request.key(spelling)].append(_Claim(index, surface, concept))
    return ((key, found) for (_, key), found in claims.items() if len({claim.entry for claim in found}) > 1)


def _conflict(first: _Claim, second: _Claim) -> bool:
    if first.concept.codes.keys() & second.concept.codes.keys():
        return codes_differ(first.concept.codes, second.concept.codes)
    # With no code to compare, a variant takes whatever code its standard name has in another lexicon.
    return first.surface > 0 and second.surface > 0 and first.concept.name != second.concept.name


def _says_nothing(claim: _Claim) -> bool:
    return not (claim.concept.codes or claim.concept.variants)


def _adds_nothing(claim: _Claim, winner: _Claim) -> bool:
    concept = claim.concept
    return claim.surface > 0 or (
        not concept.variants and set(concept.codes.values()) <= set(winner.concept.codes.values())
    )


def _meaning(concept: Concept) -> str:
    codes = [code for system, code in concept.codes.items() if base_system(system) == ICD10]
    return " ".join([concept.name, *(codes or concept.codes.values())])


def _without(request: Request, concept: Concept, surfaces: set[int]) -> list[Concept]:
    """The variants of a concept that loses its name keep their codes, as concepts of their own."""
    variants = tuple(
        variant for surface, variant in enumerate(concept.variants, 1) if surface not in surfaces
    )
    if 0 not in surfaces:
        return [replace(concept, variants=variants)]
    note = f"listed under {concept.name}"
    return [
        Concept(make_id(request.name, variant), variant, concept.label, codes=concept.codes, note=note)
        for variant in variants
    ]
