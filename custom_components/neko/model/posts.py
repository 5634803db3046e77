"""Writes for the public. Unless the owner opts in, the model knows nothing of the household."""

from collections.abc import Sequence
from dataclasses import dataclass

from homeassistant.util import dt as dt_util

from ..language.ja import prompts
from ..language.ja.text.folding import spell
from .prompt import plain
from .writer import Writer

MAX_POST_TOKENS = 96


@dataclass(frozen=True, slots=True)
class PostWriter:
    """Every method raises `ServerError`."""

    writer: Writer
    character: str
    personal: bool

    async def async_for_request(self, request: str, draft: str) -> str:
        """Return the draft if it was dictated; else write afresh, from the request alone."""
        if self.personal or spell(draft).letters in spell(request).letters:
            return draft
        return await self._async_write(prompts.post_on_request(request))

    async def async_musing(self, earlier: Sequence[str], surroundings: str) -> str:
        """Return a post on the cat's own account, unlike its `earlier` posts."""
        known = surroundings if self.personal else ""
        return await self._async_write(prompts.post_unasked(dt_util.now().month, earlier, known))

    async def _async_write(self, task: str) -> str:
        rules = prompts.post_rules(personal=self.personal)
        text = plain(f"{self.character}\n{task}\n{rules}")
        return await self.writer.async_words(text, MAX_POST_TOKENS)
