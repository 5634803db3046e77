"""A model of sherpa-onnx in a process of its own.

The library ends its process when it dislikes a file, and cannot be interrupted.
"""

import asyncio
import json
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import PIPE
from typing import Any

import numpy as np

from .. import audio
from ..child_process import spawn
from ..status import UnavailableError

_LOGGER = logging.getLogger(__name__)

LOAD_TIMEOUT_S = 120
DECODE_TIMEOUT_S = 60
_WORKER = Path(__file__).with_name("sherpa_worker.py")


@asynccontextmanager
async def launch(constructor: str, options: dict[str, Any]) -> AsyncIterator["SherpaProcess"]:
    """Yield a loaded model. The constructor is one of `sherpa_onnx.OfflineRecognizer`'s."""
    command = (sys.executable, "-P", str(_WORKER), constructor, json.dumps(options, default=str))
    async with spawn(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as child:
        process = SherpaProcess(child)
        await process.load()
        yield process


class SherpaProcess:
    """A worker that has been started."""

    def __init__(self, child: asyncio.subprocess.Process) -> None:
        self._child = child
        self._output = ""
        self._turn = asyncio.Lock()
        self.exit = asyncio.create_task(self._read_until_exit())

    async def load(self) -> None:
        """Wait for a first answer, which also warms the model."""
        if await self._ask(np.zeros(audio.HEARING_RATE, np.int16), "", LOAD_TIMEOUT_S) is None:
            await asyncio.wait([self.exit], timeout=LOAD_TIMEOUT_S)
            last_line = self._output.strip().rpartition("\n")[2][-300:]
            raise UnavailableError(f"sherpa-onnx exited with {self._child.returncode}: {last_line}")

    async def decode(self, samples: audio.Samples, hotwords: str) -> str | None:
        """Return the model's text, or `None` if the process is lost."""
        # An abandoned answer must still be read, or the next request would get it.
        return await asyncio.shield(self._ask(samples, hotwords, DECODE_TIMEOUT_S))

    async def _ask(self, samples: audio.Samples, hotwords: str, timeout_s: float) -> str | None:
        requests, answers = self._child.stdin, self._child.stdout
        assert requests
        assert answers
        header = {"bytes": samples.nbytes, "rate": audio.HEARING_RATE, "hotwords": hotwords}
        async with self._turn:
            with suppress(TimeoutError, ConnectionError):
                async with asyncio.timeout(timeout_s):
                    requests.write(f"{json.dumps(header)}\n".encode() + samples.tobytes())
                    line = await answers.readline()
                return str(json.loads(line)) if line else None
            with suppress(ProcessLookupError):
                self._child.kill()
            return None

    async def _read_until_exit(self) -> int:
        assert self._child.stderr
        while chunk := await self._child.stderr.read(4096):
            text = chunk.decode(errors="replace")
            _LOGGER.debug("%s", text.rstrip())
            self._output = (self._output + text)[-4096:]
        return await self._child.wait()
