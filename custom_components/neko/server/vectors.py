"""A client of the engine's vector index."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import batched
from typing import Any

from .client import ModelServer
from .errors import translate_errors

TIMEOUT_S = 120
MAX_AMONG = 10_000
MAX_DELETED = 100_000


class VectorIndex:
    """Vectors by key. The engine keeps no text. Every method raises `ServerError`."""

    def __init__(self, server: ModelServer) -> None:
        self._server = server

    async def async_keys(self) -> set[str]:
        """Return every key that it holds."""
        with translate_errors():
            return set((await self._server.async_get("/v1/index"))["keys"])

    async def async_add(self, texts: Mapping[str, str]) -> None:
        """Embed up to 100 texts, and keep each vector under its key."""
        await self._async_post("add", texts=texts)

    async def async_delete(self, keys: Iterable[str]) -> None:
        """Delete vectors."""
        for batch in batched(keys, MAX_DELETED, strict=False):
            await self._async_post("delete", keys=batch)

    async def async_search(
        self, query: str, limit: int, among: Sequence[str] = ()
    ) -> dict[str, float]:
        """Return the scores of the nearest keys, and of the nearest `among` these."""
        reply = await self._async_post("search", query=query, limit=limit, among=among)
        with translate_errors():
            return {str(key): float(score) for key, score in reply["matches"].items()}

    async def _async_post(self, action: str, **body: Any) -> Any:
        return await self._server.async_post(f"/v1/index/{action}", body, TIMEOUT_S)
