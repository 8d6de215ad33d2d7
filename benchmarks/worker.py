"""A Python library in a process of its own. Each line in is [texts, format], and each line out a count."""

import json
import os
import sys

from corrigo import Checker


def main(library: str) -> None:
    # Harper's own code prints notes to the standard output.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    if library == "harper":
        from benchmarks.peers import harper

        peer = harper()
    else:
        checker = Checker()
    for texts, format in map(json.loads, sys.stdin):
        found = map(peer, texts) if library == "harper" else checker.check_all(texts, format=format)
        print(sum(map(len, found)), file=answers, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
