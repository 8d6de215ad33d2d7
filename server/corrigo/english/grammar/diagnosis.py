"""Names the point of grammar behind an edit and explains it in the writer's own words."""

from typing import NamedTuple

from corrigo.english import parts_of_speech
from corrigo.english.grammar import operations
from corrigo.english.grammar.edit import Edit
from corrigo.english.grammar.meanings import contrast
from corrigo.english.grammar.operations import INFLECTIONS, MARKS, SWAPS, Gap, Operation
from corrigo.english.inflection import inflect, lemma, tags_of
from corrigo.prose import OPAQUE
from corrigo.sentence import Sentence

_LONGEST_QUOTE = 60
_ARTICLES = frozenset(["a", "an", "the"])
_PREPOSITIONS = frozenset(operations.PREPOSITIONS)
_BE = frozenset(
    "am is are was were be been being isn't aren't wasn't weren't i'm it's we're they're you're".split()
)
_HAVE = frozenset("have has had having haven't hasn't hadn't i've we've you've they've".split())
_BEFORE_BASE_FORM = frozenset(
    "to do does did don't doesn't didn't can cannot could will would shall should may might must can't "
    "couldn't won't wouldn't shouldn't i'll we'll i'd let's".split()
)
_AGREEING = [{"am", "is", "are"}, {"was", "were"}, {"isn't", "aren't"}, {"wasn't", "weren't"}]
_AGREEING += [{"has", "have"}, {"hasn't", "haven't"}, {"does", "do"}, {"doesn't", "don't"}]
_SINGULAR_VERBS = frozenset("is was isn't wasn't has hasn't does doesn't".split())
_SINGULAR_PRONOUNS = frozenset("he she it this everyone everybody nobody someone each one everything".split())
_PLURAL_PRONOUNS = frozenset("we they these those".split())
_PLURAL_CUES = frozenset("these those many several few both various all different".split())
_SINGULAR_CUES = frozenset("a an one each every this that another".split())
_COORDINATORS = frozenset("and but so or yet nor".split())
_RELATIVES = frozenset("which who whom whose where".split())


class Diagnosis(NamedTuple):
    rule: str
    message: str


def diagnose(edit: Edit, sentence: Sentence) -> Diagnosis:
    return _Place(edit, sentence).diagnosis()


def quote(text: str) -> str:
    shown = text[:_LONGEST_QUOTE] + "…" * (len(text) > _LONGEST_QUOTE)
    return f"'{shown.replace(OPAQUE, '…')}'"


