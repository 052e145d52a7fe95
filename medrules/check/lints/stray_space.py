import re

from medrules.check.fixes import respelling
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.messages import deferred, tr

# Words in Latin letters or katakana have spaces between them, and a word that is only a space means one.
_WIDE = "\u3041-\u9fff"
_INSIDE = re.compile(f"(?![ァ-ー][ \u3000]+[ァ-ー])[{_WIDE}][ \u3000]+[{_WIDE}]")
_AT_AN_END = re.compile(f"^[ \u3000]+[{_WIDE}]|[{_WIDE}][ \u3000]+$")
_MUST_MATCH = deferred("the text must have the space too; remove it, or write the parts as separate words")


def find(profile: CheckedProfile) -> Findings:
    for lexicon in profile.lexicons:
        for concept in lexicon.concepts:
            for text in (concept.id, *concept.surfaces):
                if text != (bare := text.strip()):
                    at = profile.place(lexicon, concept, text)
                    fix = respelling(profile, at, text, bare)
                    yield LINT.finding(
                        tr("{text} has a space at one end", text=quote(text)), at, tr("remove it"), fix=fix
                    )
                elif text is not concept.id and _INSIDE.search(text):
                    at = profile.place(lexicon, concept, text)
                    yield LINT.finding(tr("{text} has a space inside", text=quote(text)), at, tr(_MUST_MATCH))
    for word in profile.words:
        if _AT_AN_END.search(word.text):
            yield LINT.finding(
                tr("{text} has a space at one end", text=quote(word.text)), word.at, tr(_MUST_MATCH)
            )
        elif _INSIDE.search(word.text):
            yield LINT.finding(
                tr("{text} has a space inside", text=quote(word.text)), word.at, tr(_MUST_MATCH)
            )


LINT = Lint(
    "MR306",
    "stray-space",
    "warning",
    deferred(
        "A term, id or word starts or ends with a space, or has one between Japanese characters. A word with "
        'a space matches only text that has it. To mean one, write it as a word of its own: `"なし" " "`.'
    ),
    ExampleProject('modality absent:\n    negation when "なし　"\n'),
    ExampleProject('modality absent:\n    negation when "なし"\n'),
    find,
    fixes=deferred("Trims terms and ids."),
)
