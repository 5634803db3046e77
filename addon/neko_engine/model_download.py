"""Model downloads from Hugging Face, or from the mirror in HF_ENDPOINT.

Not through huggingface_hub, which starts a file afresh in each process and cannot be cancelled.
"""

import asyncio
import hashlib
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

import aiohttp
from tqdm import tqdm

from .status import State, Status, UnavailableError, describe

FIRST_RETRY_S = 1
LAST_RETRY_S = 300
_TIMEOUT = aiohttp.ClientTimeout(connect=15, sock_read=60)
_TRANSIENT_STATUSES = (408, 429)
_DIGEST = re.compile(r"\b([0-9a-f]{64}|[0-9a-f]{40})\b")
_SHA256_DIGITS = 64
_REVISION_FOLDER = re.compile(r"(main|[0-9a-f]{40})(\.partial)?")


@dataclass(frozen=True)
class HubModel:
    """Files of a repository. Each pattern must match at least one."""

    repository: str
    revision: str
    patterns: tuple[str, ...]

    def folder(self, models_dir: Path) -> Path:
        """Return where it is kept. The folder exists only once the download is complete."""
        return models_dir / self.repository / self.revision

    def is_stored(self, models_dir: Path) -> bool:
        """Whether its folder has these files, and not only others of the same revision."""
        return all(any(self.folder(models_dir).glob(pattern)) for pattern in self.patterns)


