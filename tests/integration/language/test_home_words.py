"""The pattern for a home's words finds what a flat list of them would."""

import random
import re

from custom_components.neko.language.home_words import one_of


def test_the_longest_word_that_fits_is_found():
    rng = random.Random(0)

    def word(most):
        return "".join(rng.choices("あい1.(", k=rng.randint(1, most)))

    for _ in range(200):
        words = {word(9) for _ in range(rng.randint(1, 30))}
        flat = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        text = "".join(rng.choice([*sorted(words), word(3)]) for _ in range(10))
        assert re.findall(f"({one_of(words)})(?!1)", text) == re.findall(f"({flat})(?!1)", text)
