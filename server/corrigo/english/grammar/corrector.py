"""Finds a sentence's errors in rounds, so that each fix is judged with its neighbours' fixes in place."""

from collections.abc import Iterator, Sequence

from corrigo.english.grammar.catalogue import RULES
from corrigo.english.grammar.confidence import BARS, confidence
from corrigo.english.grammar.diagnosis import diagnose
from corrigo.english.grammar.draft import Draft
from corrigo.english.grammar.edit import Change, Edit, changes
from corrigo.english.grammar.proposals import Place, Proposer
from corrigo.english.grammar.reading import spaced_words
from corrigo.english.grammar.second_opinion import Consultation, Neighbours, Proposal, unasked
from corrigo.english.grammar.tagger import Tagger
from corrigo.finding import Category, Finding
from corrigo.models.masked_lm import MaskedLM
from corrigo.sentence import Kind, Sentence

_ROUNDS = 3
# Between these confidences the masked LM is asked. Outside them it seldom changes the verdict.
_DOUBTFUL, _SURE = 0.25, 0.65
_LEAST_KEPT = 0.15  # Errors nearby, or a high sensitivity, can still bring this to the bar.
_LEAST_ALTERNATIVE = 0.08
# Fixes this many characters apart can be two cures for one error. Number is agreed across a longer reach.
_REACH, _NUMBER_REACH = 10, 60
_ABOUT_NUMBER = frozenset(["subject-verb-agreement", "noun-number", "determiner", "missing-article"])
# Headings, labels and commit subjects leave out small words and capitalise as they like.
_NOT_IN_FRAGMENTS = frozenset(
    ["missing-article", "missing-word", "capital-letter", "needless-capital", "question-mark", "verb-tense"]
)


class Corrector:
    def __init__(self, tagger: Tagger, lm: MaskedLM, neighbours: Neighbours) -> None:
        self._tagger, self._lm, self._neighbours = tagger, lm, neighbours

    def check(self, sentence: Sentence, known: Sequence[Change]) -> list[Finding]:
        """What may be wrong once the `known` fixes are made. The findings can all be applied together."""
        accepted: list[Finding] = []
        doubtful: list[Finding] = []
        unsettled = [(0, len(sentence.text))]
        for _ in range(_ROUNDS):
            draft = Draft(sentence, [*known, *(Change(f.start, f.end, f.replacements[0]) for f in accepted)])
            fresh: list[Finding] = []
            deferred: list[Finding] = []
            for finding in sorted(self._findings(draft, unsettled), key=lambda f: -f.confidence):
                if any(_interact(finding, other) for other in fresh):
                    deferred.append(finding)
                else:
                    (fresh if finding.confidence >= BARS["normal"] else doubtful).append(finding)
            accepted += fresh
            if not deferred:
                break
            unsettled = [(f.start - _REACH, f.end + _REACH) for f in fresh + deferred]
        for finding in sorted(doubtful, key=lambda f: -f.confidence):
            if not any(_interact(finding, other) for other in accepted):
                accepted.append(finding)
        return accepted

    def places(self, sentence: Sentence) -> Iterator[Place]:
        has_words = sum(token.kind is Kind.WORD for token in sentence.tokens) > 1
        if has_words and (tags := self._tagger.tag(spaced_words(sentence.tokens))):
            yield from Proposer(sentence, tags).places()

    def ask(self, place: Place, sentence: Sentence) -> list[Proposal]:
        return Consultation(place, sentence, self._lm, self._neighbours).proposals()

    def _findings(self, draft: Draft, unsettled: list[tuple[int, int]]) -> Iterator[Finding]:
        for place in self.places(draft.sentence):
            offset = draft.original_offset(draft.sentence.tokens[place.token].start)
            if not any(start <= offset <= end for start, end in unsettled):
                continue
            finding = _best(unasked(place), draft)
            if _needs_second_opinion(place, finding):
                finding = _best(self.ask(place, draft.sentence), draft)
            if finding and finding.confidence >= _LEAST_KEPT:
                yield finding


def _needs_second_opinion(place: Place, finding: Finding | None) -> bool:
    if finding and finding.confidence >= _SURE:
        return False
    # The masked LM always expects something in a gap, so it says little about marks and extra words.
    is_about_words = finding and finding.category is not Category.PUNCTUATION and finding.replacements[0]
    return bool(place.unnamed or (finding and is_about_words and finding.confidence > _DOUBTFUL))


def _best(rivals: list[Proposal], draft: Draft) -> Finding | None:
    """The likeliest proposal, with those of its rivals that can share its underline."""
    sentence = draft.sentence
    diagnosed = [(proposal, *diagnose(proposal.edit, sentence)) for proposal in rivals]
    scored = [
        (confidence(proposal, rule), proposal.edit, rule, message)
        for proposal, rule, message in diagnosed
        if not _is_exempt(rule, proposal.edit, sentence)
    ]
    if not scored:
        return None
    (chance, edit, rule, message), *others = sorted(scored, key=lambda entry: -entry[0])
    ways, *other_ways = (
        list(filter(None, map(draft.to_original, changes(each, sentence))))
        for each in (edit, *(entry[1] for entry in others if entry[0] >= _LEAST_ALTERNATIVE))
    )
    if not ways:
        return None
    start, end, fix = ways[0]
    fixes = [
        fix,
        *(way.text for rival in other_ways for way in rival if (way.start, way.end) == (start, end)),
    ]
    return Finding(start, end, tuple(dict.fromkeys(fixes)), rule, RULES[rule].category, message, chance)


def _is_exempt(rule: str, edit: Edit, sentence: Sentence) -> bool:
    if rule == "subject-verb-agreement" and edit.first:
        # Code has any number, and so has a name: "Windows is", "the Beatles are".
        subject = sentence.tokens[edit.first - 1]
        is_name = edit.first > 1 and subject.text.istitle() and subject.text.endswith("s")
        return is_name or subject.kind is Kind.OPAQUE
    start = sentence.tokens[edit.first].start
    if edit.text == "," and sentence.text.rfind("(", 0, start) > sentence.text.rfind(")"):
        return True  # The missing bracket is the error, and a rule reports that.
    if rule == "missing-article" and sentence.tokens[edit.first].text.lower() in ("few", "little"):
        return True  # "Few" and "a few" are both right, and mean different things.
    return sentence.fragment and rule in _NOT_IN_FRAGMENTS


def _interact(one: Finding, other: Finding) -> bool:
    reach = _NUMBER_REACH if {one.rule, other.rule} <= _ABOUT_NUMBER else _REACH
    return one.start - reach < other.end and other.start - reach < one.end
