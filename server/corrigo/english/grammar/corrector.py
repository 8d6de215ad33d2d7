"""Finds a sentence's errors in rounds, so that each fix is judged with its neighbours' fixes in place."""

from collections.abc import Callable, Iterator, Sequence

from corrigo.english.grammar.catalogue import RULES
from corrigo.english.grammar.confidence import confidence
from corrigo.english.grammar.diagnosis import Diagnosis, diagnose
from corrigo.english.grammar.draft import Draft
from corrigo.english.grammar.edit import Change, changes
from corrigo.english.grammar.proposals import Neighbours, Proposal, Proposer
from corrigo.english.grammar.reading import spaced_words
from corrigo.english.grammar.tagger import Tagger
from corrigo.finding import Finding
from corrigo.models.masked_lm import MaskedLM
from corrigo.sentence import Kind, Sentence

# The least confidence that is reported.
_BARS = {"low": 0.75, "normal": 0.55, "high": 0.35}
_CERTAIN = 0.95
_ROUNDS = 3
# Fixes this many characters apart can be two cures for one error. Number is agreed across a longer reach.
_REACH, _NUMBER_REACH = 10, 60
_ABOUT_NUMBER = frozenset(["subject-verb-agreement", "noun-number", "determiner", "missing-article"])
# Headings, labels and commit subjects leave out small words and capitalise as they like.
_NOT_IN_FRAGMENTS = frozenset(
    ["missing-article", "missing-word", "capital-letter", "needless-capital", "question-mark", "verb-tense"]
)
_LEAST_ALTERNATIVE = 0.1


def is_reported(finding: Finding, sensitivity: str) -> bool:
    return finding.confidence >= _BARS[sensitivity]


class Corrector:
    def __init__(self, tagger: Tagger, lm: MaskedLM, neighbours: Neighbours) -> None:
        self._tagger, self._lm, self._neighbours = tagger, lm, neighbours

    def check(self, sentence: Sentence, known: Sequence[Change]) -> list[Finding]:
        """What is wrong once the `known` fixes are made, down to the highest sensitivity's bar."""
        accepted: list[Finding] = []
        doubtful: list[Finding] = []
        unsettled: list[tuple[int, int]] = [(0, len(sentence.text))]
        for _ in range(_ROUNDS):
            draft = Draft(sentence, [*known, *(Change(f.start, f.end, f.replacements[0]) for f in accepted)])
            fresh: list[Finding] = []
            deferred: list[Finding] = []
            for finding in sorted(self._findings(draft, unsettled), key=lambda f: -f.confidence):
                if any(_interact(finding, other) for other in fresh):
                    deferred.append(finding)
                else:
                    (fresh if is_reported(finding, "normal") else doubtful).append(finding)
            accepted += fresh
            if not fresh:
                break
            unsettled = [(f.start - _REACH, f.end + _REACH) for f in fresh + deferred]
        for finding in sorted(doubtful, key=lambda f: -f.confidence):
            if not any(_interact(finding, other) for other in accepted):
                accepted.append(finding)
        return accepted

    def places(
        self, sentence: Sentence, is_open: Callable[[int], bool]
    ) -> Iterator[list[tuple[Proposal, Diagnosis]]]:
        """The rival proposals for each place that looks wrong."""
        if sum(token.kind is Kind.WORD for token in sentence.tokens) < 2:
            return
        if tags := self._tagger.tag(spaced_words(sentence.tokens)):
            for rivals in Proposer(sentence, tags, self._lm, self._neighbours).places(is_open):
                yield [(proposal, diagnose(proposal.edit, sentence)) for proposal in rivals]

    def _findings(self, draft: Draft, unsettled: list[tuple[int, int]]) -> Iterator[Finding]:
        def is_open(index: int) -> bool:
            offset = draft.original_offset(draft.sentence.tokens[index].start)
            return any(start <= offset <= end for start, end in unsettled)

        exempt = _NOT_IN_FRAGMENTS if draft.sentence.fragment else frozenset()
        for rivals in self.places(draft.sentence, is_open):
            finding = _finding(rivals, draft)
            if finding and is_reported(finding, "high") and finding.rule not in exempt:
                yield finding


def _finding(rivals: list[tuple[Proposal, Diagnosis]], draft: Draft) -> Finding | None:
    scored = [(confidence(proposal, diagnosis.rule), proposal, diagnosis) for proposal, diagnosis in rivals]
    (chance, best, (rule, message)), *others = sorted(scored, key=lambda entry: -entry[0])
    ways = [list(map(draft.to_original, changes(best.edit, draft.sentence)))]
    ways += [
        list(map(draft.to_original, changes(p.edit, draft.sentence)))
        for c, p, _ in others
        if c >= _LEAST_ALTERNATIVE
    ]
    change = next(filter(None, ways[0]), None)
    if not change:
        return None
    fixes = (other.text for way in ways for other in way if other and other[:2] == change[:2])
    return Finding(
        change.start,
        change.end,
        tuple(dict.fromkeys(fixes)),
        rule,
        RULES[rule].category,
        message,
        chance,
        chance >= _CERTAIN,
    )


def _interact(one: Finding, other: Finding) -> bool:
    reach = _NUMBER_REACH if {one.rule, other.rule} <= _ABOUT_NUMBER else _REACH
    return one.start - reach < other.end and other.start - reach < one.end