@dataclass(frozen=True)
class _File:
    url: str
    path: Path
    size: int
    digest: str
    """A large file's SHA-256, or git's id for a small one."""

    @property
    def stored(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def matches(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size != self.size:
            return False
        large = len(self.digest) == _SHA256_DIGITS
        start = hashlib.sha256() if large else hashlib.sha1(b"blob %d\0" % self.size)
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, lambda: start).hexdigest() == self.digest


class _TransientError(Exception):
    """Another attempt may go better."""


async def fetch(model: HubModel, models_dir: Path, report: Callable[[Status], None]) -> Path:
    """Return the model's folder. The hub is asked only until that is complete.

    Other revisions give it the files that have not changed, and are then deleted.

    Raises:
        UnavailableError: The hub refuses, or the files cannot be stored.
    """
    folder = model.folder(models_dir)
    download = _Download(model, folder.with_name(f"{folder.name}.partial"), report)
    delay = FIRST_RETRY_S
    while not model.is_stored(models_dir):
        before = download.furthest
        try:
            await download.attempt()
            await asyncio.to_thread(_replace_revisions, download.folder, folder)
        except (aiohttp.ClientError, TimeoutError, _TransientError) as err:
            reason = f"{model.repository} is not arriving, and will be tried again: {describe(err)}"
            if download.furthest > before:
                delay = FIRST_RETRY_S
                report(Status(State.DOWNLOADING, reason, download.percent))
            else:
                # Missing, so that a home with no network falls back on what it has.
                report(Status(State.MISSING, reason))
            await asyncio.sleep(delay)
            delay = min(2 * delay, LAST_RETRY_S)
        except OSError as err:
            raise UnavailableError(f"{model.repository} cannot be stored: {err}") from err
    return folder


class _Download:
    """A folder being filled. Each attempt goes on from the bytes that are already there."""

    def __init__(self, model: HubModel, folder: Path, report: Callable[[Status], None]) -> None:
        self.folder = folder
        self.percent = 0
        self.furthest = 0
        self._model = model
        self._report = report
        self._endpoint = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")

    async def attempt(self) -> None:
        headers = {"Accept-Encoding": "identity"}
        if token := os.environ.get("HF_TOKEN"):
            headers["Authorization"] = f"Bearer {token.strip()}"
        async with aiohttp.ClientSession(
            headers=headers, timeout=_TIMEOUT, trust_env=True, raise_for_status=self._check
        ) as session:
            files = [await self._look_up(session, name) for name in await self._names(session)]
            self.folder.mkdir(parents=True, exist_ok=True)
            for unwanted in set(self.folder.iterdir()) - {file.path for file in files}:
                unwanted.unlink()  # begun under other settings
            for file in files:
                await asyncio.to_thread(_reuse, file)
            total = sum(file.size for file in files)
            with tqdm(
                desc=self._model.repository,
                total=total,
                initial=sum(file.stored for file in files),
                unit="B",
                unit_scale=True,
                disable=None,
            ) as bar:

                def show() -> None:
                    stored = sum(file.stored for file in files)
                    bar.update(stored - bar.n)
                    self.furthest = max(self.furthest, stored)
                    self.percent = min(100, 100 * stored // max(total, 1))
                    self._report(Status(State.DOWNLOADING, percent=self.percent))

                for file in files:
                    await _receive(session, file, show)
        for file in files:
            await asyncio.to_thread(_verify, file)

    async def _check(self, response: aiohttp.ClientResponse) -> None:
        if response.ok:
            return
        answer = f"{response.status} {response.headers.get('X-Error-Message', response.reason)}"
        if response.status >= 500 or response.status in _TRANSIENT_STATUSES:
            raise _TransientError(f"the hub answered {answer}")
        raise UnavailableError(f"the hub refused {self._model.repository}: {answer}")

    async def _names(self, session: aiohttp.ClientSession) -> list[str]:
        model = self._model
        url = f"{self._endpoint}/api/models/{model.repository}/revision/{model.revision}"
        async with session.get(url) as response:
            try:
                names = [str(file["rfilename"]) for file in (await response.json())["siblings"]]
            except (ValueError, LookupError, TypeError) as err:
                raise _TransientError("the hub's answer is not a list of files") from err
        wanted = []
        for pattern in model.patterns:
            matches = [name for name in names if "/" not in name and fnmatch(name, pattern)]
            if not matches:
                raise UnavailableError(f"{model.repository} has no file {pattern}")
            wanted += matches
        return wanted

    async def _look_up(self, session: aiohttp.ClientSession, name: str) -> _File:
        url = f"{self._endpoint}/{self._model.repository}/resolve/{self._model.revision}/{name}"
        # A large file is described by the redirect to its storage, a small one by itself.
        async with session.head(url) as response:
            size, tag = (response.headers.get(f"X-Linked-{key}") for key in ("Size", "Etag"))
        if size is None:
            async with session.head(url, allow_redirects=True) as response:
                size, tag = (response.headers.get(key) for key in ("Content-Length", "Etag"))
        if not (size and size.isdecimal()):
            raise _TransientError(f"the hub gives no size for {name}")
        if not (digest := _DIGEST.search(tag or "")):
            raise UnavailableError(f"the hub gives no checksum for {name}")
        return _File(url, self.folder / name, int(size), digest[0])


def _other_revisions(partial: Path) -> list[Path]:
    found = partial.parent.iterdir()
    return [each for each in found if each != partial and _REVISION_FOLDER.fullmatch(each.name)]


def _reuse(file: _File) -> None:
    if file.stored:
        return
    for revision in _other_revisions(file.path.parent):
        if file.matches(earlier := revision / file.path.name):
            with suppress(OSError):  # a file system without links: it is downloaded instead
                file.path.unlink(missing_ok=True)
                file.path.hardlink_to(earlier)
            return


def _replace_revisions(partial: Path, folder: Path) -> None:
    for revision in _other_revisions(partial):
        shutil.rmtree(revision, ignore_errors=True)
    partial.rename(folder)


async def _receive(session: aiohttp.ClientSession, file: _File, show: Callable[[], None]) -> None:
    file.path.touch()
    if file.stored >= file.size:
        return
    async with session.get(file.url, headers={"Range": f"bytes={file.stored}-"}) as response:
        with file.path.open("ab" if response.status == 206 else "wb") as stream:

            def store(chunk: bytes) -> None:
                stream.write(chunk)
                stream.flush()  # progress is read from the file's size

            async for chunk in response.content.iter_any():
                # A write to an SD card can stall for seconds.
                await asyncio.to_thread(store, chunk)
                show()
                if stream.tell() > file.size:
                    break


def _verify(file: _File) -> None:
    with file.path.open("rb") as stream:
        os.fsync(stream.fileno())
    if not file.matches(file.path):
        file.path.unlink()
        raise _TransientError(f"{file.path.name} arrived damaged")
