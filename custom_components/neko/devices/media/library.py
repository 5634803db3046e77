"""Asks a player what it has, through its search and its browse tree."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from homeassistant.components.media_player import DOMAIN, BrowseMedia
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from ..plans import ServiceStep

ASK_TIMEOUT_S = 10
MAX_FOLDERS = 10  # that are opened for one request
MAX_ITEMS = 500  # that are read of one answer


@dataclass(frozen=True, slots=True)
class Library:
    """One player's, as whoever asks may see it."""

    hass: HomeAssistant
    entity_id: str
    context: Context

    async def async_search(self, query: str) -> list[BrowseMedia]:
        """Return what its search finds, best first."""
        async with asyncio.timeout(ASK_TIMEOUT_S):
            found = await self._async_ask("search_media", search_query=query)
        return list(found.result)[:MAX_ITEMS]

    async def async_browse(self, opens: Callable[[BrowseMedia], bool]) -> list[BrowseMedia]:
        """Return what is at the top of its tree, and in those folders that `opens` accepts."""
        async with asyncio.timeout(ASK_TIMEOUT_S):
            items = await self._async_open()
            opened = 0
            for item in items:  # grows as folders are opened
                if item.can_expand and not item.can_play and opened < MAX_FOLDERS and opens(item):
                    opened += 1
                    items += await self._async_open(
                        media_content_type=item.media_content_type,
                        media_content_id=item.media_content_id,
                    )
        return [each for each in items if each.can_play or not each.can_expand]

    async def _async_open(self, **folder: str) -> list[BrowseMedia]:
        try:
            listing = await self._async_ask("browse_media", **folder)
        except HomeAssistantError:  # many a player raises for an empty folder
            if not folder:
                raise
            return []
        return list(listing.children or ())[:MAX_ITEMS]

    async def _async_ask(self, service: str, **data: str) -> Any:
        answers = await self.hass.services.async_call(
            DOMAIN,
            service,
            {ATTR_ENTITY_ID: self.entity_id, **data},
            blocking=True,
            context=self.context,
            return_response=True,
        )
        return (answers or {})[self.entity_id]


def play_media(content_type: str, content_id: str) -> ServiceStep:
    """Return the service that starts something."""
    data = {"media_content_type": content_type, "media_content_id": content_id}
    return ServiceStep("play_media", data)
