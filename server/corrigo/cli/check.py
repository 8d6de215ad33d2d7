"""`corrigo check`"""

import sys
from argparse import Namespace
from collections.abc import Iterator

from corrigo.cli.reports import REPORTS
from corrigo.cli.source import Source
from corrigo.cli.survey import Survey
from corrigo.cli.terminal import Exit, counted, note
from corrigo.finding import Finding


def run(options: Namespace) -> Exit:
    survey = Survey(options)
    total = certain = 0

    def tallied() -> Iterator[tuple[Source, Finding]]:
        nonlocal total, certain
        for source, findings in survey.results():
            total += len(findings)
            certain += sum(finding.certain for finding in findings)
            yield from ((source, finding) for finding in findings)
            sys.stdout.flush()

    sys.stdout.writelines(REPORTS[options.output](tallied(), survey))
    # A script that checks one clean file expects silence.
    if options.output == "text" and (total or sys.stderr.isatty()):
        advice = f" `corrigo fix` would mend {certain:,}." if certain else ""
        note(f"{counted(total, 'finding')} {survey.extent()}.{advice}")
    return survey.status(total)
