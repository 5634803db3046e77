"""What `scripts/train` does."""

import argparse
import csv
import sys
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from devkit.toolchain import ROOT

from .leanings import LABELS, Example, fitted_to, read_examples
from .replies import read_sentences
from .report import table

sys.path.append(str(ROOT))

from custom_components.neko.language import leanings
from custom_components.neko.language.home_words import HomeWords, plain
from custom_components.neko.language.leanings import BIAS, SCALE, Leaning
from custom_components.neko.model.writer import sentences_of
from custom_components.neko.types.catalog import Catalog

FREEDOM = 10  # scikit-learn's C
LEAST_SEEN = 2  # sentences with a feature
LEAST_WEIGHT = 3  # in the file's units
HELD_OUT_EVERY = 5

type Labelled = list[tuple[set[str], bool]]
type Weights = dict[Leaning, dict[str, int]]

_WORDS = HomeWords(Catalog((), ()))


async def async_main(options: argparse.Namespace) -> int:
    """Write the weights, or report on some that were fitted to a part of the sentences."""
    examples = read_examples()
    if options.check:
        kept = [each for at, each in enumerate(examples) if at % HELD_OUT_EVERY]
        leanings.weights().update(_fit_all(kept))
        _report(examples[::HELD_OUT_EVERY])
    else:
        _write(_fit_all(examples))
    return 0


def _features(text: str) -> set[str]:
    return leanings.features(text, _WORDS.find(plain(text)))


def _so_far(reply: str) -> Iterator[set[str]]:
    """A reply is judged as it is written."""
    sentences = sentences_of(reply)
    return (_features("".join(sentences[: at + 1])) for at in range(len(sentences)))


def _fit_all(examples: Sequence[Example]) -> Weights:
    labelled: dict[Leaning, Labelled] = {each: [] for each in Leaning}
    for example in examples:
        found = _features(example.said)
        for leaning, truth in zip(Leaning, LABELS[example.label], strict=False):
            if truth is not None:
                labelled[leaning].append((found, truth))
    replies = [(e.reply, not e.harmless) for e in read_sentences()]
    replies += [each for e in examples for each in ((e.false, True), (e.fine, False)) if each[0]]
    for reply, false in replies:
        parts = [_features(reply)] if false else _so_far(reply)
        labelled[Leaning.CLAIM] += [(each, false) for each in parts]
    return {leaning: _fit(each) for leaning, each in labelled.items()}


def _fit(labelled: Labelled) -> dict[str, int]:
    """A feature that is lopsided by itself is let weigh more (Wang and Manning, 2012)."""
    columns, truths = DictVectorizer(), np.array([truth for _, truth in labelled])
    rows = columns.fit_transform([dict.fromkeys(each, len(each) ** -0.5) for each, _ in labelled])
    yes, no = (np.ravel((rows[each] > 0).sum(axis=0)) + 1 for each in (truths, ~truths))
    scale = np.abs(np.log(yes / yes.sum() / (no / no.sum()))) ** 0.5 * (yes + no - 2 >= LEAST_SEEN)
    fitted = LogisticRegression(C=FREEDOM, max_iter=1000).fit(rows.multiply(scale).tocsr(), truths)
    rounded = (round(SCALE * each) for each in fitted.coef_[0] * scale)
    found = zip(columns.feature_names_, rounded, strict=True)
    kept = {feature: weight for feature, weight in found if abs(weight) >= LEAST_WEIGHT}
    return kept | {BIAS: round(SCALE * fitted.intercept_[0])}


def _write(weights: Weights) -> None:
    with leanings.WEIGHTS.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow([fitted_to()])
        for feature in sorted({each for column in weights.values() for each in column}):
            row = [feature, *(weights[each].get(feature, "") for each in Leaning)]
            while row[-1] == "":
                row.pop()
            writer.writerow(row)


def _report(examples: Sequence[Example]) -> None:
    def said(leaning: Leaning, example: Example) -> float:
        return leanings.weigh(leaning, _features(example.said))

    def exchange(example: Example, reply: str) -> float:
        claims = (leanings.weigh(Leaning.CLAIM, each) for each in _so_far(reply))
        return max(claims, default=0) + said(Leaning.HOME, example)

    scores: dict[Leaning, list[tuple[float, bool]]] = {each: [] for each in Leaning}
    for example in examples:
        for leaning, truth in zip(Leaning, LABELS[example.label], strict=False):
            if truth is not None:
                scores[leaning].append((said(leaning, example), truth))
    scores[Leaning.CLAIM] = [
        (exchange(each, reply), false)
        for each in examples
        for reply, false in ((each.false, True), (each.fine, False))
        if reply
    ]
    thresholds = (-1, 0, 0.5, 1, 1.5, 2, 3)
    table(
        "The share that is over each threshold, of sentences that were left out",
        ["Leaning", "Sentences", *map(str, thresholds)],
        [
            [
                leaning,
                f"{len(some)} that {'are' if wanted else 'are not'}",
                *map(_over(some), thresholds),
            ]
            for leaning, scored in scores.items()
            for wanted in (True, False)
            for some in [[score for score, truth in scored if truth is wanted]]
        ],
    )


def _over(scores: Sequence[float]) -> Callable[[float], str]:
    return lambda threshold: f"{sum(each > threshold for each in scores) / len(scores):.1%}"
