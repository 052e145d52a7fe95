import re

from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.messages import deferred, tr

# A comma between digits or Latin letters is part of a name, such as that of a chemical.
_SEPARATED = re.compile(r"[^\W\d_a-zA-Z]\s*[、，,|｜]\s*[^\W\d_]")
_IN_A_PATTERN = re.compile(r"\w\s*[|｜]\s*\w")


def find(profile: CheckedProfile) -> Findings:
    names = {*profile.loaded.lists, *profile.loaded.patterns}
    hint = tr("between the items of a YAML list, type a half-width comma")
    for surface in profile.surfaces:
        if _SEPARATED.search(surface.text):
            yield LINT.finding(
                tr("{surface} is read as one term", surface=quote(surface.text)),
                profile.place_of(surface),
                hint,
            )
    rule_files = {file.path for file in profile.sources.rule_files}
    for separator, words in ((_SEPARATED, profile.list_words), (_IN_A_PATTERN, profile.inline_words)):
        for word in words:
            if separator.search(word.text):
                advice = tr("give each word its own quotes") if word.at.path in rule_files else hint
                yield LINT.finding(tr("{word} is read as one word", word=quote(word.text)), word.at, advice)
            elif word.text[0] in "@＠" and word.text[1:] in names:
                advice = tr("a reference has no quotes, and stands in a pattern")
                yield LINT.finding(
                    tr("{word} is read as a word, not as that list", word=quote(word.text)), word.at, advice
                )


LINT = Lint(
    "MR206",
    "joined-words",
    "warning",
    deferred(
        "What was meant as several words is read as one: an IME's comma in a YAML list, or `|` or `@name` "
        "inside quotes."
    ),
    ExampleProject(lexicon="concepts:\n  - {id: a, name: 頭痛, variants: [頭が痛い、頭重感]}\n"),
    ExampleProject(lexicon="concepts:\n  - {id: a, name: 頭痛, variants: [頭が痛い, 頭重感]}\n"),
    find,
)
