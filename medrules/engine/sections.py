"""Section headings. A section lasts until the next heading, or a `stop` clause of its own."""

from medrules.engine.automaton import Automaton
from medrules.engine.sentence import Sentence
from medrules.engine.survey import Hit


def section_changes(
    sentence: Sentence, headings: Automaton, near: list[Hit], section: str | None
) -> list[tuple[int, str | None]]:
    """Where in the sentence the section changes, and to what, given the one in force at its start.

    `near` holds the stretches, contexts included, within which a heading can start.
    """
    tokens = sentence.tokens
    changes = []
    read = 0
    starts = {at for first, last, entry in near for at in range(first, last) if entry.may_start(tokens, at)}
    for at in sorted(starts):
        for reach, entry in headings.matches(tokens, at) if at >= read else ():
            if entry.verb == "heading" or entry.name == section:
                read = reach
                section = entry.name if entry.verb == "heading" else None
                changes.append((sentence.bounds[at], section))
                if sentence.events is not None:
                    sentence.note(
                        "section",
                        sentence.bounds[at],
                        sentence.bounds[reach],
                        "",
                        entry,
                        detail=section or "",
                    )
                break
    return changes
