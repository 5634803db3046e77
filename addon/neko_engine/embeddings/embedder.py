"""What every embedding model has in common."""

import asyncio
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from ..background_service import BackgroundService
from ..status import ApiError, State, Status

LOAD_WAIT_S = 30
TIMEOUT_S = 100

Vectors = NDArray[np.float32]


class Purpose(StrEnum):
    """A question and its answer are embedded differently."""

    QUERY = "query"
    DOCUMENT = "document"


class Embedder(BackgroundService):
    """A model that is neither downloaded nor loaded until it is first asked."""

    status = Status(State.IDLE)

    def __init__(self, name: str, *recipe: object) -> None:
        """The recipe is whatever else decides the vectors."""
        self.name = name
        self.identity = repr((name, *recipe))
        self._needed = asyncio.Event()
        self._settled = asyncio.Event()

    async def run(self) -> None:
        """Wait to be needed."""
        await self._needed.wait()
        self.report(Status(State.STARTING))
        await self._serve()

    def report(self, status: Status) -> None:
        """Take a new status. Requests wait for a model that is loading, not for a download."""
        super().report(status)
        if status.state is State.STARTING:
            self._settled.clear()
        else:
            self._settled.set()

    async def embed(self, texts: Sequence[str], purpose: Purpose) -> Vectors:
        """Return a vector of length 1 for each text."""
        self._needed.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._settled.wait(), LOAD_WAIT_S)
        self.status.require_ready("The embedding model")
        try:
            async with asyncio.timeout(TIMEOUT_S):
                vectors = np.array(await self._embed(texts, purpose), np.float32)
            lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
            if len(vectors) != len(texts) or not (np.isfinite(lengths).all() and lengths.all()):
                raise ValueError(lengths)
        except TimeoutError as err:
            raise ApiError(504, "upstream_timeout", "The embedding model took too long") from err
        except (ValueError, LookupError, TypeError) as err:
            raise ApiError(502, "upstream_error", "The embedding model gave no vectors") from err
        vectors /= lengths
        return vectors

    @abstractmethod
    async def _serve(self) -> None:
        """Load the model, and keep it ready."""

    @abstractmethod
    async def _embed(self, texts: Sequence[str], purpose: Purpose) -> list[list[float]]:
        """Return vectors of any length."""
