"""LanguageTool's names for Corrigo's dialects, categories and rules."""

from typing import NamedTuple

from corrigo import Category, Rule


class Language(NamedTuple):
    name: str
    code: str
    dialect: str


class Kind(NamedTuple):
    id: str
    name: str
    issue_type: str


LANGUAGES = (
    Language("English", "en", "en"),
    Language("English (Australian)", "en-AU", "en-AU"),
    Language("English (Canadian)", "en-CA", "en-CA"),
    Language("English (GB)", "en-GB", "en-GB"),
    Language("English (New Zealand)", "en-NZ", "en-GB"),
    Language("English (South African)", "en-ZA", "en-GB"),
    Language("English (US)", "en-US", "en-US"),
)

KINDS = {
    Category.SPELLING: Kind("TYPOS", "Possible Typo", "misspelling"),
    Category.GRAMMAR: Kind("GRAMMAR", "Grammar", "grammar"),
    Category.PUNCTUATION: Kind("PUNCTUATION", "Punctuation", "typographical"),
    Category.SPACING: Kind("TYPOGRAPHY", "Typography", "whitespace"),
    Category.TYPOGRAPHY: Kind("CASING", "Capitalization", "typographical"),
    Category.DUPLICATION: Kind("MISC", "Miscellaneous", "duplication"),
    Category.STYLE: Kind("STYLE", "Style", "style"),
}

# Clients turn these off by name, often by default, where their markup would set them off.
_FAMILIAR_IDS = {
    "double-space": "WHITESPACE_RULE",
    "space-before-punctuation": "COMMA_PARENTHESIS_WHITESPACE",
    "bracket-spacing": "COMMA_PARENTHESIS_WHITESPACE",
    "sentence-capital": "UPPERCASE_SENTENCE_START",
    "unpaired-bracket": "EN_UNPAIRED_BRACKETS",
    "unpaired-quote": "EN_UNPAIRED_QUOTES",
    "doubled-word": "ENGLISH_WORD_REPEAT_RULE",
    "doubled-punctuation": "DOUBLE_PUNCTUATION",
    "a-before-vowel": "EN_A_VS_AN",
    "an-before-consonant": "EN_A_VS_AN",
}


def rule_id(rule: Rule, language: Language) -> str:
    if rule.category is Category.SPELLING:
        # Clients offer "add to dictionary" only for an id of this shape.
        return _shouted(f"morfologik-rule-{language.code}")
    return _FAMILIAR_IDS.get(rule.id) or _shouted(rule.id)


def _shouted(name: str) -> str:
    return name.upper().replace("-", "_")
