"""A folder of sounds in Home Assistant's cache, which no backup holds."""

import errno
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from shutil import disk_usage, rmtree
from threading import Lock

from homeassistant.core import HomeAssistant

from ...const import DOMAIN
from ...server.wav import Sound

MAX_BYTES = 64 * 1024 * 1024
LEFT_FREE_BYTES = 256 * 1024 * 1024  # the recorder and the memory need a disk's last room more

# A write goes on in its thread after its task is cancelled, and must not outlast an erasure.
_WRITING = Lock()


class SoundFiles:
    """Only names and sizes are held in memory. One task at a time may change the folder."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._run = hass.async_add_executor_job
        self._folder = Path(hass.config.cache_path(DOMAIN, "replies"))
        self.sizes: dict[str, int] = {}  # by name

    async def async_load(self) -> None:
        """Find what is there."""
        self.sizes = await self._run(self._list)

    async def async_read(self, name: str) -> Sound | None:
        """Return a sound, if it is there and whole."""
        if name not in self.sizes:
            return None
        if (sound := await self._run(self._read, name)) is None:
            self.sizes.pop(name, None)
        return sound

    async def async_write(self, name: str, sound: Sound) -> None:
        """Add a sound. Raises `OSError`."""
        self.sizes[name] = await self._run(self._write, name, sound)

    async def async_keep_only(self, names: Sequence[str]) -> None:
        """Delete all others, and the last of these if they are too many bytes."""
        self.sizes = await self._run(self._keep_only, names)

    async def async_erase(self) -> None:
        """Delete the folder."""
        self.sizes = {}
        await self._run(self._erase)

    def _list(self) -> dict[str, int]:
        sizes = {}
        for path in self._folder.glob("*.wav"):
            with suppress(OSError):
                sizes[path.stem] = path.stat().st_size
        return sizes

    def _read(self, name: str) -> Sound | None:
        with suppress(OSError, ValueError):
            data = self._path(name).read_bytes()
            # A power cut may leave a file shorter than its header says.
            if (sound := Sound.from_wav(data)).to_wav() == data:
                return sound
        self._delete(name)
        return None

    def _write(self, name: str, sound: Sound) -> int:
        with _WRITING:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            if disk_usage(self._folder).free < LEFT_FREE_BYTES:
                raise OSError(errno.ENOSPC, "The disk is nearly full")
            try:
                return self._path(name).write_bytes(sound.to_wav())
            except OSError:
                self._delete(name)
                raise

    def _erase(self) -> None:
        with _WRITING, suppress(OSError):
            rmtree(self._folder, ignore_errors=True)
            self._folder.parent.rmdir()

    def _keep_only(self, names: Sequence[str]) -> dict[str, int]:
        sizes, kept, total = self._list(), {}, 0
        for name in filter(sizes.__contains__, names):
            if (total := total + sizes[name]) <= MAX_BYTES:
                kept[name] = sizes[name]
        for name in sizes.keys() - kept.keys():
            self._delete(name)
        return kept

    def _delete(self, name: str) -> None:
        with suppress(OSError):
            self._path(name).unlink()

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.wav"
