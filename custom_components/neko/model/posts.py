"""Writes for the public. Unless the owner opts in, the model knows nothing of the household."""

import random
from collections.abc import Sequence

from homeassistant.config_entries import ConfigEntry
from homeassistant.util import dt as dt_util

from ..const import CONF_PERSONAL_POSTS
from ..language.ja.text.folding import spell
from .prompt import plain
from .writer import Writer

MAX_POST_TOKENS = 96
_TOPICS = (
    *("季節", "昼寝", "毛づくろい", "好きな食べ物", "高い所", "箱", "日なた"),
    *("ことわざ", "文学", "鳥", "時間", "機械", "哲学", "夢", "しっぽ"),
)
_RULES = "80字以内の本文だけを書く。ハッシュタグは付けない。"
_DISCREET = "家の様子や、住人がいるかどうかには触れない。"


class PostWriter:
    """Every method raises `ServerError`."""

    def __init__(self, entry: ConfigEntry, writer: Writer, character: str) -> None:
        self._writer = writer
        self._character = character
        self.personal: bool = entry.options.get(CONF_PERSONAL_POSTS, False)

    async def async_for_request(self, request: str, draft: str) -> str:
        """Return the draft if it was dictated; else write afresh, from the request alone."""
        if self.personal or spell(draft).letters in spell(request).letters:
            return draft
        return await self._async_write(f"頼まれたSNSの投稿を書く。頼み: {request}")

    async def async_musing(self, earlier: Sequence[str], surroundings: str) -> str:
        """Return a post on the cat's own account, unlike its `earlier` posts."""
        task = f"今は{dt_util.now().month}月。「{random.choice(_TOPICS)}」についてSNSに投稿する。"
        if self.personal:
            task += f"\n家の様子:\n{surroundings}"
        if earlier:
            task += f"\n前の投稿と違うことを書く: {' / '.join(earlier)}"
        return await self._async_write(task)

    async def _async_write(self, task: str) -> str:
        rules = _RULES if self.personal else _RULES + _DISCREET
        return await self._writer.async_words(
            plain(f"{self._character}\n{task}\n{rules}"), MAX_POST_TOKENS
        )
