"""Gives the same speech to each recogniser that the engine has, and prints a table."""

import logging
import statistics
from collections.abc import Sequence

from .. import audio
from ..bug_report import Finding
from ..self_description import Result
from ..stt import scoring, self_test
from .client import Client, FailedError
from .recordings import Recording

_LOGGER = logging.getLogger(__name__)

SENTENCES = (
    *self_test.SENTENCES,
    "今何時？",
    "暖房は消さないで",
    "台所の温度と湿度はどれくらい？",
    "扇風機を止めて、それから15分のタイマーをかけて",
)
# As a home would give it: more words than any one sentence has.
HINT = "リビング、寝室、台所、玄関、照明、エアコン、テレビ、カーテン、扇風機、暖房、冷房、湿度"
_ROW = "  {:<14}{:>14}{:>16}{:>14}{:>22}"
_HEADINGS = ("", "error by sound", "exact by sound", "median time", "per second of sound")


async def compare(client: Client, recordings: Sequence[Recording]) -> list[Result]:
    """Compare on the built-in sentences, and on the owner's recordings if there are any."""
    listed = (await client.request("GET", "/v1/audio/recognizers")).body["recognizers"]
    names = [each["name"] for each in listed if each["available"]]
    if absent := [each["name"] for each in listed if not each["available"]]:
        print(f"\nNot here, and so not compared: {', '.join(absent)}", flush=True)
    rows: list[Result] = []
    if not names:
        return rows
    try:
        await client.ready("tts")
        spoken = [Recording.decode((await client.say(text)).body, text) for text in SENTENCES]
    except (FailedError, audio.AudioError) as err:
        print(f"\nThe engine's voice cannot be used to compare: {err}", flush=True)
    else:
        title = f"{len(spoken)} commands in the engine's voice"
        rows += await _table(client, title, names, spoken, HINT)
    if recordings:
        rows += await _table(client, f"Your recordings ({len(recordings)})", names, recordings, "")
    return rows


async def _table(
    client: Client, title: str, names: list[str], recordings: Sequence[Recording], hint: str
) -> list[Result]:
    print(f"\n{title}, with {'a' if hint else 'no'} hint\n{_ROW.format(*_HEADINGS)}", flush=True)
    rows = []
    for name in names:
        try:
            figures = await _measure(client, name, recordings, hint)
            row = _ROW.format(name, *figures)
            detail: str = Finding(
                ", ".join(map(": ".join, zip(_HEADINGS[1:], figures, strict=True)))
            )
        except FailedError as err:
            detail = str(err)
            row = f"  {name:<14}{' '.join(str(err).split())}"
        print(row, flush=True)
        rows.append(Result(f"{name}, on {title.lower()}", "compared", detail))
    return rows


async def _measure(
    client: Client, name: str, recordings: Sequence[Recording], hint: str
) -> tuple[str, ...]:
    fields = {"recognizer": name, "prompt": hint}
    await client.transcribe(recordings[0].wav, **fields)  # which loads it, and is not timed
    answers = [await client.transcribe(each.wav, **fields) for each in recordings]
    total = scoring.Score()
    for recording, answer in zip(recordings, answers, strict=True):
        score = scoring.score(answer.body["text"], recording.text, recording.reading)
        if not score.exact:
            _LOGGER.debug("%s heard %r for %r", name, answer.body["text"], recording.text)
        total += score
    times = [answer.seconds for answer in answers]
    return (
        f"{total.error_rate:.1%}",
        f"{total.exact} of {len(recordings)}",
        f"{statistics.median(times):.2f} s",
        f"{sum(times) / sum(each.seconds for each in recordings):.2f} s",
    )
