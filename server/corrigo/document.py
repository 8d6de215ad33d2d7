"""One source, read into sentences, and the way back from their findings to the source."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from corrigo import formats
from corrigo.english.language import Analysis, English
from corrigo.errors import InputError
from corrigo.finding import Finding
from corrigo.normalise import normalise
from corrigo.prose import Block
from corrigo.sentence import Paragraph, Sentence
from corrigo.settings import Settings

MAX_CHARACTERS = 5_000_000


class Document:
    def __init__(self, source: str, format: str, language: English) -> None:
        if len(source) > MAX_CHARACTERS:
            raise InputError(f"the text has {len(source):,} characters and the limit is {MAX_CHARACTERS:,}")
        self._source, self._language = source, language
        self._blocks = formats.read(source, format)
        self._parsed = [_parse(block.text, block.fragment) for block in self._blocks]

    def sentences_nearest(self, offset: int) -> list[Sentence]:
        """Each distinct sentence, those of the blocks nearest to `offset` first."""
        distances = [max(b.runs[0].start - offset, offset - b.runs[-1].end) for b in self._blocks]
        order = sorted(range(len(distances)), key=distances.__getitem__)
        return list(dict.fromkeys(s for index in order for s in self._parsed[index][1].sentences))

    def findings(self, analyses: Mapping[Sentence, Analysis], settings: Settings) -> list[Finding]:
        judged = self._language.judge([paragraph for _, paragraph in self._parsed], analyses, settings)
        prefers_curly = self._source.count("’") > self._source.count("'")
        located = (
            block.to_source(normal.to_source(finding, block.text), self._source)
            for block, (normal, _), findings in zip(self._blocks, self._parsed, judged, strict=True)
            for finding in findings
        )
        return [self._with_writers_apostrophe(finding, prefers_curly) for finding in _disjoint(located)]

    def _with_writers_apostrophe(self, finding: Finding, prefers_curly: bool) -> Finding:
        old = self._source[finding.start : finding.end]
        if "'" in old or not (prefers_curly or "’" in old):
            return finding
        return replace(finding, replacements=tuple(fix.replace("'", "’") for fix in finding.replacements))


@lru_cache(4096)
def _parse(text: str, fragment: bool) -> tuple[Block, Paragraph]:
    normal = normalise(text)
    return normal, English.split(normal.text, fragment)


def _disjoint(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Blocks can nest, as a footnote does, so findings of different blocks can overlap."""
    end = 0
    for finding in sorted(findings, key=lambda finding: finding.start):
        if finding.start >= end:
            end = finding.end
            yield finding
