import unicodedata

from medrules.check.fixes import respelling
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import BLANK_LETTERS, is_invisible, quote
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Location


def find(profile: CheckedProfile) -> Findings:
    for lexicon in profile.lexicons:
        for concept in lexicon.concepts:
            for text in (concept.id, *concept.surfaces, concept.reading):
                if _hides(text):
                    yield _finding(profile, text, profile.place(lexicon, concept, text))
    for word in profile.words:
        # A tab or a line break in a word can only be an escape, which is plain to see.
        if _hides(word.text.replace("\t", "").replace("\n", "")):
            yield _finding(profile, word.text, word.at)


def _hides(text: str) -> bool:
    return not (text.isprintable() and BLANK_LETTERS.isdisjoint(text)) and any(map(is_invisible, text))


def _finding(profile: CheckedProfile, text: str, at: Location) -> Diagnostic:
    # These two replacements are the ones that folding makes anyway.
    kinds = ((char, unicodedata.category(char) if is_invisible(char) else "") for char in text)
    clean = "".join({"Cf": "", "Zs": " "}.get(kind, char) for char, kind in kinds)
    fix = respelling(profile, at, text, clean) if clean != text else None
    return LINT.finding(
        tr("{text} has an invisible character", text=quote(text)), at, tr("type it again"), fix=fix
    )


LINT = Lint(
    "MR305",
    "invisible-character",
    "warning",
    deferred(
        "A term, id, reading or word holds a zero-width space, a control character or the like, as pasting "
        "from a web page or a PDF leaves. Searches miss it, and it reaches results and exports."
    ),
    ExampleProject(lexicon='concepts:\n  - {id: a, name: "頭\\u200B痛"}\n'),
    ExampleProject(lexicon="concepts:\n  - {id: a, name: 頭痛}\n"),
    find,
    fixes=deferred("Removes zero-width characters, and turns no-break spaces into plain ones."),
)
