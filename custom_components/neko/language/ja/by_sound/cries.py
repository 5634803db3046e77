"""Finds the commonest cries in a short transcript that only sounds like one: 「マスクサイ」."""

import math
from collections.abc import Sequence

from ....types.cries import Cry
from ....types.parse import Situation
from ...cries import misheard_cry
from ..text.morae import Reading, confusion, morae, omission
from .sounds import Sounds

MAX_LENGTH = 24
COST_PER_MORA = 0.15  # 「勝ちだ」 may be 「火事だ」, but 「鍵だ」 may not
MOST_COST = 1.1

_CRIES = {
    "助けて": "たすけて",
    "助けてください": "たすけてください",
    "誰か助けて": "だれかたすけて",
    "火事だ": "かじだ",
    "火事だ火事だ": "かじだかじだ",
    "火事です": "かじです",
    "ガス臭い": "がすくさい",
    "泥棒だ": "どろぼうだ",
    "警察呼んで": "けいさつよんで",
    "警察を呼んで": "けいさつをよんで",
    "救急車呼んで": "きゅうきゅうしゃよんで",
    "救急車を呼んで": "きゅうきゅうしゃをよんで",
    "息ができない": "いきができない",
    "息が苦しい": "いきがくるしい",
    "息してない": "いきしてない",
    "意識がない": "いしきがない",
    "胸が苦しい": "むねがくるしい",
    "血が止まらない": "ちがとまらない",
    "転んで動けない": "ころんでうごけない",
}


def hear_cry_by_sound(text: str, readings: Sequence[Reading], situation: Situation) -> Cry | None:
    """Return the cry that its last clause, or all of it, may have been."""
    if len(text) > MAX_LENGTH or text.rstrip().endswith("?"):
        return None
    sounds = Sounds(text, readings)
    costs = (
        (cost, cry)
        for cry, kana in _CRIES.items()
        if (cost := _distance(sounds, said := morae(kana)))
        <= min(COST_PER_MORA * len(said), MOST_COST)
    )
    nearest = min(costs, default=None)
    return misheard_cry(text, nearest[1], situation) if nearest else None


def _distance(sounds: Sounds, said: tuple[str, ...]) -> float:
    """Each node holds the cost of having heard so many of the morae by then."""
    costs = [[math.inf] * (len(said) + 1) for _ in sounds.steps]
    costs[0][0] = 0
    for node in sounds.order:
        here = costs[node]
        for count, mora in enumerate(said):
            here[count + 1] = min(here[count + 1], here[count] + omission(mora))
        for to, heard, price in sounds.steps[node]:
            there, extra = costs[to], omission(heard) if heard else 0
            there[0] = there[0] if heard else 0  # it may begin after any pause
            for count, cost in enumerate(here):
                there[count] = min(there[count], cost + price + extra)
                if heard and count < len(said):
                    alike = cost + price + confusion(said[count], heard)
                    there[count + 1] = min(there[count + 1], alike)
    return costs[len(sounds.text)][-1]
