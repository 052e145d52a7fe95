from collections import defaultdict

from medrules.check.active_clause import ActiveClause
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote_some
from medrules.check.usage import cue_words, usage
from medrules.dsl.syntax import Word
from medrules.messages import deferred, tr, trn
from medrules.model.diagnostics import Location


def find(profile: CheckedProfile) -> Findings:
    used = usage(profile)
    seen = used.fired | used.overridden.keys()
    corpus = trn("{count:,} document", "{count:,} documents", used.documents)
    hint = tr("keep it if other notes need it; `medrules explain` shows why a sentence does not match")
    by_rule: dict[Location, list[ActiveClause]] = defaultdict(list)
    for clause in profile.active_clauses.values():
        by_rule[clause.rule.at].append(clause)
    matched = {at for _, at in seen}
    idle_words: dict[tuple[str, int], dict[Location, Word]] = defaultdict(dict)
    for at, clauses in by_rule.items():
        name = clauses[0].rule.name
        if not any((clause, clause.at) in seen for clause in clauses):
            yield LINT.finding(tr("rule {name} never fires in {corpus}", name=name, corpus=corpus), at, hint)
            continue
        for clause in clauses:
            if (clause, clause.at) not in seen:
                yield LINT.finding(
                    tr("this clause of rule {name} never fires in {corpus}", name=name, corpus=corpus),
                    clause.at,
                    hint,
                )
                continue
            for word in cue_words(profile, clause):
                if word.at not in matched:
                    idle_words[word.at.path, word.at.line][word.at] = word
    for words in idle_words.values():
        listed = quote_some([word.text for word in words.values()], len(words))
        yield LINT.finding(
            tr("never a cue in {corpus}: {listed}", corpus=corpus, listed=listed), min(words), hint
        )


_RULES = 'modality absent:\n    negation when "なし"{}\n'
LINT = Lint(
    "MR501",
    "never-fires",
    "note",
    deferred(
        "With `--corpus`: a rule, a clause or a cue word has no effect anywhere in the corpus, and never "
        "loses to another either. A clause that matches only where there is no mention counts as not firing."
    ),
    ExampleProject(_RULES.format(' | "皆無"'), corpus="肺炎なし"),
    ExampleProject(_RULES.format(""), corpus="肺炎なし"),
    find,
    reads="corpus",
)
