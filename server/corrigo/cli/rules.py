"""`corrigo rules`"""

from argparse import Namespace
from pathlib import Path

from corrigo.checker import Checker
from corrigo.cli.terminal import Exit, complain, printable_line
from corrigo.config import Resolver
from corrigo.config.options import unknown
from corrigo.finding import Category


def run(options: Namespace) -> Exit:
    checker = Checker()
    configuration = Resolver(checker).resolve(Path.cwd())
    rules = sorted(checker.rules(configuration.settings), key=lambda rule: (rule.category, rule.id))
    known = {*Category, *(rule.id for rule in rules)}
    problems = [*configuration.problems]
    problems += [
        f"{name}: {unknown('rule or category', name, known)}" for name in options.names if name not in known
    ]
    width = max((len(rule.id) for rule in rules), default=0)
    for rule in rules:
        state = "on" if configuration.settings.allows(rule.id, rule.category) else "off"
        if not options.names:
            print(printable_line(f"{rule.id:{width}}  {rule.category:11}  {state:3}  {rule.description}"))
        elif rule.id in options.names or rule.category in options.names:
            heading = f"{rule.id} ({rule.category}, {state})"
            lines = [heading, f"  {rule.description}", f"  Wrong: {rule.wrong}", f"  Right: {rule.right}", ""]
            print(*map(printable_line, lines), sep="\n")
    for problem in problems:
        complain(problem)
    return Exit.ERROR if problems else Exit.CLEAN
