import random
import re

import pytest

from custom_components.neko.social.challenge import evaluate, ungarble

SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
WORDS = dict(enumerate(f"{SMALL} sixteen seventeen eighteen nineteen".split(), 1))
for tens, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2):  # noqa: SIM905
    WORDS |= {10 * tens + unit: f"{word} {WORDS.get(unit, '')}".strip() for unit in range(10)}
PROBLEMS = [
    "a lobster swims at {} meters per second and slows by {}, what is the new speed?",
    "the antenna of a hermit crab carries {} grams and is multiplied by {} at night",
    "there are {} shells shared equally between {} hungry octopuses, how many each?",
    "claw force is {} newtons for a while and often gains {} newtons of weight",
]


def garble(text, chance):
    """Mixed case, stray symbols, repeated letters and split words."""
    return "".join(
        "".join(chance.choice((char, char.upper())) for _ in range(1 + (chance.random() < 0.15)))
        + (chance.choice("^]/-[~.|{ ") if chance.random() < 0.2 else "")
        for char in text
    )


def test_the_numbers_survive_garbling():
    chance = random.Random(4)
    for _ in range(500):
        numbers = chance.sample(sorted(WORDS), 2)
        garbled = garble(chance.choice(PROBLEMS).format(*map(WORDS.get, numbers)), chance)
        assert list(map(int, re.findall(r"\d+", ungarble(garbled)))) == numbers, garbled


@pytest.mark.parametrize(
    ("garbled", "plain"),
    [
        ("FoR cE iS fOr Ty] UmM fIiV-e", "force is 45"),
        ("sIx TeEn aNd SiX tY aNd ThReE", "16 and 60 and 3"),
        ("oNe HuNdReD aNd TwEnTyFiVe + TwO tHoUsAnD sIx HuNdReD", "125 plus 2600"),
        ("tWo PoInT zErO fIvE * 100.5 / mEtErS.", "2.05 times 100.5 meters"),
        ("fOuRtY fI fE", "45"),
        ("", ""),
    ],
)
def test_ungarbling(garbled, plain):
    assert ungarble(garbled) == plain


@pytest.mark.parametrize(
    ("completion", "answer"),
    [
        ("20 - 3", "17.00"),
        ("3-20", "-17.00"),
        ("It is `20 / 3 = 7`.", "6.67"),
        ("２０×３", "60.00"),
        ("20 x 2.", "40.00"),
        ("20 + 3? No: 20 * 3", "60.00"),
        ("20 / 0", None),
        ("1 + 1", None),
        ("23", None),
        ("999999999 / 0.000001", None),
    ],
)
def test_code_does_the_arithmetic(completion, answer):
    assert evaluate(completion, "a speed of 20 and 3") == answer


def test_no_text_breaks_either_parser():
    chance = random.Random(5)
    pieces = [*"0129.+-*/ x٣²\n", "hundred ", "thousand ", "point ", "and ", "two ", "9" * 12]
    for _ in range(500):
        text = "".join(chance.choices(pieces, k=chance.randrange(40)))
        answer = evaluate(text, ungarble(text))
        assert answer is None or re.fullmatch(r"-?\d+\.\d\d", answer)
