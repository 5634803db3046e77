"""The owner's recordings: a folder of sound files, and a `transcripts.tsv` of what each says."""

import codecs
import csv
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from .. import audio
from ..stt import scoring
from ..stt.speech_to_text import MAX_SECONDS

LIST = "transcripts.tsv"
_TEXT = re.compile(r"([^【】]+)(?:【([^【】]+)】)?")


class RecordingsError(Exception):
    """The folder holds a mistake; the message says where."""


@dataclass(frozen=True)
class Recording:
    """Speech, and what it says."""

    wav: bytes
    seconds: float
    text: str
    reading: str | None = None

    @classmethod
    def decode(cls, file: bytes, text: str, reading: str | None = None) -> "Recording":
        """Convert a sound file beforehand, so that its format plays no part in the timing."""
        samples = audio.decode(file, audio.HEARING_RATE, MAX_SECONDS)
        wav = audio.to_wav(samples, audio.HEARING_RATE)
        return cls(wav, len(samples) / audio.HEARING_RATE, text, reading)


def load(folder: Path) -> list[Recording]:
    """Return every recording that the folder lists."""
    file = folder / LIST
    rows = [(number, _cells(line)) for number, line in enumerate(_read(file).splitlines(), 1)]
    rows = [(number, cells) for number, cells in rows if any(cells)]
    header = [name.lower() for name in rows[0][1]] if rows else []
    if not {"file", "text"} <= set(header):
        raise RecordingsError(f"{file} must start with the columns file and text, split by a tab")
    if len(rows) == 1:
        raise RecordingsError(f"{file} lists no recordings")
    recordings = []
    for number, cells in rows[1:]:
        row = dict(zip(header, cells, strict=False))
        try:
            recordings.append(_recording(folder, row.get("file", ""), row.get("text", "")))
        except RecordingsError as err:
            raise RecordingsError(f"{file}, line {number}: {err}") from err
    return recordings


def _read(file: Path) -> str:
    """Notepad and Excel save as UTF-8 with a mark, as UTF-16, or as Shift JIS."""
    try:
        data = file.read_bytes()
    except OSError as err:
        raise RecordingsError(f"{file} cannot be read: {err.strerror}") from err
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_wide else ("utf-8-sig", "cp932"):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text and len(max(text.split("\n"), key=len)) < csv.field_size_limit():
            return text
    raise RecordingsError(f"{file} must be text saved as UTF-8, UTF-16 or Shift JIS")


def _cells(line: str) -> list[str]:
    """Line by line, so that a stray quotation mark cannot swallow the rows after it."""
    return [cell.strip() for cell in next(csv.reader([line], "excel-tab"), [])]


def _recording(folder: Path, name: str, text: str) -> Recording:
    if not name or not text:
        raise RecordingsError("expected a file and its text, split by a tab")
    if not (match := _TEXT.fullmatch(unicodedata.normalize("NFC", text))):
        raise RecordingsError("a reading is of the whole text, and comes last: 冷房【れいぼう】")
    said, reading = match.groups()
    if not scoring.phonemes(reading or said):
        raise RecordingsError("its text has nothing to pronounce")
    try:
        recording = Recording.decode(_find(folder, name).read_bytes(), said, reading)
    except OSError as err:
        raise RecordingsError(f"{name} cannot be read: {err.strerror}") from err
    except audio.AudioError as err:
        raise RecordingsError(f"{name}: {err}") from err
    if not recording.seconds:
        raise RecordingsError(f"{name} holds no sound")
    return recording


def _find(folder: Path, name: str) -> Path:
    """Allow for Windows's backslashes, and for the split kana of a file named on a Mac."""
    path = name.replace("\\", "/")
    spellings = (folder / unicodedata.normalize(form, path) for form in ("NFC", "NFD"))
    return next((file for file in spellings if file.exists()), folder / path)