class _Place:
    def __init__(self, edit: Edit, sentence: Sentence) -> None:
        self.edit, self.tokens = edit, sentence.tokens
        self.old, self.new = edit.old_text(sentence).lower(), edit.text.lower()
        self.quoted_old, self.quoted_new = quote(edit.old_text(sentence)), quote(edit.text)
        self.left, self.right = self.word(edit.first - 1), self.word(edit.end)
        self.quoted_left, self.quoted_right = self.quoted(edit.first - 1), self.quoted(edit.end)

    def word(self, index: int) -> str:
        return self.tokens[index].text.lower() if 0 <= index < len(self.tokens) else ""

    def quoted(self, index: int) -> str:
        return quote(self.tokens[index].text) if 0 <= index < len(self.tokens) else "this"

    def tag(self, index: int) -> str:
        return parts_of_speech.tag(self.tokens, index) if 0 <= index < len(self.tokens) else ""

    def diagnosis(self) -> Diagnosis:
        operation, old, new = self.edit.operation, self.quoted_old, self.quoted_new
        if self.old in MARKS or self.new in MARKS:
            return self._punctuation()
        if operation is Gap.JOIN or operation is Operation.SPLIT:
            count = "one word" if operation is Gap.JOIN else "two words"
            return Diagnosis("word-boundary", f"In this sense {new} is written as {count}.")
        if operation is Gap.INSERT:
            return self._missing()
        if operation is Operation.DELETE:
            return self._extra()
        if operation in SWAPS:
            return Diagnosis("word-order", f"English puts these words in the order {new}, not {old}.")
        if operation is Operation.CAPITALISE:
            return Diagnosis(
                "capital-letter", f"{new} is a name here, or part of one, so it takes a capital."
            )
        if operation is Operation.LOWER:
            return Diagnosis("needless-capital", f"{new} is an ordinary word here, so it takes no capital.")
        if operation in (Operation.POSSESSIVE, Operation.PLURAL_POSSESSIVE) and not contrast(
            self.old, self.new
        ):
            owners = "A plural owner" if operation is Operation.PLURAL_POSSESSIVE else "An owner"
            return Diagnosis(
                "possessive", f"{owners} is marked with an apostrophe: {new} before {self.quoted_right}."
            )
        if operation is Operation.DROP_APOSTROPHE and not contrast(self.old, self.new):
            return Diagnosis("possessive", f"{new} owns nothing here, so it takes no apostrophe.")
        return self._substitution()

    def _punctuation(self) -> Diagnosis:
        left, right = self.quoted_left, self.quoted_right
        if self.new == "'":
            return Diagnosis("possessive", f"{left} is the owner of {right}, so it ends in an apostrophe.")
        if self.new == "-":
            return Diagnosis("hyphen", f"{left} and {right} act as one word here, so a hyphen joins them.")
        if self.old == "-":
            return Diagnosis("hyphen", f"{left} and {right} are separate words here, with no hyphen.")
        if self.new == "?":
            return Diagnosis("question-mark", f"This is a question, so a question mark follows {left}.")
        if self.new in (".", ";") and self.old == ",":
            reason = "A comma cannot join two sentences: use a full stop or a semicolon."
            return Diagnosis("comma-splice", f"A new sentence starts at {right}. {reason}")
        if self.new in (".", ";") and not self.old:
            return Diagnosis("run-on", f"A new sentence starts at {right}, so the one before needs an end.")
        if self.new == "," and not self.old:
            return self._missing_comma()
        if self.old == "," and not self.new:
            return Diagnosis(
                "extra-comma", f"The clause runs on from {left} to {right}, so no comma divides it."
            )
        if not self.new:
            return Diagnosis("punctuation-mark", f"Nothing needs to divide {left} from {right}.")
        uses = {
            ":": "What follows is announced, so a colon goes",
            ",": "The sentence goes on, so a comma is enough",
        }
        use = uses.get(self.new, "A complete statement ends")
        return Diagnosis("punctuation-mark", f"{use} after {left}.")

    def _missing_comma(self) -> Diagnosis:
        left, right = self.quoted_left, self.quoted_right
        if self.right in _COORDINATORS:
            return Diagnosis(
                "comma-before-conjunction", f"{right} starts a new clause or item, so a comma goes before it."
            )
        is_first_comma = all(token.text != "," for token in self.tokens[: self.edit.first])
        opener = self.tag(int(self.word(0) in _COORDINATORS))
        if (
            is_first_comma
            and self.right not in _RELATIVES
            and opener in ("IN", "RB", "WRB", "TO", "VBG", "VBN", "UH", "JJ")
        ):
            return Diagnosis(
                "introductory-comma",
                f"The opening words end at {left}; a comma shows where the main clause begins.",
            )
        if self.right in _RELATIVES:
            return Diagnosis(
                "missing-comma",
                f"The clause that starts at {right} adds extra information, so a comma sets it off.",
            )
        return Diagnosis(
            "missing-comma",
            f"One phrase ends at {left} and another starts at {right}; a comma keeps them apart.",
        )

    def _missing(self) -> Diagnosis:
        new, right = self.quoted_new, self.quoted_right
        noun = self._next_noun()
        if self.new == "the":
            return Diagnosis("missing-article", f"{noun} means a particular one here, so it needs 'the'.")
        if self.new in _ARTICLES:
            return Diagnosis(
                "missing-article", f"{noun} is one countable thing here, so it needs 'a' or 'an'."
            )
        if self.new == "to" and "VB" in tags_of(self.right) and self.tag(self.edit.end).startswith("VB"):
            return Diagnosis("verb-form", f"The verb {right} is an infinitive here, so 'to' goes before it.")
        if self.new in _PREPOSITIONS:
            return Diagnosis("missing-preposition", f"{new} is needed to link {self.quoted_left} to {right}.")
        if self.new in operations.AUXILIARIES:
            return Diagnosis(
                "missing-word", f"The clause is incomplete without the verb {new} before {right}."
            )
        if self.new in operations.PRONOUNS and self.tag(self.edit.end)[:2] in ("VB", "MD"):
            return Diagnosis("missing-word", f"The verb {right} needs a subject, such as {new}.")
        return Diagnosis("missing-word", f"The sentence is incomplete without {new} before {right}.")

    def _extra(self) -> Diagnosis:
        old = self.quoted_old
        if self.old in _ARTICLES:
            return Diagnosis(
                "extra-article",
                f"{self._next_noun()} takes no {old} when it is general, uncountable or a name.",
            )
        if self.old in _PREPOSITIONS:
            return Diagnosis(
                "extra-preposition",
                f"{self.quoted_right} follows {self.quoted_left} directly, without {old}.",
            )
        return Diagnosis("extra-word", f"{old} has no part in this sentence, which is complete without it.")

    def _substitution(self) -> Diagnosis:
        operation, old, new, pair = (
            self.edit.operation,
            self.quoted_old,
            self.quoted_new,
            {self.old, self.new},
        )
        if difference := contrast(self.old, self.new):
            return Diagnosis("confused-word", difference)
        if operation in INFLECTIONS or pair <= set(operations.AUXILIARIES):
            return self._noun_number() if self._is_noun() else self._verb()
        if pair <= _ARTICLES:
            use = (
                "a particular, known thing"
                if self.new == "the"
                else "one of many, not yet known to the reader"
            )
            return Diagnosis("determiner", f"{self._next_noun()} is {use}, so it takes {new}.")
        if pair <= _PREPOSITIONS:
            return Diagnosis(
                "preposition",
                f"Between {self.quoted_left} and {self.quoted_right}, English uses {new}, not {old}.",
            )
        if pair <= set(operations.DETERMINERS):
            return Diagnosis("determiner", f"{self._next_noun()} goes with {new} here, not with {old}.")
        if pair <= {*operations.PRONOUNS, "that"}:
            return Diagnosis(
                "pronoun", f"A pronoun fits its role and the thing it stands for: here {new}, not {old}."
            )
        if operation is Operation.DERIVE:
            kinds = {"NN": "the noun", "JJ": "the adjective", "VB": "the verb"}
            known = {kinds[tag[:2]] for tag in tags_of(self.new) if tag[:2] in kinds}
            kind = "the adverb" if self.new.endswith("ly") else known.pop() if len(known) == 1 else "the form"
            return Diagnosis("word-form", f"This place in the sentence takes {kind} {new}, not {old}.")
        if operation is Operation.SLIP:
            return Diagnosis(
                "real-word-slip",
                f"{old} is a word, but it does not fit here; {new} is written much alike and does.",
            )
        return Diagnosis("word-choice", f"With {self.quoted_right} here, the usual word is {new}, not {old}.")

    def _is_noun(self) -> bool:
        forms = {inflect(self.old, "NN"), inflect(self.old, "NNS")}
        before = self.tag(self.edit.first - 1)
        is_verb = self.tag(self.edit.first).startswith("VB") or before in ("PRP", "MD", "WP", "WDT")
        has_verb_form = any(tag.startswith("VB") for tag in tags_of(self.new))
        is_verb = is_verb or self.edit.operation in (Operation.VB, Operation.VBZ)
        return (
            self.new in forms and self.new not in operations.AUXILIARIES and not (is_verb and has_verb_form)
        )

    def _noun_number(self) -> Diagnosis:
        is_plural = self.new == inflect(self.old, "NNS")
        number, cues = ("plural", _PLURAL_CUES) if is_plural else ("singular", _SINGULAR_CUES)
        for index in range(self.edit.first - 1, self.edit.first - 4, -1):
            if self.word(index) in cues or (
                is_plural and self.tag(index) == "CD" and self.word(index) != "one"
            ):
                return Diagnosis(
                    "noun-number", f"After {self.quoted(index)}, the noun is {number}: {self.quoted_new}."
                )
        meaning = (
            "more than one, or the kind in general" if is_plural else "one thing, or something uncountable"
        )
        return Diagnosis("noun-number", f"This means {meaning}, so the noun is {number}: {self.quoted_new}.")

    def _verb(self) -> Diagnosis:
        new, forms = self.quoted_new, tags_of(self.new)
        index = self.edit.first - 1
        while self.word(index) == "not" or self.tag(index) == "RB":
            index -= 1
        cue = self.word(index)
        if "VB" in forms and cue in _BEFORE_BASE_FORM:
            return Diagnosis("verb-form", f"After {self.quoted(index)}, the verb takes its base form: {new}.")
        if "VBN" in forms and cue in _HAVE | _BE:
            return Diagnosis(
                "verb-form", f"After {self.quoted(index)}, the verb is a past participle here: {new}."
            )
        if "VBG" in forms:
            where = f"After {self.quoted(index)}" if cue.isalpha() else "Here"
            return Diagnosis("verb-form", f"{where}, the verb takes its -ing form: {new}.")
        present = {lemma(self.new, "VB"), inflect(self.new, "VBZ") or self.new}
        if any({self.old, self.new} <= group for group in [*_AGREEING, present]):
            return Diagnosis("subject-verb-agreement", self._agreement())
        if "VBG" in tags_of(self.old):
            return Diagnosis("verb-form", f"This clause needs the verb form {new}, not the -ing form.")
        if "VBD" in forms:
            return Diagnosis("verb-tense", f"The sentence is about the past, so the verb is {new}.")
        return Diagnosis(
            "verb-tense", f"The time and mood of this sentence call for {new}, not {self.quoted_old}."
        )

    def _agreement(self) -> str:
        singular = self.new in _SINGULAR_VERBS or "VBZ" in tags_of(self.new)
        number = "singular" if singular else "plural"
        is_inverted = self.left in ("there", "here", "")
        indices = (
            range(self.edit.end, len(self.tokens)) if is_inverted else range(self.edit.first - 1, -1, -1)
        )
        for index in indices:
            word, tag = self.word(index), self.tag(index)
            if word in ("i", "you") and (not singular or self.new == "was"):
                return f"With {self.quoted(index)}, the verb is {self.quoted_new}."
            if (
                tag.startswith("NN") or word in _SINGULAR_PRONOUNS | _PLURAL_PRONOUNS
            ) and not self._is_object(index):
                if singular == (tag in ("NN", "NNP") or word in _SINGULAR_PRONOUNS):
                    return f"{self.quoted(index)} is {number}, so the verb is {self.quoted_new}."
                break
        return f"The subject is {number}, so the verb is {self.quoted_new}, not {self.quoted_old}."

    def _is_object(self, index: int) -> bool:
        """Whether the noun belongs to a preposition, or only describes the next noun."""
        if self.tag(index + 1).startswith("NN") and index + 1 != self.edit.first:
            return True
        while self.tag(index - 1)[:2] in ("DT", "JJ", "NN", "CD", "PO") or self.tag(index - 1) == "PRP$":
            index -= 1
        return self.word(index - 1) in _PREPOSITIONS

    def _next_noun(self) -> str:
        for index in range(self.edit.end, self.edit.end + 4):
            if self.tag(index).startswith("NN") and not self.tag(index + 1).startswith("NN"):
                return self.quoted(index)
        return self.quoted_right
