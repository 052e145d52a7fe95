"""From notes to proposals: the scan, the rounds of Espresso, variants and exclusions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from medrules.engine import Extractor, Template, templates_of
from medrules.lexicon.edit import EXCLUDED_TERMS
from medrules.messages import in_each_language, tr
from medrules.model.diagnostics import MedrulesError, suggest
from medrules.model.documents import Document
from medrules.model.results import DISEASE
from medrules.propose.abbreviations import suggest_abbreviations
from medrules.propose.composition import LexiconEndings, labelled_keys
from medrules.propose.describe import describe
from medrules.propose.espresso import Espresso, Round, Settings
from medrules.propose.exclusions import suggest_exclusions
from medrules.propose.instance import Instance
from medrules.propose.log import read_log, standing
from medrules.propose.misses import Misses
from medrules.propose.model import Help, Proposal, Suggestion, TermChange
from medrules.propose.passages import Corpus
from medrules.propose.patterns import Patterns
from medrules.propose.scan import Scan, scan
from medrules.propose.uncoded import suggest_concepts
from medrules.propose.variants import suggest_variants

TOP = 100
# Sources that read the scanned terms without the rounds. Where two offer one term, the later wins.
SPELLINGS = (suggest_concepts, suggest_abbreviations, suggest_variants)
# Missed terms rank first, so doubtful ones would bury the rest. The bar drops only to let a few through.
LEAST_CONFIDENCE = 0.3
_HOPELESS = 0.1
_FEWEST_MISSES = 10
_SHORTEST = 2
# Chosen by a label, a term is at least this sure.
_LABELLED = 0.9


@dataclass(frozen=True)
class Result:
    proposals: list[Proposal]
    rounds: list[Round]
    corpus: Corpus


def propose(
    extractor: Extractor,
    documents: Iterable[Document],
    *,
    top: int = TOP,
    least: float | None = None,
    template: str | None = None,
    settings: Settings | None = None,
    on_step: Callable[[str], object] = lambda step: None,
) -> Result:
    """The best proposals for `documents`, labelled or not. Nothing is written: see `queue.enqueue`."""
    scanned = scan(extractor, choose_template(extractor, template), documents)
    on_step(tr("finding patterns"))
    run = Bootstrap(extractor, scanned, rejected_terms(extractor), settings or Settings())
    scanned.contexts.drop_hashes()
    rounds: list[Round] = []
    on_step("round 1")
    for figures in run.espresso.rounds():
        rounds.append(figures)
        on_step(
            tr("round {count}", count=len(rounds) + 1)
            if len(rounds) < run.espresso.settings.rounds
            else tr("trying proposals")
        )
    proposals = describe(extractor, scanned.corpus, run.suggestions(least), top)
    return Result(run.with_patterns(proposals), rounds, scanned.corpus)


def choose_template(extractor: Extractor, name: str | None) -> Template:
    """The template of that name; else the first written that no other extends."""
    sources = extractor.sources
    known = templates_of(sources.rules)
    parents = {rule.extends.text for rule in sources.rules if rule.extends}
    name = name or next((term for term in known if term not in parents), None)
    if DISEASE not in sources.labels:
        raise MedrulesError(
            tr(
                "profile {sources} does not extract {disease}, which is what is proposed",
                sources=sources.name,
                disease=DISEASE,
            )
        )
    if name is None:
        raise MedrulesError(
            tr("profile {sources} has no template rule to make patterns from", sources=sources.name)
        )
    if name not in known:
        raise MedrulesError(
            tr(
                "profile {sources} has no template {name}; {hint}",
                sources=sources.name,
                name=name,
                hint=suggest(name, known),
            )
        )
    if not known[name].terms:
        raise MedrulesError(
            tr("template {name} has no `term` clause to say what a term may look like", name=name)
        )
    return known[name]


def rejected_terms(extractor: Extractor) -> set[str]:
    """Folded terms that a curator has said are no findings. A rejected variant may still be one."""
    decided = standing(read_log(extractor.sources.project)).values()
    words = [
        decision.change.term
        for decision in decided
        if decision.verdict == "reject" and decision.change.action == "add"
    ]
    return {*map(extractor.sources.normaliser.key, words), *extractor.matcher.words(EXCLUDED_TERMS)}


class Bootstrap:
    """Sorts a scan's terms into seeds, negatives and candidates, and reads suggestions off the rounds."""

    def __init__(self, extractor: Extractor, scanned: Scan, rejected: set[str], settings: Settings) -> None:
        self.extractor, self.scan = extractor, scanned
        self._labels = labelled_keys(extractor.sources)
        instances = scanned.instances
        negatives = {
            at
            for at, instance in enumerate(instances)
            if instance.key in rejected or self._is_negative(instance)
        }
        self._barred = {at for at in negatives if instances[at].key in rejected}
        held = negatives if settings.negatives else self._barred
        seeds = {at for at, instance in enumerate(instances) if at not in held and self._is_seed(instance)}
        endings = LexiconEndings(self._labels, instances)
        self.espresso = Espresso(instances, Patterns(scanned), endings, seeds, negatives, settings)

    def suggestions(self, least: float | None) -> list[Suggestion]:
        instances = self.scan.instances
        possible = [instance for at, instance in enumerate(instances) if at not in self.espresso.negatives]
        key = self.extractor.sources.normaliser.key
        spellings = {
            key(suggestion.change.term): suggestion
            for source in SPELLINGS
            for suggestion in source(self.extractor, possible)
        }
        additions = [
            suggestion for suggestion in self.additions() if key(suggestion.change.term) not in spellings
        ]
        compounds = {instance.key for instance in instances if instance.shaped}
        exclusions = suggest_exclusions(self.extractor, self.scan.mistakes, compounds)
        found = [*exclusions, *spellings.values(), *additions]
        if least is None:
            misses = sorted(
                (suggestion.confidence for suggestion in found if suggestion.helps == "fixes"), reverse=True
            )
            least = max(min([LEAST_CONFIDENCE, *misses[:_FEWEST_MISSES]]), _HOPELESS)
        return [suggestion for suggestion in found if suggestion.confidence >= least]

    def additions(self) -> Iterator[Suggestion]:
        misses = Misses(self.extractor)
        for at, instance in enumerate(self.scan.instances):
            helps = _helps(instance)
            if not helps or at in self._barred or instance.key in self._labels:
                continue
            confidence, reason = (
                self.espresso.confidence[at],
                in_each_language("stands where known findings do"),
            )
            if helps == "fixes":
                confidence = misses.revised(instance, confidence)
            if _is_labelled(instance):
                confidence = _LABELLED + (1 - _LABELLED) * confidence
                reason = in_each_language(
                    "labelled in {labelled} of {judged} places",
                    labelled=instance.labelled,
                    judged=instance.judged,
                )
            yield Suggestion(
                TermChange(term=instance.written, action="add"),
                confidence,
                "bootstrap",
                reason,
                helps,
                instance.count,
            )

    def with_patterns(self, proposals: list[Proposal]) -> list[Proposal]:
        """Spelling out patterns takes a pass over them all, so it is done once and for the chosen terms."""
        key = self.extractor.sources.normaliser.key
        wanted = {key(proposal.term) for proposal in proposals if proposal.action != "exclude"}
        numbers = {
            instance.key: at for at, instance in enumerate(self.scan.instances) if instance.key in wanted
        }
        hits = self.espresso.evidence(set(numbers.values()))
        return [
            replace(proposal, evidence=replace(proposal.evidence, patterns=hits[numbers[key(proposal.term)]]))
            if proposal.action != "exclude" and key(proposal.term) in numbers
            else proposal
            for proposal in proposals
        ]

    def _is_negative(self, instance: Instance) -> bool:
        """A term of another label, or one that labelled text mostly passes over."""
        return (
            self._labels.get(instance.key) not in (None, DISEASE) or 2 * instance.unlabelled > instance.judged
        )

    def _is_seed(self, instance: Instance) -> bool:
        """A labelled term, or one that the rules extract and that ends in a finding of the lexicons."""
        key = instance.key
        return _is_labelled(instance) or (
            2 * instance.extracted >= instance.count
            and any(self._labels.get(key[cut:]) == DISEASE for cut in range(len(key)))
        )


def _is_labelled(instance: Instance) -> bool:
    return instance.labelled > 0 and instance.labelled >= instance.unlabelled


def _helps(instance: Instance) -> Help | None:
    """What a new concept would do. None where it would do nothing, or take the place of a coded core."""
    if not instance.shaped or len(instance.key) < _SHORTEST or instance.coded:
        return None
    if instance.missed > instance.extracted:
        return "fixes"
    if instance.partial > instance.extracted:
        return "improves"
    return "records" if instance.extracted else None
