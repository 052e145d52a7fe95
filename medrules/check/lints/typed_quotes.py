import re

from medrules.check.fixes import respelling
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.messages import deferred, tr

_QUOTED = re.compile(r"[“”＂‘’＇「『｢]([^“”＂「」『』｢｣]+)[“”＂\"‘’＇'」』｣]")


def find(profile: CheckedProfile) -> Findings:
    lexicons = {lexicon.path for lexicon in profile.lexicons}
    words = [(word.text, word.at) for word in profile.list_words if word.at.path in lexicons]
    words += [
        (each.text, profile.place_of(each)) for each in profile.surfaces if _QUOTED.fullmatch(each.text)
    ]
    for text, at in words:
        # Inside YAML's own quotes, the marks are meant.
        if (found := _QUOTED.fullmatch(text)) and not re.search(f"[\"']{re.escape(text)}", profile.line(at)):
            yield LINT.finding(
                tr("the quotation marks of {text} are read as part of it", text=quote(text)),
                at,
                tr('remove them, or type " with the IME off'),
                fix=respelling(profile, at, text, found[1]),
            )


LINT = Lint(
    "MR311",
    "typed-quotes",
    "error",
    deferred(
        "A term or a word in a lexicon stands between an IME's quotation marks. YAML does not know them, so "
        "it matches only text that has the marks too. To mean that, put half-width quotes around the whole."
    ),
    ExampleProject(lexicon="concepts:\n  - {id: a, name: “頭痛”}\n"),
    ExampleProject(lexicon='concepts:\n  - {id: a, name: "頭痛"}\n'),
    find,
    fixes=deferred("Removes the marks."),
)
