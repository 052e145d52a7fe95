import random
from itertools import count

import pytest

from medrules.check.run import run_checks
from medrules.dsl import syntax
from medrules.dsl.parser import statements
from medrules.project.config import find_project
from medrules.project.sources import load_sources


@pytest.fixture
def check(make_project):
    """The findings on a small project that has the term 肺炎."""

    def run(rules="", lexicon=None, files=None, profile="", ignore="unexercised-clause", **options):
        terms = {"lexicons/own.yaml": lexicon} if lexicon else {}
        root = make_project(rules, ["肺炎"], terms | (files or {}), profile)
        found = run_checks(load_sources(find_project(root)), **options)
        return [finding for finding in found if finding.name != ignore]

    return run


class Line:
    def __init__(self, text):
        self.text = text


class EditedProfile:
    """One profile's files as editable lines. Places are those of the untouched files."""

    def __init__(self, extractor, seed):
        self.extractor, self.sources = extractor, extractor.sources
        self.chance = random.Random(seed)
        self.files, self.original, self.taken, self.corpus = {}, {}, set(), []
        self.numbers = count()

    def line(self, path, number):
        if path not in self.files:
            self.original[path] = [Line(text) for text in self.sources.text(path).split("\n")]
            self.files[path] = list(self.original[path])
        return self.original[path][number - 1]

    def pick(self, sites):
        """A random site. Each is a tuple that starts with what it needs to itself."""
        sites = [site for site in sites if self.taken.isdisjoint(site[0])]
        assert sites, "the shipped files have no site left for this fault"
        site = self.chance.choice(sites)
        self.taken.update(site[0])
        return site[1:]

    def splice(self, at, new, length=0):
        line = self.line(at.path, at.line)
        line.text = line.text[: at.column - 1] + new + line.text[at.column - 1 + length :]
        return line

    def insert(self, path, after, *texts):
        anchor, lines = self.line(path, after), [Line(text) for text in texts]
        index = self.files[path].index(anchor) + 1
        self.files[path][index:index] = lines
        return lines

    def statement(self, at):
        return next(text for number, _, text in statements(self.sources.text(at.path)) if number == at.line)

    def below(self, clause, *texts):
        return self.insert(clause.at.path, clause.at.line + self.statement(clause.at).count("\n"), *texts)[0]

    def append(self, *texts, path=None):
        path = path or self.sources.rule_files[0].path
        return self.insert(path, self.sources.text(path).count("\n") + 1, *texts)

    def name(self):
        return f"planted-{next(self.numbers)}"

    def clauses(self, *verbs, kind=None, plain=False):
        return [
            (rule, clause)
            for rule in self.sources.rules
            for clause in rule.clauses
            if (not verbs or clause.keyword in verbs)
            and kind in (None, rule.kind)
            and rule.kind != "template"
            if not getattr(clause, "means", None)
            if [label.text for label in rule.labels] in ([], ["disease"]) and not (plain and clause.contexts)
        ]

    def parts(self, kind):
        """Each part of that type in a clause, with its rule."""
        return [
            ([rule.name], part)
            for rule, clause in self.clauses()
            for pattern in clause.patterns()
            for part in syntax.walk(pattern)
            if isinstance(part, kind)
        ]

    def top(self, clause):
        return clause.pattern.items if isinstance(clause.pattern, syntax.Choice) else (clause.pattern,)

    def words(self, clause):
        """The words that are each a whole alternative of the clause."""
        lists = (
            self.sources.lists.get(part.name, []) for part in self.top(clause) if isinstance(part, syntax.Ref)
        )
        inline = [part for part in self.top(clause) if isinstance(part, syntax.Word)]
        return [word for words in (inline, *lists) for word in words if word.text.isalpha()]

    def cues(self):
        return [
            (rule, clause)
            for rule, clause in self.clauses("when", plain=True)
            if clause.written_scope is None
        ]

    def cue_words(self):
        return [(rule, clause, word) for rule, clause in self.cues() for word in self.words(clause)]

    def other_value(self, clause):
        return self.chance.choice(
            [value for value in ("negation", "suspicion", "general") if value != clause.value.text]
        )

    def decides(self, clause, text):
        events = self.extractor.analyse(text).events
        return any(
            event.kind == "cue" and event.at == clause.at and event.end == len(text) for event in events
        )

    def entries(self, wanted=lambda concept: True):
        return [
            ([concept.id], lexicon, concept)
            for lexicon in self.sources.lexicons
            for concept in lexicon.concepts
            if concept.label == "disease" and len(concept.name) > 2 and wanted(concept)
        ]

    def rewrite(self, lexicon, concept, old, new):
        line = self.line(lexicon.path, concept.line)
        before, found, after = line.text.rpartition(old)
        assert found
        line.text = before + new + after
        return line

    def add_entry(self, fields):
        lexicon, concept = self.pick(self.entries())
        return self.insert(lexicon.path, concept.line, f"  - {{{fields}}}")[0]


@pytest.fixture
def edited_profile():
    """Where the mutation test plants its faults."""
    return EditedProfile
