"""How a request to forget names several topics at once."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_TOPICS = 6

_AND = re.compile(
    r"(?:の(?:こと|事|話|件)|(?<=[^ぁ-ゖ])|(?<=さん|くん)|(?<=ちゃん))"
    r"(?:とか|と(?![のはもい])|[やも](?![ぁ-ゖ]))、?"
    r"|、(?:それと|それから|あと)?、?|,? and "
)
_ONE_EVENT = re.compile("[っしい]た|んだ|[すいあ]る|[一-鿿][うくる]|一緒")  # 娘と行った旅行


class TopicPair(NamedTuple):
    """A text, cut at what may be "and"."""

    first: str
    second: str
    certain: bool  # the joint cannot be the first letter of the second


def listed(text: str) -> list[list[str]]:
    """Return each topic of 「金庫と犬」 as its readings, likeliest first. One topic is no list.

    「娘と息子の名前」 is about two names, but 「金庫と犬の名前」 about one.
    """
    parts = list(filter(None, _AND.split(text)))[:MAX_TOPICS]
    if len(parts) < 2 or _ONE_EVENT.search(parts[-1]):
        return []
    shared = "".join(parts[-1].partition("の")[1:])
    return [[part + shared, part] if shared and "の" not in part else [part] for part in parts]


def possible_pairs(text: str) -> Iterator[TopicPair]:
    """Yield each way to read it as two topics. Between names in kana, と may belong to either."""
    for joint in list(re.finditer("(?<=..)[とや](?=..)", text))[:MAX_TOPICS]:
        if not _ONE_EVENT.search(text, joint.end()):
            second = text[joint.end() :]
            yield TopicPair(text[: joint.start()], second, not "ぁ" <= second[0] <= "ゖ")
