"""The error by sound on people's recordings, with and without each speed-up."""

import asyncio
import csv
import json
import random
from collections.abc import AsyncGenerator, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from homeassistant.core import HomeAssistant

from custom_components.neko.language.ja.reflex.completeness import Completeness
from custom_components.neko.satellite.end_of_speech import (
    GUESS_AFTER,
    Transcript,
    UtteranceListener,
)
from custom_components.neko.server.wav import Format, Sound
from demo import programs
from demo.microphone import BLOCK_BYTES, read_recording
from devkit import models, toolchain
from devkit.ports import free_port

from .bench_report import section
from .bench_setup import PUBLIC
from .report import percentile

FOLDER = PUBLIC / "voices"
LIST = "transcripts.tsv"
LONGEST_WORD = 8  # characters
# faster-whisper takes as long over a word as over a sentence.
BASELINE_WORDS_EVERY = 2
SECOND = bytes(32_000)  # of silence
RESAMPLINGS = 2000

BASELINE = "faster-whisper's `transcribe`, 30 s window"
WHOLE = "the engine, whole recording"
CUT = "the engine, cut at the early guess"
SPEED_UPS = {"short window": (BASELINE, WHOLE), "early cut": (WHOLE, CUT), "both": (BASELINE, CUT)}

type Row = Mapping[str, str]


class Heard(NamedTuple):
    """One transcript's score, as `devkit/transcribe.py` gives it."""

    errors: int
    phonemes: int
    seconds: float


type Scores = Mapping[str, Heard]  # by file


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return the errors of each way to listen, and what each speed-up changes."""
    if not (rows := await asyncio.to_thread(_listed)):
        return f"People's voices were skipped: there is no {FOLDER / LIST}."
    words = [row for row in rows if len(row["text"].partition("【")[0]) <= LONGEST_WORD]
    sentences = [row for row in rows if row not in words]
    recorded = {
        row["file"]: await asyncio.to_thread(read_recording, FOLDER / row["file"]) for row in rows
    }
    # With the pause that ends a turn, since many are trimmed to their last sound.
    whole = {name: pcm + SECOND for name, pcm in recorded.items()}
    cut = {name: await _async_cut(pcm) for name, pcm in recorded.items()}

    async def listen(way: str, source: str, chosen: list[Row], sounds: dict[str, bytes]) -> Scores:
        toolchain.say(f"{len(chosen)} recordings: {way} ...")
        return await asyncio.to_thread(_transcribe, folder, source, chosen, sounds)

    weights, port = str(await asyncio.to_thread(models.whisper)), free_port()
    some = sentences + words[::BASELINE_WORDS_EVERY]
    scores = {BASELINE: await listen(BASELINE, weights, some, whole)}
    async with programs.engine(folder, port, {"enabled": False}):
        for way, sounds in ((WHOLE, whole), (CUT, cut)):
            scores[way] = await listen(way, f"http://127.0.0.1:{port}", rows, sounds)
    kinds = {"words": words, "sentences": sentences}
    files = {kind: [row["file"] for row in of] for kind, of in kinds.items() if of}
    shortened = sum(len(cut[name]) < len(pcm) for name, pcm in recorded.items())
    return _report(scores, files) + (
        f"The cut is made by Neko's own listener, {GUESS_AFTER * 10} ms after the last sound that "
        f"it notices. It falls inside {shortened} of the {len(rows)} recordings. "
        f"faster-whisper hears one word in {BASELINE_WORDS_EVERY}, so compare by the second table."
    )


def _listed() -> list[Row]:
    if not (FOLDER / LIST).exists():
        return []
    return list(csv.DictReader((FOLDER / LIST).read_text("utf-8").splitlines(), delimiter="\t"))


async def _async_cut(pcm: bytes) -> bytes:
    """Return the sound that Neko's own listener would have recognised, from an open microphone."""
    # The listener learns the room's level before anybody speaks.
    stream = SECOND + pcm + 4 * SECOND
    guesses = [stream]

    async def microphone() -> AsyncGenerator[bytes]:
        for at in range(0, len(stream), BLOCK_BYTES):
            yield stream[at : at + BLOCK_BYTES]

    async def recognise(sound: Sound) -> Transcript:
        guesses.append(sound.pcm)
        return Transcript("…", Completeness.UNFINISHED)  # so that a reader's pause is not the end

    await UtteranceListener(recognise, None).async_listen(microphone())
    return guesses[-1][len(SECOND) :]


def _transcribe(folder: Path, source: str, rows: list[Row], sounds: dict[str, bytes]) -> Scores:
    """Hand the sounds over in the form that `neko-engine check` reads."""
    for number, row in enumerate(rows):
        (folder / f"{number}.wav").write_bytes(Sound(Format(16000), sounds[row["file"]]).to_wav())
    lines = (f"{number}.wav\t{row['text']}\n" for number, row in enumerate(rows))
    (folder / LIST).write_text(f"file\ttext\n{''.join(lines)}", "utf-8")
    printed = toolchain.call(toolchain.engine(), toolchain.HERE / "transcribe.py", source, folder)
    scores = json.loads(printed.splitlines()[-1])
    return {row["file"]: Heard(**each) for row, each in zip(rows, scores, strict=True)}


def _report(scores: Mapping[str, Scores], kinds: Mapping[str, Sequence[str]]) -> str:
    errors, changes = [], []
    for kind, files in kinds.items():
        for way, score in scores.items():
            heard = [score[file] for file in files if file in score]
            exact = f"{sum(not each.errors for each in heard)} of {len(heard)}"
            seconds = f"{median(each.seconds for each in heard):.2f} s"
            errors.append([kind, way, f"{_rate(heard):.1%}", exact, seconds])
        for name, (slow, fast) in SPEED_UPS.items():
            pairs = [(scores[slow][f], scores[fast][f]) for f in files if f in scores[slow]]
            changes.append([kind, name, len(pairs), *_compare(pairs)])
    return section(
        "Error by sound on people's voices: Whisper small, no hint",
        ["Speech", "Heard by", "Phonemes wrong", "Exact", "Median time"],
        errors,
    ) + section(
        "What each speed-up changes, on the same recordings",
        [
            *("Speech", "Speed-up", "Recordings", "Without", "With", "Better", "Worse"),
            *("95% interval of the change", "Verdict"),
        ],
        changes,
    )


def _rate(heard: Sequence[Heard]) -> float:
    return sum(each.errors for each in heard) / sum(each.phonemes for each in heard)


def _compare(pairs: Sequence[tuple[Heard, Heard]]) -> list[object]:
    """The interval is a paired bootstrap's, since one recording can move so small a set."""

    def change(sample: Sequence[tuple[Heard, Heard]]) -> float:
        return _rate([fast for _, fast in sample]) - _rate([slow for slow, _ in sample])

    draw = random.Random(0).choices
    resampled = [change(draw(pairs, k=len(pairs))) for _ in range(RESAMPLINGS)]
    low, high = percentile(resampled, 2.5), percentile(resampled, 97.5)
    worse = "**worse**" if low > 0 else "worse, within chance"
    return [
        *(f"{_rate(side):.1%}" for side in zip(*pairs, strict=True)),
        sum(fast.errors < slow.errors for slow, fast in pairs),
        sum(fast.errors > slow.errors for slow, fast in pairs),
        f"{low * 100:+.1f} to {high * 100:+.1f} points",
        worse if change(pairs) > 0 else "no worse",
    ]
