"""The answer of `/v2/check`. Clients read its fields without looking, so all of them are always sent."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from operator import itemgetter
from typing import Any

from corrigo import Category, Finding, Rule
from corrigo_web.languagetool.annotation import AnnotatedText
from corrigo_web.languagetool.names import KINDS, Language, rule_id
from corrigo_web.utf16 import Utf16

SOFTWARE = {
    "name": "Corrigo",
    "version": version("corrigo"),
    "buildDate": None,
    "apiVersion": 1,
    "premium": False,
    "status": "",
}

_CONTEXT = 40
_TYPES = {Category.SPELLING: "UnknownWord", Category.STYLE: "Hint"}
_LONGEST_SENTENCE = 1000  # Each match repeats its sentence.


def reply(
    text: AnnotatedText,
    findings: Iterable[Finding],
    sentences: Sequence[tuple[int, int]],
    language: Language,
    rules: Mapping[str, Rule],
) -> dict[str, Any]:
    units = Utf16(text.source).units
    ranges = [[units(offset) for offset in text.span(*sentence)] for sentence in sentences]

    def match(finding: Finding, located: Finding) -> dict[str, Any]:
        rule, kind = rules[finding.rule], KINDS[finding.category]
        start, end = sentences[max(bisect_right(sentences, finding.start, key=itemgetter(0)) - 1, 0)]
        before, after = max(located.start - _CONTEXT, 0), located.end + _CONTEXT
        opening, closing = "..." * (before > 0), "..." * (after < len(text.source))
        offset = units(located.start)
        length = units(located.end) - offset
        return {
            "message": finding.message,
            "shortMessage": "",
            "replacements": [{"value": value} for value in located.replacements],
            "offset": offset,
            "length": length,
            "context": {
                "text": opening + text.source[before:after].replace("\n", " ") + closing,
                "offset": len(opening) + offset - units(before),
                "length": length,
            },
            "sentence": text.prose[start : min(end, start + _LONGEST_SENTENCE)],
            "type": {"typeName": _TYPES.get(finding.category, "Other")},
            "rule": {
                "id": rule_id(rule, language),
                "description": rule.description,
                "issueType": kind.issue_type,
                "category": {"id": kind.id, "name": kind.name},
            },
            "ignoreForIncompleteSentence": False,
            "contextForSureMatch": 0,
        }

    named = {"name": language.name, "code": language.code}
    return {
        "software": SOFTWARE,
        "warnings": {"incompleteResults": False},
        "language": named | {"detectedLanguage": named | {"confidence": 1.0, "source": None}},
        "matches": [match(finding, located) for finding in findings if (located := text.locate(finding))],
        "sentenceRanges": ranges,
        "extendedSentenceRanges": [
            {"from": start, "to": end, "detectedLanguages": [{"language": "en", "rate": 1.0}]}
            for start, end in ranges
        ],
    }
