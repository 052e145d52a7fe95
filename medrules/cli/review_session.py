"""Reviewing in a terminal, one proposal at a time. Each decision is on disk before the next is shown."""

from collections import Counter
from typing import Literal

from rich.console import Console

from medrules.cli.keys import read_key, read_line
from medrules.cli.proposal_view import card, line, neighbour_line
from medrules.messages import deferred, tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import Project
from medrules.propose import queue
from medrules.propose.decisions import Answer, Receipt, decide, undo
from medrules.propose.log import read_log, standing
from medrules.propose.model import Proposal, TermChange
from medrules.propose.preview import Preview, Previewer
from medrules.text.display import printable, render_diagnostic

_KEYS = {"a": "accept", "r": "reject", "e": "edit", "c": "concept", "s": "skip", "u": "undo", "q": "quit"}
_DONE = {
    "accepted": deferred("accepted"),
    "rejected": deferred("rejected"),
    "skipped": deferred("skipped"),
    "undone": deferred("undone"),
}
_HELP = deferred("""\
a  accept: run check, then make the change in the diff
r  reject: never propose this again, and trust its patterns less
e  edit the term, or the phrase of an exclusion
c  attach the term to an existing concept, or detach it
s  skip: move it to the end of the queue
u  undo your last decision, also one of an earlier sitting
q  quit; the next `medrules review` goes on from here""")


class Session:
    def __init__(self, project: Project, who: str) -> None:
        self.project, self.who = project, who
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.previewer = Previewer(project)
        self.counts: Counter[str] = Counter()
        self.skipped: set[str] = set()
        # The proposal to show next in place of the queue's first, and the edits made to it so far.
        self.current = ""
        self.words: str | None = None
        self.concept: str | None = None

    def run(self) -> None:
        try:
            while self._step():
                pass
        finally:
            parts = (
                tr("{count:,} {kind}", count=count, kind=tr(_DONE[name]))
                for name, count in self.counts.items()
            )
            done = tr(", ").join(parts) or tr("nothing decided")
            self._say("\n" + tr("{done}; {count} waiting", done=done, count=len(queue.pending(self.project))))

    def _step(self) -> bool:
        """Show one proposal and act on one key. The files are read anew, as others may have changed them."""
        waiting = [queued for queued in queue.pending(self.project) if queued.id not in self.skipped]
        proposal = next(
            (queued for queued in waiting if queued.id == self.current), waiting[0] if waiting else None
        )
        if proposal is None:
            self._say(tr("Nothing is left to review."))
            key = self._ask("uq") if self.counts else "q"
            return key == "u" and self._undo()
        if proposal.id != self.current:
            self._turn_to(proposal.id)
        self.console.rule(tr("{count} to go", count=len(waiting)), align="left", style="dim")
        try:
            preview = self.previewer(proposal, self.words, self.concept)
        except MedrulesError as error:
            # Most likely a file is being edited: the sitting need not end for that.
            self._report(error)
            self._turn_to(proposal.id)
            self._say(tr("Mend that, then press any key; or q to quit."))
            return read_key(lambda: None) not in (None, "q")
        self.console.print(card(proposal, preview))
        key = self._ask("".join(_KEYS), preview.change.words)
        try:
            return self._act(key, proposal, preview)
        except MedrulesError as error:
            self._report(error)
            return True

    def _act(self, key: str, proposal: Proposal, preview: Preview) -> bool:
        if key in "ar":
            self._decide(proposal, preview.change, "accept" if key == "a" else "reject")
        elif key == "e":
            self.words = read_line(tr("new text: "), printable(preview.change.words)) or self.words
        elif key == "c":
            self._attach(proposal, preview)
        elif key == "s":
            queue.skip(self.project, proposal.id)
            self.skipped.add(proposal.id)
            self.counts["skipped"] += 1
        elif key == "u":
            self._undo()
        return key != "q"

    def _ask(self, keys: str, about: str = "") -> str:
        def prompt() -> None:
            parts = [part for key in keys for part in ((f"[{key}]", "bold cyan"), f"{_KEYS[key][1:]} ")]
            self.console.print(line(*parts, ("[?]", "bold cyan"), (f" {about} > ", "bold")), end="")

        while True:
            key = read_key(prompt)
            known = key is None or (len(key) == 1 and key in keys)
            self._say(_KEYS[key or "q"] if known else "")
            if known:
                return key or "q"
            if key == "?":
                self._say(tr(_HELP))

    def _decide(self, proposal: Proposal, shown: TermChange, verdict: Literal["accept", "reject"]) -> None:
        # The answer spells out what was shown, as another run may have replaced the proposal since.
        answer = Answer(proposal.id, verdict, shown.words, shown.concept.name if shown.concept else "")
        outcome = decide(self.project, [answer], self.who)
        self.counts += Counter(f"{verdict}ed" for _ in outcome.made)
        if outcome.repeated:
            self._say(tr("another reviewer has just {decided} this too", decided=tr(_DONE[f"{verdict}ed"])))
        self._tell(outcome)

    def _undo(self) -> bool:
        decided = [
            decision for decision in standing(read_log(self.project)).values() if decision.who == self.who
        ]
        if not decided:
            self._say(tr("{who} has no decision to undo", who=self.who))
            return True
        outcome = undo(self.project, [decided[-1].id], self.who)
        if outcome.made:
            self.counts["undone"] += 1
            self._turn_to(decided[-1].proposal)
        self._tell(outcome)
        return True

    def _attach(self, proposal: Proposal, preview: Preview) -> None:
        if proposal.action in ("exclude", "cue"):
            raise MedrulesError(tr("an exclusion or a cue word cannot be attached to a concept"))
        text = preview.change.term
        while text:
            choices = self.previewer.nearest(proposal, text)
            for number, choice in enumerate(choices, 1):
                self.console.print(
                    line(f"{number:3}  ") + neighbour_line(choice) + line((f"  {choice.at}", "dim"))
                )
            self._say("  " + tr("0  none: make it a concept of its own"))
            text = read_line(tr("a number, or a name to search for (Enter goes back): "))
            if text.isdecimal() and len(text) < 3 and int(text) <= len(choices):
                self.concept = choices[int(text) - 1].concept.name if int(text) else ""
                return

    def _turn_to(self, proposal_id: str) -> None:
        self.current, self.words, self.concept = proposal_id, None, None
        self.skipped.discard(proposal_id)

    def _tell(self, outcome: Receipt) -> None:
        for decision in outcome.made:
            self._say(f"{decision.verdict}: {decision.change}", "green")
        for problem in [
            *outcome.warnings,
            *(problem for refusal in outcome.refused for problem in refusal.diagnostics),
        ]:
            self._say(render_diagnostic(problem), "yellow")
        for refusal in outcome.refused:
            self._say(tr("not done: {reason}", reason=refusal.reason), "bold red")
        if (outcome.refused or outcome.warnings) and self.console.is_terminal:
            # The next proposal would push the message off a small screen.
            read_key(lambda: self._say(tr("Press any key.")))

    def _report(self, error: MedrulesError) -> None:
        for problem in error.diagnostics[:5]:
            self._say(render_diagnostic(problem), "yellow")
        self._say(error.message, "bold red")

    def _say(self, text: str, style: str = "") -> None:
        self.console.print(printable(text), style=style)
