"""Embeddings from a llama-server of their own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import aiohttp

from .. import llama_server, model_download
from ..settings import EmbeddingSettings
from ..status import ApiError, State, Status, UnavailableError, describe
from .embedder import Embedder, Purpose

MODELS = {
    "embeddinggemma-300m": model_download.HubModel(
        "ggml-org/embeddinggemma-300M-qat-q4_0-GGUF",
        "8dd0ca2a66a8f14470acb0e2a71f801afbc5fb73",
        ("embeddinggemma-300M-qat-Q4_0.gguf",),
    ),
    "embeddinggemma-2": model_download.HubModel(
        "ggml-org/embeddinggemma-2-GGUF",
        "bfcd298762cc34d0357ece5ebdd31791a3a374d8",
        ("embeddinggemma-2-Q8_0.gguf",),
    ),
}
# What each family was trained to see before a query and before a document.
PREFIXES = {
    "embeddinggemma": ("task: search result | query: ", "title: none | text: "),
    "ruri-v3": ("検索クエリ: ", "検索文書: "),
    "e5-": ("query: ", "passage: "),
}
MAX_TOKENS = 500
FLAGS = (
    # The other cores are left to the chat model, and nothing is worth caching.
    *("--embeddings", "--parallel", "1", "--threads", "1", "--cache-ram", "0"),
    # A text must fit in one batch.
    *("--ctx-size", "512", "--batch-size", "512", "--ubatch-size", "512"),
)


class LocalEmbedder(Embedder):
    """Keeps a second llama-server running."""

    backend = "llama-server"
    _session: aiohttp.ClientSession

    def __init__(self, settings: EmbeddingSettings, models_dir: Path) -> None:
        self._source = source = settings.model
        self._models_dir = models_dir
        name, size = (
            (source, 0) if isinstance(source, str) else (source.stem, source.stat().st_size)
        )
        usual = next((pair for key, pair in PREFIXES.items() if key in name.lower()), ("", ""))
        self._prefixes = {
            Purpose.QUERY: settings.query_prefix or usual[0],
            Purpose.DOCUMENT: settings.document_prefix or usual[1],
        }
        super().__init__(name, size, self._prefixes[Purpose.DOCUMENT])

    async def _serve(self) -> None:
        try:
            program = llama_server.find_program()
            if isinstance(model := self._source, str):
                folder = await model_download.fetch(MODELS[model], self._models_dir, self.report)
                model = folder / MODELS[model].patterns[0]
        except UnavailableError as err:
            self.report(Status(State.MISSING, str(err)))
            return
        await llama_server.keep_running(
            self, program, ["--model", str(model), *FLAGS], self._connect
        )

    def _connect(self, session: aiohttp.ClientSession, _properties: dict[str, Any]) -> None:
        self._session = session
        self.report(Status(State.READY))

    async def _embed(self, texts: Sequence[str], purpose: Purpose) -> list[list[float]]:
        vectors = []
        # One at a time, so that a query never waits for a whole batch of documents.
        for text in texts:
            content = self._prefixes[purpose] + text
            tokens = (await self._post("/tokenize", content=content, add_special=True))["tokens"]
            if len(tokens) > MAX_TOKENS:  # llama-server would refuse it; the last token ends it
                tokens[MAX_TOKENS - 1 : -1] = []
            reply = await self._post("/v1/embeddings", input=[tokens])
            vectors.append(reply["data"][0]["embedding"])
        return vectors

    async def _post(self, path: str, **body: Any) -> Any:
        self.status.require_ready("The embedding model")
        try:
            async with self._session.post(llama_server.URL + path, json=body) as response:
                response.raise_for_status()
                return await response.json()
        except aiohttp.ClientError as err:
            message = f"The embedding model failed: {describe(err)}"
            raise ApiError(502, "upstream_error", message) from err
