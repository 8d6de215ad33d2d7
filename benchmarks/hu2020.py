"""Both experiments of Hu et al. (2020), "Misspelling Correction with Pre-trained Contextual Language Model".

    python -m benchmarks.hu2020 FCE.jsonl PROSE_FOLDER [--checkpoints FOLDER] [--limit N]

The misspelling's position is given. Experiment 1 takes, of BERT's best N words, the nearest by edit distance.
Experiment 2 takes, of a corpus's words within distance 2, BERT's best. The paper's corpus is Brown, which is
not free for all uses; the same number of the commonest words of the prose stand in for it.
`benchmarks.spelling` scores Corrigo's ranker on the same cases.
"""

import argparse
import lzma
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein
from transformers import AutoModelForMaskedLM, AutoTokenizer

from benchmarks.corpus import Case, read_cases

MODEL = "google-bert/bert-large-cased"
REVISION = "06fa25dc1b6e034e91607fd67c247051ccaeff65"
_BROWN_WORDS = 49_815
_BATCH = 16
_TOP = (10, 50, 100, 200, 300, 400, 500)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="lines of {text, start, end, correction}")
    parser.add_argument("prose", type=Path, help="a folder of .txt.xz files")
    parser.add_argument("--checkpoints", type=Path, help="keep BERT's output here, so that a run can resume")
    parser.add_argument("--limit", type=int, help="use only the first N cases")
    args = parser.parse_args()
    cases = read_cases(args.corpus)[: args.limit]
    cases.sort(key=lambda case: len(case["text"]))
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    pieces = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    corpus_words = _commonest_words(args.prose)
    # The corpus is in lower case, as the paper's count of Brown's words is.
    allowed = {index: piece for index, piece in enumerate(pieces) if piece.lower() in corpus_words}

    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as temporary:
        folder = (args.checkpoints or Path(temporary)) / f"{args.corpus.stem}-{len(cases)}"
        for case, logits in zip(cases, _masked_logits(cases, tokenizer, folder), strict=True):
            typed, wanted = case["text"][case["start"] : case["end"]], case["correction"]
            best = [pieces[index] for index in np.argsort(-logits)[: _TOP[-1]]]
            for top in _TOP:
                nearest = min(best[:top], key=lambda word: DamerauLevenshtein.distance(typed, word))
                counts[f"experiment 1, N = {top}, right first"] += nearest == wanted
                counts[f"experiment 1, N = {top}, right among N"] += wanted in best[:top]
            near = process.extract(
                typed, allowed, scorer=DamerauLevenshtein.distance, score_cutoff=2, limit=None
            )
            ranked = sorted((logits[index], word) for word, distance, index in near if distance)
            counts["experiment 2, right first"] += bool(ranked) and ranked[-1][1] == wanted
            counts["label within distance 2"] += DamerauLevenshtein.distance(typed, wanted) <= 2
            counts["label in the corpus"] += wanted.lower() in corpus_words
    print(f"{len(cases)} cases. The paper has 73.25 for experiment 1 at N = 500, and 71.86 for 2.")
    for name, count in counts.items():
        print(f"{name:45}{100 * count / len(cases):6.2f}")


def _commonest_words(prose: Path) -> set[str]:
    counts: Counter[str] = Counter()
    for path in sorted(prose.glob("*.txt.xz")):
        counts.update(re.findall(r"[a-z]+", lzma.decompress(path.read_bytes()).decode().lower()))
    return {word for word, _ in counts.most_common(_BROWN_WORDS)}


def _masked_logits(cases: Sequence[Case], tokenizer: Any, folder: Path) -> Iterator[NDArray[Any]]:
    """One pass a case, which serves both experiments."""
    folder.mkdir(parents=True, exist_ok=True)
    model = AutoModelForMaskedLM.from_pretrained(MODEL, revision=REVISION)
    for first in range(0, len(cases), _BATCH):
        path = folder / f"{first}.npy"
        if not path.exists():
            batch = cases[first : first + _BATCH]
            texts = [c["text"][: c["start"]] + tokenizer.mask_token + c["text"][c["end"] :] for c in batch]
            inputs = tokenizer(texts, padding=True, return_tensors="pt")
            with torch.inference_mode():
                states = model.bert(**inputs).last_hidden_state[inputs.input_ids == tokenizer.mask_token_id]
                np.save(folder / "unfinished.npy", model.cls(states).numpy())
            (folder / "unfinished.npy").replace(path)
        yield from np.load(path)


if __name__ == "__main__":
    main()
