"""The commands' options."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from corrigo.cli.reports import REPORTS
from corrigo.cli.terminal import printable
from corrigo.formats import FORMATS
from corrigo.settings import DIALECTS, SENSITIVITIES


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="corrigo",
        description="A spelling and grammar checker that runs on your own machine.",
        epilog="Exit status: 0 clean, 1 findings, 2 error.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")

    check = command("check", "report the errors in files, folders or standard input")
    _add_input_options(check)
    check.add_argument("--output", choices=REPORTS, default="text", help="the kind of report (default: text)")

    fix = command("fix", "apply the fixes that are nearly certain")
    _add_input_options(fix)
    fix.add_argument("--diff", action="store_true", help="print the changes as a patch and write nothing")
    fix.add_argument("-i", "--interactive", action="store_true", help="ask about each of the other findings")

    accept = command("accept", "add all unknown words to the project's dictionary")
    _add_input_options(accept)
    accept.add_argument("--user", action="store_true", help="add them to your own dictionary instead")
    accept.add_argument("--dry-run", action="store_true", help="list the words and write nothing")

    rules = command("rules", "list the rules, or explain some")
    rules.add_argument("names", nargs="*", metavar="NAME", help="a rule id or a category")
    return parser.parse_args(arguments)


def _add_input_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    add("--dialect", choices=DIALECTS, help="the kind of English, whatever the configuration says")
    add("--sensitivity", choices=SENSITIVITIES, help="how sure a finding must be")
    add(
        "--format", choices=FORMATS, metavar="FORMAT", help=f"read every file as one of: {', '.join(FORMATS)}"
    )
    add(
        "--stdin-filename",
        metavar="NAME",
        help="the name that gives standard input its format and configuration",
    )
    add("--skip-unknown", action="store_true", help="skip named files of unknown format, as in a folder")
    add("--no-cache", action="store_true", help="neither read nor keep the results of unchanged files")
    add("--model-dir", type=Path, metavar="FOLDER", help="a local model (default: $CORRIGO_MODEL_DIR)")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # A file whose name starts with a hyphen is quoted in the message.
        super().error(printable(message))


class _Version(argparse.Action):
    """Looking the version up takes too long to do on every start."""

    def __call__(self, parser: argparse.ArgumentParser, *_arguments: object, **_options: object) -> None:
        from importlib.metadata import version

        print(f"corrigo {version('corrigo')}")
        parser.exit()
