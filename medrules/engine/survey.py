"""One pass over a sentence for every pattern that may start anywhere, so that each stage need not scan."""

from typing import TypeAlias

from medrules.dsl import syntax
from medrules.dsl.syntax import Clause, Pattern
from medrules.engine.automaton import Automaton, Entry
from medrules.text.tokens import Token

# A clause that matched `tokens[first:last]`.
Hit: TypeAlias = tuple[int, int, Entry]
# Hits, contexts aside, by the table that asked for them: by start, and the last is that start's best.
Survey: TypeAlias = dict[object, list[Hit]]


def survey(tokens: list[Token], automata: list[Automaton]) -> Survey:
    found: Survey = {}
    for automaton in automata:
        for first, last, accepts in automaton.scan(tokens):
            for table, entry in reversed(accepts):
                if table in found:
                    found[table].append((first, last, entry))
                else:
                    found[table] = [(first, last, entry)]
    return found


def winners(tokens: list[Token], hits: list[Hit]) -> list[Hit]:
    """For each start, from the right, the longest and first-written hit whose contexts hold."""
    best = []
    settled = -1
    for hit in reversed(hits):
        first, last, entry = hit
        if first != settled and (not entry.contexts or entry.allows(tokens, first, last)):
            best.append(hit)
            settled = first
    return best


def in_context(clause: Clause) -> Pattern:
    """The clause's pattern with a required context on each side, which matches wherever the clause does."""
    assert clause.pattern is not None
    required = {it.where: it.pattern for it in clause.contexts if it.wanted}
    parts = (required.get("after"), clause.pattern, required.get("before"))
    return syntax.Sequence(tuple(part for part in parts if part is not None))
