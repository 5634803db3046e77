"""Search by meaning: the embedding model and the index together."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from ..settings import GEMINI, EmbeddingSettings
from ..status import ApiError, State, Status
from .embedder import Embedder, Purpose
from .gemini import GeminiEmbedder
from .index import Index
from .local import LocalEmbedder

_LOGGER = logging.getLogger(__name__)
_T = TypeVar("_T")
_OFF = Status(State.MISSING, "embeddings.enabled is false")


class SemanticSearch:
    """Listing and deleting need no model, so forgetting works while it is missing."""

    def __init__(self, settings: EmbeddingSettings, models_dir: Path) -> None:
        self._model: Embedder | None = None
        if settings.enabled and settings.model == GEMINI:
            self._model = GeminiEmbedder(settings)
        elif settings.enabled:
            self._model = LocalEmbedder(settings, models_dir)
        file = (settings.index_dir or models_dir) / "neko-vectors.db"
        self._index = Index(file, self._model.identity if self._model else "")
        # One queue, so that a listing sees every write that was asked for before it.
        self._thread = ThreadPoolExecutor(1, "index")

    @property
    def model(self) -> Embedder:
        """Return the model, or refuse the request."""
        if self._model is None:
            raise ApiError(503, _OFF.state, f"Embeddings are off: {_OFF.reason}")
        return self._model

    async def run(self) -> None:
        """Serve the model. Without one, delete the index, which nothing would prune any more."""
        if self._model:
            await self._model.run()
            return
        try:
            await self._call(self._index.discard)
        except OSError as err:
            _LOGGER.warning("The index cannot be deleted: %s", err)

    def health(self) -> dict[str, Any]:
        """Add the instance, by which a client knows that vectors may be gone."""
        health = self._model.health() if self._model else {"backend": "none", **asdict(_OFF)}
        return health | {"instance": self._index.instance}

    async def keys(self) -> list[str]:
        """Return every key."""
        return await self._call(self._index.keys)

    async def add(self, texts: Mapping[str, str]) -> None:
        """Embed texts, and keep each vector under its key."""
        vectors = await self.model.embed(list(texts.values()), Purpose.DOCUMENT)
        await self._call(lambda: self._index.add(list(texts), vectors))

    async def delete(self, keys: Sequence[str]) -> int:
        """Delete vectors, and return how many there were."""
        return await self._call(lambda: self._index.delete(keys))

    async def search(self, query: str, limit: int, among: Sequence[str]) -> dict[str, float]:
        """Return the scores of the nearest keys, and of the nearest `among` these."""
        (vector,) = await self.model.embed([query], Purpose.QUERY)
        return await self._call(lambda: self._index.search(vector, limit, among))

    async def _call(self, job: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)
