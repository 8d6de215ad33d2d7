"""Fits the speller's four networks. Run `training.lexicon` and `training.spelling_tables` first.

python -m training.speller PROSE_FOLDER MISSPELLINGS.tsv [--cache FOLDER]

Misspellings planted in the prose are the positives, and the prose's own unknown and rare words the negatives.
"""

import argparse
import json
import pickle
import random
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np

from corrigo.english.lexicon import Lexicon, load_lexicon
from corrigo.english.sentences import as_sentence
from corrigo.english.spelling import context, evidence, screening
from corrigo.english.spelling.candidates import Candidate, Proposer
from corrigo.english.spelling.channel import Channel, count_edits
from corrigo.english.spelling.index import WordIndex
from corrigo.english.spelling.network import Networks
from corrigo.english.spelling.speller import NETWORKS, examine, is_hopeless, is_settled
from corrigo.english.table import look_up
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.store import ModelStore
from corrigo.sentence import Sentence
from training.fitting import Choice, fit
from training.planting import Example, Planter, read_prose, recased
from training.spelling_tables import Pairs, read_pairs, usual_fixes

_WORDS_PER_SOURCE = 45_000
_MISSPELT = 1 / 150  # Of all words: between edited prose and a learner's essay.
_SLIPS = 55_000
_REGULARISED = 250
_FOLDS = 5
_IN_CONTEXT = 6581  # Each takes the language model a pass or two.

T = TypeVar("T")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("prose", type=Path, help="a folder of .txt.xz files, a paragraph a line")
    parser.add_argument("misspellings", type=Path, help="lines of a misspelling, a tab and the word meant")
    parser.add_argument(
        "--cache", type=Path, help="keep the slow steps' results here; empty it after a change"
    )
    parser.add_argument("--in-context", type=int, default=_IN_CONTEXT, help="examples for the language model")
    args = parser.parse_args()
    lexicon, pairs = load_lexicon(), read_pairs(args.misspellings)
    proposer_for = _held_out_proposers(pairs, lexicon)
    examples = _kept(args.cache, "examples", lambda: _examples(args.prose, pairs, proposer_for("")))
    words = {example.site.word for example in examples}
    proposed = _kept(args.cache, "proposed", lambda: {w: proposer_for(w).propose(w) for w in words})
    examples = [example for example in examples if proposed[example.site.word]]

    wrong = [(proposed[example.site.word], example) for example in examples if example.meant]
    rank = fit("rank", [_choice([c.features for c in found], found, e) for found, e in wrong], 12)

    examined = {word: examine(word, found, proposer_for(word), rank) for word, found in proposed.items()}
    rows = [[*examined[example.site.word][1], *evidence.of_place(example.site)] for example in examples]
    detect = fit("detect", [_verdict(row, example) for row, example in zip(rows, examples, strict=True)], 16)

    still_open = [
        (example, odds)
        for example, odds in zip(examples, detect(rows), strict=True)
        if not is_hopeless(example.site, odds) and not is_settled(odds, examined[example.site.word][0])
    ][: args.in_context]

    def read_all() -> dict[screening.Site, context.Reading | None]:
        lm = MaskedLM(ModelStore())
        sites = (example.site for example, _ in still_open)
        return {s: context.read(s, examined[s.word][0], {}, lm, proposer_for(s.word), rank) for s in sites}

    readings = _kept(args.cache, "readings", read_all)
    read = [(e, odds, reading) for e, odds in still_open if (reading := readings.get(e.site))]
    choices = [
        _choice(evidence.of_fit(e.site, r.ranking, r.fits), r.ranking.candidates, e)
        for e, _, r in read
        if e.meant
    ]
    rank_in_context = fit("rank in context", choices, 6)
    verdicts = [_verdict(context.rerank(e.site, odds, r, rank_in_context)[1], e) for e, odds, r in read]
    networks = Networks(rank, detect, rank_in_context, fit("detect in context", verdicts, 6))
    NETWORKS.write_text(json.dumps([[np.round(part, 5).tolist() for part in net] for net in networks]) + "\n")


