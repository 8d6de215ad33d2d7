"""`corrigo accept`"""

from argparse import Namespace
from collections import defaultdict
from pathlib import Path

import regex

from corrigo.cli.source import Source
from corrigo.cli.survey import Survey
from corrigo.cli.terminal import Exit, counted, note, printable_line
from corrigo.errors import InputError
from corrigo.finding import Finding
from corrigo.normalise import normalise

# Not the whole spelling category: accepting a real word in the wrong place would hide later slips.
_UNKNOWN_WORD_RULES = {"misspelling", "misspelt-apostrophe", "name-capitals", "run-together-words"}
_WORD = regex.compile(r"([\w'-]+?)(?:'[sS])?")  # An entry covers its possessive.


def run(options: Namespace) -> Exit:
    survey = Survey(options)
    words: defaultdict[Path | None, set[str]] = defaultdict(set)
    for source, findings in survey.results():
        root = None if options.user else source.target.configuration.root
        for word in filter(None, (unknown_word(source, finding) for finding in findings)):
            words[root].add(word)
    if not words:
        note(f"No unknown words {survey.extent()}.")
    for root, found in words.items():
        entries = sorted(_shortest_list(found), key=lambda word: (word.casefold(), word))
        try:
            if not options.dry_run:
                dictionary = survey.resolver.add_words(
                    entries, "user" if options.user else "project", root, workspace=root
                )
                note(f"Added {counted(len(entries), 'word')} to {dictionary}. Remove any that are mistakes.")
            print(*map(printable_line, entries), sep="\n")
        except InputError as error:
            survey.fail(error)
    return survey.status(findings=0)


def unknown_word(source: Source, finding: Finding) -> str | None:
    """The dictionary entry that would silence a finding, if there is one."""
    if finding.rule not in _UNKNOWN_WORD_RULES:
        return None
    match = _WORD.fullmatch(normalise(source.text[finding.start : finding.end]).text)
    return match[1] if match else None


def _shortest_list(words: set[str]) -> set[str]:
    """An entry in small letters covers its capitalised forms."""
    return {word for word in words if word == word.lower() or word.lower() not in words}
