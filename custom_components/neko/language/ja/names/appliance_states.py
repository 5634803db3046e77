"""The words in which appliances say whether they are at work."""

import re

from ..text.folding import fold
from ..text.patterns import any_word

_AT_REST = re.compile(
    any_word(
        "終了 完了 停止 待機 終わ おわ 切 保温",
        "off stop stopped idle finish finished end ended done complete completed ready standby "
        "inactive none docked returning initial not_running closed keeping",
    )
)
_UNDECIDED = re.compile(any_word("一時停止 予約 えらー", "pause paused error delayed reserved"))


def is_at_work(state: str) -> bool | None:
    """Return whether a state means that, or `None` for a pause or a fault."""
    folded = fold(state)
    if re.fullmatch(r"[0-9.]+", folded):  # the minutes that are left
        return bool(folded.strip("0."))
    return None if _UNDECIDED.search(folded) else not _AT_REST.search(folded)


def is_adjective(state: str) -> bool:
    """Return whether a sensor's text is such as 少ない, which takes no copula."""
    return state.endswith(("多い", "ない", "高い", "低い", "強い", "弱い", "良い", "よい", "悪い"))
