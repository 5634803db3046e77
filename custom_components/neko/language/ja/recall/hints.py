"""Finds the stored statement that a model's own answer rests on."""

import re
import unicodedata
from collections.abc import Sequence

_KANA = "[ぁ-ゖー]"
# A name in hiragana shows only by its place: たまである, 名前はたまだ.
_KANA_NAME = re.compile(rf"(?:^|[はが、「])({_KANA}{{2,6}}?)(?:」|である|です|だ|じゃ|と[い言])")
_WORD = re.compile(r"[一-鿿々]+|[ァ-ヺー]{2,}|[0-9]+|[a-z]{3,}")
_EMPTY = {"the", "your", "you", "and", "that", "was", "are", "has", "have", "not", "for", "それ"}


def meant_by(answer: str, question: str, statements: Sequence[str]) -> str | None:
    """Return the first of those that hold most of what the answer adds to the question."""
    asked, answer = _plain(question), _plain(answer)
    words = {*_WORD.findall(answer), *_KANA_NAME.findall(answer)} - _EMPTY
    new, old = [e for e in words if e not in asked], set(_WORD.findall(asked)) - _EMPTY

    def weight(statement: str) -> tuple[int, int]:
        text = _plain(statement)
        whole = set(_WORD.findall(text))

        def holds(word: str) -> bool:
            # The 3 of 13 and the 日 of 誕生日 are no evidence.
            return word in whole or (len(word) > 1 and not word.isascii() and word in text)

        return sum(len(each) for each in new if holds(each)), sum(map(holds, old))

    weights = {each: weight(each) for each in statements}
    # One kanji or digit in common is chance, unless the statement is on the subject too.
    fitting = [e for e, (added, asked_of) in weights.items() if added > 1 or (added and asked_of)]
    return max(fitting, key=lambda each: sum(weights[each]) + weights[each][1], default=None)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()
