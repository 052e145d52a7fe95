"""Errors that the loader raises. A profile that has one cannot run, so they cannot be silenced."""

from medrules.check.lint import ExampleProject, Lint
from medrules.messages import deferred

_NOT = 'modality absent:\n    negation when "なし"\n'
_FACES = '    example "FRS3" gives "score=3"\n'
_PAIN = 'fact pain-score -> pain:\n    slot score number\n    "NRS" (score: /[0-9]+/)\n'

LOAD_ERRORS = (
    Lint(
        "MR001",
        "syntax",
        "error",
        deferred(
            "A line cannot be read. Rule files are read one statement at a time, so one run reports them all."
        ),
        ExampleProject('modality absent：\n    negation when "なし"\n'),
        ExampleProject(_NOT),
        fixes=deferred("Narrows full-width punctuation outside quotes in a rule file."),
    ),
    Lint(
        "MR002",
        "encoding",
        "error",
        deferred(
            "A file is not in UTF-8, UTF-16 or CP932, or mixes them. Below, `<81><FF>` stands for two stray "
            "bytes."
        ),
        ExampleProject("# <81><FF>\n" + _NOT),
        ExampleProject(_NOT),
    ),
    Lint(
        "MR003",
        "invalid-lexicon",
        "error",
        deferred(
            "A lexicon is valid YAML, but an entry has an unknown key, lacks one, or has the wrong shape."
        ),
        ExampleProject(lexicon="concepts:\n  - {id: a, name: 頭痛, variant: [頭が痛い]}\n"),
        ExampleProject(lexicon="concepts:\n  - {id: a, name: 頭痛, variants: [頭が痛い]}\n"),
    ),
    Lint(
        "MR004",
        "invalid-config",
        "error",
        deferred(
            "medrules.toml has an unknown key, or names a file or profile that does not exist. The command "
            "exits 2."
        ),
        ExampleProject(settings='[lint]\nignores = ["short-term"]\n'),
        ExampleProject(settings='[lint]\nignore = ["short-term"]\n'),
    ),
    Lint(
        "MR005",
        "undefined-list",
        "error",
        deferred("`@name` is no list, pattern or label of this profile."),
        ExampleProject('list absent = "なし"\n\nmodality absent:\n    negation when @absnet\n'),
        ExampleProject('list absent = "なし"\n\nmodality absent:\n    negation when @absent\n'),
    ),
    Lint(
        "MR006",
        "unknown-pos",
        "error",
        deferred(
            "UniDic has no such part of speech or inflected form. IPADIC's names differ; `explain` shows the "
            "tags."
        ),
        ExampleProject("concat number:\n    join left pos(名詞-数)\n"),
        ExampleProject("concat number:\n    join left pos(名詞-数詞)\n"),
    ),
    Lint(
        "MR007",
        "unknown-label",
        "error",
        deferred("A rule, a lexicon or a profile uses a label that `labels` in medrules.toml does not list."),
        ExampleProject('match shadow -> desease:\n    "陰影"\n'),
        ExampleProject('match shadow -> disease:\n    "陰影"\n'),
    ),
    Lint(
        "MR008",
        "unknown-value",
        "error",
        deferred(
            "A value, scope, axis, unit, template or disabled rule does not exist, or cannot stand there."
        ),
        ExampleProject('modality absent:\n    negative when "なし"\n'),
        ExampleProject(_NOT),
    ),
    Lint(
        "MR009",
        "duplicate-name",
        "error",
        deferred("Two rules, or two patterns, have one name. Lists may share a name: they add up."),
        ExampleProject(_NOT + '\nmodality absent:\n    negation when "陰性"\n'),
        ExampleProject('modality absent:\n    negation when "なし" | "陰性"\n'),
    ),
    Lint(
        "MR010",
        "circular-pattern",
        "error",
        deferred("A pattern is defined through itself, or a template extends itself."),
        ExampleProject("pattern nouns = pos(名詞) @nouns?\n\nconcat compound:\n    join @nouns\n"),
        ExampleProject("pattern nouns = pos(名詞)+\n\nconcat compound:\n    join @nouns\n"),
    ),
    Lint(
        "MR011",
        "pattern-too-large",
        "error",
        deferred(
            "With its repeats and references written out, a pattern is past the [limits](language.md#limits)."
        ),
        ExampleProject("concat compound:\n    join ((pos(名詞){1,60}){1,60}){1,60}\n"),
        ExampleProject("concat compound:\n    join pos(名詞)+\n"),
    ),
    Lint(
        "MR012",
        "unknown-type",
        "error",
        deferred("A fact rule is for a type whose slots no rule declares. The hint names a similar type."),
        ExampleProject(_PAIN + '\nfact faces -> pian:\n    "FRS" (score: /[0-5]/)\n' + _FACES),
        ExampleProject(_PAIN + '\nfact faces -> pain:\n    "FRS" (score: /[0-5]/)\n' + _FACES),
    ),
    Lint(
        "MR013",
        "unknown-slot",
        "error",
        deferred("A clause captures, sets or needs a slot that its type of fact does not declare."),
        ExampleProject(_PAIN + '    "VAS" (scores: /[0-9]+/)\n'),
        ExampleProject(_PAIN + '    "VAS" (score: /[0-9]+/)\n'),
    ),
)
