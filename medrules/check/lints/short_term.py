import re

from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.messages import deferred, tr

_NEVER_A_TERM = re.compile(r"[ぁ-ヿ]|[\W\d_]*")
# Some of these are real terms, and the starter lexicon has those that are.
_RISKY = re.compile(r".|[ぁ-ん]{2}|[a-z]{2}")


def find(profile: CheckedProfile) -> Findings:
    for surface in profile.surfaces:
        starter = surface.is_starter
        if _NEVER_A_TERM.fullmatch(surface.key) or (not starter and _RISKY.fullmatch(surface.key)):
            hint = tr("use a longer term, or a `match` rule with a context")
            if surface.key.isascii() and surface.key.isalpha() and surface.text.isupper():
                hint += tr("; under keep_case in the folding lexicon it matches only in capitals")
            message = tr(
                "{surface} is so short that it will match words that mean something else",
                surface=quote(surface.text),
            )
            yield LINT.finding(message, profile.place_of(surface), hint)


LINT = Lint(
    "MR307",
    "short-term",
    "warning",
    deferred(
        "A term of yours is one character, two hiragana, two Latin letters that match in either case, or "
        "only digits and signs. Try it on your notes with `medrules diff`, and allow it if it holds up."
    ),
    ExampleProject(lexicon="concepts:\n  - {id: a, name: 痣, variants: [あざ]}\n"),
    ExampleProject(lexicon="concepts:\n  - {id: a, name: 皮下出血, variants: [青あざ]}\n"),
    find,
)
