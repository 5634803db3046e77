"""A check of each model. Each returns what it measured, or raises."""

import base64
import json
import re
from contextlib import suppress
from typing import Any
from uuid import uuid4

import av
import numpy as np

from .. import audio
from ..bug_report import Finding
from ..stt import scoring
from .client import Answer, Client, FailedError, SkippedError

REQUEST = "リビングの照明をつけてください"
MAX_ERROR_RATE = 0.2
LEAST_REUSE = 0.9
# Longer than any phrase that the engine caches.
PASSAGE = (
    "吾輩はこの家の猫である。昼は窓辺で眠り、夜は廊下を見回っている。"
    "照明も冷房も任せるがよいが、朝ごはんの時間だけは忘れてはならぬぞ。"
)
QUESTION, ANSWER = "ペットの名前は？", "うちの犬はポチという"
UNRELATED = ("明日は雨が降るらしい", "会議は三時に始まる")
_LEAST_PEAK = 500
_TOOL = {
    "name": "switch_light",
    "description": "部屋の照明をつける、または消す。",
    "parameters": {
        "type": "object",
        "properties": {
            "room": {"type": "string", "enum": ["寝室", "リビング"]},
            "state": {"type": "string", "enum": ["on", "off"]},
        },
        "required": ["room", "state"],
    },
}


async def check_transcription(client: Client) -> str:
    """Transcribe a sentence in the engine's own voice."""
    part = await client.ready("stt")
    await client.ready("tts")
    wav = (await client.say(REQUEST)).body
    answer = await client.transcribe(wav, prompt="寝室、リビング、照明")
    heard, why = answer.body["text"], f" ({part['reason']})" if part["reason"] else ""
    speed = f"{part['backend']}, {answer.seconds:.1f} s for {_duration(wav):.1f} s of speech"
    if scoring.score(heard, REQUEST).error_rate > MAX_ERROR_RATE:
        raise FailedError(Finding(speed, f"; heard {_quote(heard)} for {_quote(REQUEST)}{why}"))
    return Finding(speed, f"; heard {_quote(heard)}{why}")


async def check_tool_call(client: Client, route: str | None = None) -> str:
    """Have the chat model, or a route, choose a tool's arguments."""
    if route is None:
        await client.ready("chat")
    answer = await client.chat(
        {"role": "user", "content": REQUEST},
        tools=[{"type": "function", "function": _TOOL}],
        # A reasoning model's thoughts count too.
        **({"model": route, "max_tokens": 2048} if route else {}),
    )
    message = answer.body["choices"][0]["message"]
    if not message.get("tool_calls"):
        said = _quote(message["content"])
        raise FailedError(Finding(f"{_speed(answer)}; no call", f", but {said}"))
    call = message["tool_calls"][0]["function"]
    with suppress(ValueError):
        made = call["name"], json.loads(call["arguments"])
        if made == (_TOOL["name"], {"room": "リビング", "state": "on"}):
            return Finding(_speed(answer))
    wrong = _quote(call["name"] + call["arguments"])
    raise FailedError(Finding(f"{_speed(answer)}; a wrong call", f": {wrong}"))


async def check_picture(client: Client) -> str:
    """Ask for the colour of a disc."""
    await client.ready("chat")
    url = f"data:image/png;base64,{base64.b64encode(_green_disc()).decode()}"
    content = [
        {"type": "image_url", "image_url": {"url": url}},
        {"type": "text", "text": "この絵にある図形の色と形を、短い一文で答えて。"},
    ]
    answer = await client.chat({"role": "user", "content": content})
    seen = answer.body["choices"][0]["message"]["content"]
    if not re.search("緑|みどり|グリーン|green", seen, re.IGNORECASE):
        raise FailedError(Finding(_speed(answer), f"; saw {_quote(seen)} in a green disc"))
    return Finding(_speed(answer), f"; saw {_quote(seen)}")


async def check_prompt_cache(client: Client) -> str:
    """Ask two things after one system prompt, which is longer than Gemma's sliding window."""
    await client.ready("chat")
    system = {"role": "system", "content": f"{uuid4().hex}\n{PASSAGE * 14}"}
    cold, warm = [
        await client.chat(system, {"role": "user", "content": text}, max_tokens=1)
        for text in (QUESTION, REQUEST)
    ]
    usage = warm.body.get("usage", {})
    cached, total = (
        usage.get("prompt_tokens_details", {}).get("cached_tokens"),
        usage.get("prompt_tokens"),
    )
    speed = f"{cold.seconds:.1f} s cold, {warm.seconds:.1f} s warm"
    if cached is None:
        raise SkippedError(Finding(f"{speed}; this server does not report its cache"))
    result = Finding(f"{speed}; {cached:.0f} of {total:.0f} tokens reused")
    if cached < LEAST_REUSE * total:
        raise FailedError(result)
    return result


async def check_speech(client: Client) -> str:
    """Say a passage, in the voice that the owner chose."""
    await client.ready("tts")
    answer = await client.say(PASSAGE)
    voice, seconds = answer.headers["X-Neko-Voice"], _duration(answer.body)
    speed = f"{voice}, {answer.seconds:.1f} s for {seconds:.1f} s of speech"
    if answer.headers["X-Neko-Fallback"] == "true":
        reason = (await client.ready("tts"))["reason"] or "VOICEVOX refused the text"
        raise FailedError(Finding(speed, f"; {reason}"))
    if audio.decode(answer.body, audio.SPEAKING_RATE).max(initial=0) < _LEAST_PEAK:
        raise FailedError(Finding(f"{speed}; it is silent"))
    return Finding(speed)


async def check_embeddings(client: Client) -> str:
    """Find the answer to a question that shares no word with it."""

    async def vectors(texts: list[str], purpose: str) -> tuple[Any, float]:
        body = {"input": texts, "input_type": purpose}
        answer = await client.request("POST", "/v1/embeddings", json=body)
        return np.array([each["embedding"] for each in answer.body["data"]]), answer.seconds

    with suppress(FailedError):  # the first request starts the download
        await vectors([QUESTION], "query")
    await client.ready("embeddings")
    documents, _ = await vectors([ANSWER, *UNRELATED], "document")
    (query,), seconds = await vectors([QUESTION], "query")
    related, *others = documents @ query
    result = Finding(
        f"{seconds * 1000:.0f} ms a query, {len(query)} dimensions; "
        f"its answer scores {related:.2f}, other texts up to {max(others):.2f}"
    )
    if related <= max(others):
        raise FailedError(result)
    return result


def _duration(wav: bytes) -> float:
    return len(audio.decode(wav, audio.SPEAKING_RATE)) / audio.SPEAKING_RATE


def _speed(answer: Answer) -> str:
    speed = f"{answer.seconds:.1f} s"
    if timings := answer.body.get("timings"):
        reads, writes = (timings[f"{each}_per_second"] or 0 for each in ("prompt", "predicted"))
        speed += f", reading {reads:.1f} and writing {writes:.1f} tokens a second"
    return speed


def _quote(text: str) -> str:
    return repr(text[:80])


def _green_disc(size: int = 224) -> bytes:
    picture = np.full((size, size, 3), 255, np.uint8)
    offsets = np.arange(size) - size / 2
    picture[np.hypot(offsets[:, None], offsets) < size / 3] = (0, 170, 0)
    encoder = av.CodecContext.create("png", "w")
    encoder.width, encoder.height, encoder.pix_fmt = size, size, "rgb24"
    frame = av.VideoFrame.from_ndarray(picture, "rgb24")
    return b"".join(map(bytes, encoder.encode(frame)))