def _held_out_proposers(pairs: Pairs, lexicon: Lexicon) -> Callable[[str], Proposer]:
    """For each word, a proposer that knows no more of it than it would of a new writer's misspelling.

    The folds divide occurrences, not pairs, so a common misspelling is in every table and a rare one is not.
    """
    index, proposers = WordIndex(lexicon), []
    for fold in range(_FOLDS):
        rest = +Counter({pair: times - (_fold(pair[0]) == fold) for pair, times in pairs.items()})
        fixes = usual_fixes(rest, lexicon)
        proposers.append(Proposer(lexicon, index, Channel(count_edits(rest)), partial(_get, fixes)))
    return lambda word: proposers[_fold(word.lower())]


def _get(table: dict[str, str], word: str) -> str:
    return table.get(word, "")


def _fold(word: str) -> int:
    return zlib.crc32(word.encode()) % _FOLDS


def _examples(prose: Path, pairs: Pairs, proposer: Proposer) -> list[Example]:
    """Those that screening lets through, shuffled."""
    rng, lexicon = random.Random(0), proposer.lexicon
    sources = read_prose(prose, _WORDS_PER_SOURCE, rng)
    sentences = [sentence for source in sources for sentence in source]
    is_doubtful = partial(screening.is_doubtful, lexicon=lexicon, is_likely_slip=proposer.is_likely_slip)
    sites = partial(screening.sites, lexicon=lexicon, is_doubtful=cache(is_doubtful))

    planter = Planter(sentences, lexicon, rng)
    real = [planter.plant(*pair) for pair, times in pairs.items() for _ in range(min(times, 8))]
    regularised = islice(_regularised(planter, lexicon, rng), _REGULARISED)
    planted = [*real, *regularised, *_thinned(islice(planter.slips(), _SLIPS), lexicon, rng)]
    positives = [example for example in planted if example and example.site in sites(example.site.sentence)]
    misspelt = _MISSPELT * sum(sentence.text.count(" ") + 1 for sentence in sentences)
    scale = misspelt / sum(example.weight for example in positives)
    examples = [example._replace(weight=example.weight * scale) for example in positives]
    examples += [example for source in sources for example in _negatives(source, sites, rng)]
    rng.shuffle(examples)
    return examples


def _thinned(slips: Iterable[Example], lexicon: Lexicon, rng: random.Random) -> Iterator[Example]:
    """Keeps more of the rare and hard kinds, and weighs each so that the mix stays the same."""
    for example in slips:
        word = example.site.word
        thinning = 1 if lexicon.knows(word) else 3 if not word.islower() else 10
        if rng.randrange(thinning) == 0:
            yield example._replace(weight=thinning / 10)


def _regularised(planter: Planter, lexicon: Lexicon, rng: random.Random) -> Iterator[Example | None]:
    stems = [word for word in lexicon.words() if lexicon.zipf(word) > 4.3]
    wrong = [stem.removesuffix("e") + "ed" for stem in stems] + [f"{stem}s" for stem in stems]
    pairs = [(word, fixes.split(",")) for word in wrong if (fixes := look_up("regularised", word))]
    weights = [10 ** (lexicon.zipf(meant[0]) / 2) for _, meant in pairs]
    while True:
        [(word, meant)] = rng.choices(pairs, weights)
        yield planter.plant(word, rng.choice(meant))


def _negatives(
    source: Sequence[Sentence], sites: Callable[[Sentence], list[screening.Site]], rng: random.Random
) -> Iterator[Example]:
    """Recurrence is weighed later, so a writer's pet word counts only twice."""
    seen: Counter[str] = Counter()
    for sentence in source:
        text = recased(sentence.text, rng)
        for site in sites(sentence if text == sentence.text else as_sentence(text)):
            seen[site.word] += 1
            if seen[site.word] <= 2:
                yield Example(site, None)


def _choice(rows: Sequence[Sequence[float]], candidates: Sequence[Candidate], example: Example) -> Choice:
    same = {example.meant, *load_lexicon().entry(example.meant or "").regional}
    return Choice(rows, [candidate.text.lower() in same for candidate in candidates], example.weight)


def _verdict(row: Sequence[float], example: Example) -> Choice:
    return Choice([row], [example.meant is not None], example.weight)


def _kept(folder: Path | None, name: str, compute: Callable[[], T]) -> T:
    if folder is None:
        return compute()
    path = folder / f"{name}.pickle"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(compute()))
    result: T = pickle.loads(path.read_bytes())
    return result


if __name__ == "__main__":
    main()
