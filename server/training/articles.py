"""Lists the words whose first sound their spelling does not give away.

python -m training.articles CMUDICT

CMUDICT is cmudict.dict from the CMU Pronouncing Dictionary.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from corrigo.english.articles import by_spelling, is_in_doubt
from corrigo.english.table import write_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cmudict", type=Path)
    articles = defaultdict(set)
    for line in parser.parse_args().cmudict.read_text("utf-8").splitlines():
        entry, first_sound, *_ = line.split()
        word = entry.partition("(")[0]  # "herb(2)" is a second pronunciation.
        if word.isalpha():
            # Only vowels carry a stress mark.
            articles[word].add("an" if first_sound[-1].isdigit() else "a")
    rows = {
        word: "both" if len(found) > 1 else min(found)
        for word, found in articles.items()
        if found != {by_spelling(word)} or is_in_doubt(word)
    }
    write_table("articles", rows)


if __name__ == "__main__":
    main()
