"""The speller's rules, and how it explains a finding."""

from corrigo.finding import Category, Rule

_REGION_NAMES = {"en-US": "American", "en-GB": "British", "en-CA": "Canadian", "en-AU": "Australian"}

MISSPELLING = Rule(
    "misspelling",
    Category.SPELLING,
    "A word is misspelt.",
    "We recieve many letters.",
    "We receive many letters.",
)
_APOSTROPHE = Rule(
    "misspelt-apostrophe",
    Category.SPELLING,
    "A word lacks its apostrophe or has it in the wrong place.",
    "I dont know the way.",
    "I don't know the way.",
)
_CAPITALS = Rule(
    "name-capitals",
    Category.SPELLING,
    "A name lacks its capitals.",
    "She moved to london last year.",
    "She moved to London last year.",
)
_RUN_TOGETHER = Rule(
    "run-together-words",
    Category.SPELLING,
    "Two words are written as one.",
    "We learnt alot from her.",
    "We learnt a lot from her.",
)
_BROKEN = Rule(
    "broken-word",
    Category.SPELLING,
    "One word is written as two.",
    "It was a diffi cult choice.",
    "It was a difficult choice.",
)
REGIONAL = Rule(
    "regional-spelling",
    Category.SPELLING,
    "A word has another region's spelling. The example is for en-US; the default dialect accepts both.",
    "I like the colour of this wall.",
    "I like the color of this wall.",
)
RULES = [MISSPELLING, _APOSTROPHE, _CAPITALS, _RUN_TOGETHER, _BROKEN, REGIONAL]


def explain(word: str, fix: str) -> tuple[Rule, str]:
    old, new = word.lower(), fix.lower()
    if old == new:
        capitals = "a capital" if fix[1:] == word[1:] else "these capitals"
        return _CAPITALS, f"'{fix}' is written with {capitals}."
    if old.replace("'", "") == new.replace("'", "") and "'" in new:
        fault = "has its apostrophe in the wrong place" if "'" in old else "needs an apostrophe"
        return _APOSTROPHE, f'"{word}" {fault}: "{fix}".'
    if old == new.replace(" ", "").replace("-", ""):
        return _RUN_TOGETHER, f"'{fix}' is written {'with a hyphen' if '-' in fix else 'as two words'}."
    if old.replace(" ", "") == new:
        return _BROKEN, f"'{fix}' is written as one word."
    return MISSPELLING, f"'{word}' looks misspelt. Did you mean '{fix}'?"


def explain_regional(word: str, fix: str, dialect: str) -> str:
    return f"The {_REGION_NAMES[dialect]} spelling of '{word}' is '{fix}'."
