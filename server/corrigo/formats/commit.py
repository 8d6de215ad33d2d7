"""A commit message, without git's comments, the diff below them, and trailers."""

import re

from corrigo.formats.builder import Builder, Reading, overwritten
from corrigo.formats.layout import CASUAL_MARKUP
from corrigo.formats.plain import read_lines

_DIFF = re.compile(r"^(?:. -{24} >8 -{24}$|diff --git |JJ: ignore-rest)", re.MULTILINE)
_COMMENT = re.compile(r"^(?:#|JJ:)(.*)", re.MULTILINE)
# Trailers, and the lines that git writes itself.
_GENERATED = re.compile(
    r"^(?:(?:[A-Z][a-z]*+(?:-\w++)++|Fixes|Closes|Resolves|Refs?|See|Link|Cc|Bug|Issue): .*+"
    r"(?:\n[ \t]++\S.*+)*+"
    r"|(?:Fixes|Closes|Resolves|Refs?) #\d++$|This reverts commit .*|\(cherry picked from .*"
    r"|Merge (?:branch|pull request|tag|remote-tracking) .*|Revert \".*)",
    re.MULTILINE,
)
# "fixup! ", "fix(parser)!: ", "net/http: " and "[tag] " come before the subject proper.
_SUBJECT = re.compile(r"\s*+(?:(?:[-*]|\w++!|[\w./*,-]++(?:\([^()\n]*+\))?!?:|\[[^\]\n]*+\]) ){0,3}(.*)")


def read(source: str) -> Reading:
    out = Builder(source, keeps_spaces=True, stops_optional=False)
    if diff := _DIFF.search(out.source):
        out.source = out.source[: diff.start()]
    comments = list(_COMMENT.finditer(out.source))
    for comment in comments:
        out.comment(*comment.span(), comment[1])
    out.source = overwritten(out.source, [comment.span() for comment in comments])
    out.source = overwritten(out.source, [match.span() for match in _GENERATED.finditer(out.source)])
    subject = _SUBJECT.match(out.source)
    assert subject  # Every part of the pattern is optional.
    out.begin(fragment=True)
    out.inline(CASUAL_MARKUP, *subject.span(1))
    read_lines(out, subject.end())
    return out.finish()
