"""Our own llama-server: its files, its flags and its restarts."""

from pathlib import Path
from typing import Any

import aiohttp

from .. import llama_server, machine, model_download
from ..settings import ChatSettings
from ..status import State, Status, UnavailableError
from . import gemma_files
from .server import ChatServer, Connection, Lane

CONTEXT_TOKENS = 12_288
FLAGS = (
    # Each slot has a cache of its own.
    *("--parallel", str(len(Lane)), "--no-kv-unified"),
    *("--ctx-size", str(CONTEXT_TOKENS * len(Lane))),
    # Any prefix can be reused, even beyond Gemma's 512-token window.
    *("--swa-full", "--ctx-checkpoints", "0"),
    # The default allows 8 GiB, which is all that a Pi has.
    *("--cache-ram", "0"),
    # A hang-up and the other slots are served only between batches, and a Pi reads slowly.
    *("--batch-size", "64", "--ubatch-size", "64"),
    # Bounds the time to read a picture.
    *("--image-max-tokens", "140"),
    # Tool calls, and no thinking before an answer.
    *("--jinja", "--reasoning", "off"),
    # Gemma 4's recommended sampling, which has no min-p.
    *("--temp", "1.0", "--top-p", "0.95", "--top-k", "64", "--min-p", "0"),
)
SMALL_BOARD_WRITING_THREADS = 3
# A variable, since an older llama-server would refuse the flag.
TIGHT_MEMORY_VARIABLES = {"LLAMA_ARG_LAZY_MODE": "on"}


class LocalChat(ChatServer):
    """Keeps a llama-server running."""

    backend = "llama-server"

    def __init__(self, settings: ChatSettings, models_dir: Path, listens: bool) -> None:
        super().__init__()
        self._listens = listens
        self._settings = settings
        self._models_dir = models_dir

    async def run(self) -> None:
        """Find the program and the model, then serve for ever."""
        host, template = machine.detect(), self._settings.chat_template
        try:
            program = llama_server.find_program()
            source: str | Path | None = self._settings.model
            if not source:
                weights = gemma_files.weights(host, self._listens)
                source = await model_download.fetch(weights, self._models_dir, self.report)
                template = template or await gemma_files.fetch_template(self._models_dir)
            model, projector = _find_files(Path(source))
        except UnavailableError as err:
            self.report(Status(State.MISSING, str(err)))
            return
        arguments = ["--model", str(model), "--alias", model.stem, *FLAGS]
        if host.is_small_board:
            writing = min(host.cores, SMALL_BOARD_WRITING_THREADS)
            arguments += ["--threads", str(writing), "--threads-batch", str(host.cores)]
        if projector := self._settings.mmproj or projector:
            arguments += ["--mmproj", str(projector)]
        if template:
            arguments += ["--chat-template-file", str(template)]

        def connect(session: aiohttp.ClientSession, properties: dict[str, Any]) -> None:
            self.connect(Connection(session, llama_server.URL, (model.stem,), properties))

        arguments += self._settings.arguments
        variables = TIGHT_MEMORY_VARIABLES if host.is_tight else None
        await llama_server.keep_running(self, program, arguments, connect, variables)

    def adapt(self, request: dict[str, Any], lane: Lane) -> dict[str, Any]:
        """Pin the request to its lane's slot."""
        return request | {"id_slot": lane}


def _find_files(source: Path) -> tuple[Path, Path | None]:
    """Return a model, and the projector for sound and pictures if its folder has one."""
    if not source.is_dir():
        return source, None
    files = sorted(source.glob("*.gguf"))
    projectors = [file for file in files if "mmproj" in file.name.lower()]
    models = [file for file in files if file not in projectors]
    if len(models) != 1:
        raise UnavailableError(f"chat.model: expected one model in {source}, found {len(models)}")
    return models[0], next(iter(projectors), None)
