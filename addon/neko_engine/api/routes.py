"""The routes of health, chat, speech to text and text to speech."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Any

import voluptuous as vol
from aiohttp import web

from .. import audio
from ..chat import whole_reply
from ..chat.server import EVENT_STREAM, Lane, read_whole
from ..engine import NAME, Engine
from ..routing.route import Route
from ..settings import RECOGNIZERS, SPEED
from ..status import ApiError
from . import authentication, request_body

MAX_INPUT_CHARACTERS = 500
MAX_PROMPT_CHARACTERS = 20_000

ENGINE = web.AppKey("engine", Engine)
ROUTES = web.RouteTableDef()
_LANES = {"conversation": Lane.CONVERSATION, "side": Lane.SIDE}
_CHAT = vol.Schema(
    {
        vol.Required("messages"): list,
        "model": vol.Maybe(str, msg="expected a name"),
        "stream": vol.Maybe(bool, msg="expected true or false"),
        # Further choices would take the other lanes' slots.
        "n": vol.In((1, None), msg="expected 1"),
    },
    extra=vol.ALLOW_EXTRA,
)
_TRANSCRIPTION = vol.Schema(
    {
        vol.Required("file"): bytes,
        "language": vol.Match(r"([A-Za-z]{2,3}([-_][\w-]+)?)?\Z", msg="expected a code such as ja"),
        "prompt": vol.Length(max=MAX_PROMPT_CHARACTERS),
        "response_format": vol.In(("json",)),
        # Not `model`, which OpenAI's clients must fill in with something.
        "recognizer": vol.In(RECOGNIZERS),
    },
    extra=vol.REMOVE_EXTRA,
)
_SPEECH = vol.Schema(
    {
        vol.Required("input"): vol.All(
            str, vol.Length(max=MAX_INPUT_CHARACTERS), request_body.printable
        ),
        "voice": vol.Maybe(
            vol.All(vol.Any(str, int), vol.Coerce(str)), msg="expected a name or id"
        ),
        "speed": vol.Maybe(vol.All(vol.Any(float, int), SPEED), msg="expected 0.5 to 2"),
        "response_format": vol.Maybe(vol.In(("wav", "pcm")), msg="expected wav or pcm"),
    },
    extra=vol.REMOVE_EXTRA,
)


@ROUTES.get(authentication.HEALTH_PATH)
async def _health(request: web.Request) -> web.Response:
    return web.json_response(request.app[ENGINE].health())


@ROUTES.get("/v1/report")
async def _report(request: web.Request) -> web.Response:
    return web.json_response(await request.app[ENGINE].report())


@ROUTES.get("/v1/models")
async def _models(request: web.Request) -> web.Response:
    engine = request.app[ENGINE]
    own = engine.chat.connection.models if engine.chat.connection else ()
    models = [
        {"id": name, "object": "model", "created": 0, "owned_by": NAME}
        for name in dict.fromkeys((*own, *engine.routes))
    ]
    return web.json_response({"object": "list", "data": models})


@ROUTES.post("/v1/chat/completions")
async def _chat_completions(request: web.Request) -> web.StreamResponse:
    lane = _LANES.get(request.headers.get("X-Neko-Lane", "conversation").lower())
    if lane is None:
        raise ApiError(400, "invalid_value", "X-Neko-Lane: expected conversation or side")
    body = await request_body.read_json(request, _CHAT)
    engine = request.app[ENGINE]
    if route := engine.routes.get(body.get("model") or ""):
        return await _routed(request, route, body)
    chat = engine.chat
    if not body.get("stream"):
        status, whole = await chat.complete(body, lane)
        return web.json_response(whole, status=status)
    async with _event_stream() as stream, chat.stream(body, lane) as reply:
        if reply.content_type != EVENT_STREAM:
            status, whole = await read_whole(reply)
            return web.json_response(whole, status=status)
        await stream.prepare(request)
        async for chunk in reply.content.iter_any():
            await stream.write(chunk)
    return stream


async def _routed(request: web.Request, route: Route, body: dict[str, Any]) -> web.StreamResponse:
    if not body.get("stream"):
        async with aclosing(route.events(body | whole_reply.STREAM)) as events:
            status, whole = await whole_reply.assemble(events)
        return web.json_response(whole, status=status)
    async with _event_stream() as stream, aclosing(route.events(body)) as events:
        async for event in events:
            await stream.prepare(request)  # not sooner, so that a refusal has its own status
            with suppress(ConnectionError):  # a hang-up, which is about to cancel this
                await stream.write(event)
    return stream


@asynccontextmanager
async def _event_stream() -> AsyncIterator[web.StreamResponse]:
    stream = web.StreamResponse(headers={"Content-Type": EVENT_STREAM})
    try:
        yield stream
    except ApiError as err:
        if not stream.prepared:
            raise
        # The status has gone, so the error is an event, as llama-server's own late errors are.
        with suppress(ConnectionError):
            await stream.write(f"\n\ndata: {json.dumps(err.as_json())}\n\n".encode())


@ROUTES.post("/v1/audio/transcriptions")
async def _transcriptions(request: web.Request) -> web.Response:
    form = await request_body.read_form(request, _TRANSCRIPTION)
    language = form.get("language", "").lower().replace("_", "-").partition("-")[0] or "ja"
    heard = await request.app[ENGINE].stt.transcribe(
        form["file"], language, form.get("prompt", ""), form.get("recognizer")
    )
    return web.json_response({"text": heard[0] if heard else "", "alternatives": heard[1:]})


@ROUTES.get("/v1/audio/recognizers")
async def _recognizers(request: web.Request) -> web.Response:
    return web.json_response({"recognizers": request.app[ENGINE].stt.recognizers()})


@ROUTES.post("/v1/audio/speech")
async def _speech(request: web.Request) -> web.Response:
    body = await request_body.read_json(request, _SPEECH)
    tts = request.app[ENGINE].tts
    speech = await tts.speak(body["input"], body.get("voice"), body.get("speed"))
    form = body.get("response_format") or "wav"
    samples = speech.samples
    return web.Response(
        body=audio.to_wav(samples, audio.SPEAKING_RATE) if form == "wav" else samples.tobytes(),
        content_type=f"audio/{form}",
        headers={"X-Neko-Voice": speech.backend, "X-Neko-Fallback": json.dumps(speech.fallback)},
    )


@ROUTES.get("/v1/audio/voices")
async def _voices(request: web.Request) -> web.Response:
    return web.json_response(request.app[ENGINE].tts.voices())
