"""The routes of the Japanese dictionary: readings and synonyms."""

import voluptuous as vol
from aiohttp import web

from ..readings import Readings
from . import request_body

MAX_TEXTS = 256
MAX_CHARACTERS = 120
MAX_QUESTION = 400

READINGS = web.AppKey("readings", Readings)
ROUTES = web.RouteTableDef()
_REQUEST = vol.Schema(
    {
        vol.Required("texts"): vol.All(
            list, vol.Length(max=MAX_TEXTS), [vol.All(str, vol.Length(max=MAX_CHARACTERS))]
        )
    },
    extra=vol.REMOVE_EXTRA,
)
_QUESTION = vol.Schema(
    {vol.Required("text"): vol.All(str, vol.Length(max=MAX_QUESTION), request_body.printable)},
    extra=vol.REMOVE_EXTRA,
)


@ROUTES.post("/v1/readings")
async def _readings(request: web.Request) -> web.Response:
    body = await request_body.read_json(request, _REQUEST)
    found = await request.app[READINGS].of(body["texts"])
    return web.json_response({"readings": [[each._asdict() for each in text] for text in found]})


@ROUTES.post("/v1/synonyms")
async def _synonyms(request: web.Request) -> web.Response:
    body = await request_body.read_json(request, _QUESTION)
    found = await request.app[READINGS].words(body["text"])
    return web.json_response({"words": [each._asdict() for each in found]})
