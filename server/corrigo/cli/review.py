"""The questions of `corrigo fix --interactive`. They go to standard error, out of a patch's way."""

import sys
from dataclasses import replace
from pathlib import Path

from corrigo.cli.accept import unknown_word
from corrigo.cli.excerpt import describe, show_fix
from corrigo.cli.source import Source
from corrigo.cli.survey import Survey
from corrigo.cli.terminal import note, printable
from corrigo.errors import InputError
from corrigo.finding import Finding

_FIXES_SHOWN = 5


class Review:
    def __init__(self, survey: Survey) -> None:
        self.over = False  # The user has quit.
        self._resolver = survey.resolver
        self._added: set[tuple[Path | None, str | None]] = set()

    def ask(
        self, source: Source, findings: list[Finding], may_write: bool
    ) -> tuple[list[Finding], list[Finding]]:
        """The findings to apply, each with the chosen fix first, and those that were skipped."""
        approved, skipped = [], []
        for finding in findings:
            word = unknown_word(source, finding) if may_write else None
            entry = (source.target.configuration.root, word)
            if entry in self._added:
                continue
            if not self.over and (fix := self._choose(source, finding, word)) is not None:
                approved.append(replace(finding, replacements=(fix,)))
            elif entry not in self._added:
                skipped.append(finding)
        return approved, skipped

    def _choose(self, source: Source, finding: Finding, word: str | None) -> str | None:
        fixes = {str(number): fix for number, fix in enumerate(finding.replacements[:_FIXES_SHOWN], 1)}
        print(f"\n{describe(source, finding, sys.stderr)}", file=sys.stderr)
        for number, fix in fixes.items():
            print(f"  {number}  {printable(show_fix(fix))}", file=sys.stderr)
        menu = ["a number"] * bool(fixes) + ["Enter to skip", "(e)dit"] + ["(a)dd the word"] * bool(word)
        while True:
            match self._answer(f"{', '.join(menu)}, (q)uit: ").strip().lower():
                case "":
                    return None
                case number if number in fixes:
                    return fixes[number]
                case "e":
                    return self._answer("Replace with (Enter to skip): ") or None
                case "a" if word and self._add(source, word):
                    return None
                case "q":
                    self.over = True
                    return None

    def _add(self, source: Source, word: str) -> bool:
        try:
            dictionary = self._resolver.add_words([word], "project", source.target.path, workspace=Path.cwd())
        except InputError as error:
            note(str(error))
            return False
        self._added.add((source.target.configuration.root, word))
        note(f"Added to {dictionary}.")
        return True

    def _answer(self, question: str) -> str:
        print(question, end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline()
        self.over = not line
        return line.decode(errors="replace").rstrip("\r\n")
