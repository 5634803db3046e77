"""The routes of embeddings and of the index."""

import base64

import voluptuous as vol
from aiohttp import web

from ..embeddings.embedder import Purpose
from ..embeddings.semantic_search import SemanticSearch
from . import request_body
from .request_limits import MAX_JSON_FIELDS

MAX_TEXTS = 100
MAX_CHARACTERS = 2000
MAX_MATCHES = 1000
MAX_AMONG = 10_000
MAX_DELETED = 100_000

SEMANTIC_SEARCH = web.AppKey("semantic_search", SemanticSearch)
ROUTES = web.RouteTableDef()

_TEXT = vol.All(
    str, vol.Length(min=1, max=MAX_CHARACTERS), lambda text: request_body.printable(text) or "…"
)
_SOME = vol.Length(min=1, max=MAX_TEXTS)
_KEY = vol.Match(r"[0-9a-f]{16}\Z", msg="expected a key of 16 hexadecimal digits")


def _each_key(keys: list[object]) -> list[object]:
    """Stop at the first mistake. `[_KEY]` would collect them all, which takes 1.5 s."""
    for index, key in enumerate(keys):
        try:
            _KEY(key)
        except vol.Invalid as err:
            err.prepend([index])
            raise
    return keys


_EMBEDDINGS = vol.Schema(
    {
        vol.Required("input"): vol.All(
            lambda given: [given] if isinstance(given, str) else given, list, _SOME, [_TEXT]
        ),
        vol.Optional("input_type", default="document"): vol.Coerce(Purpose),
        "encoding_format": vol.In(("float", "base64", None), msg="expected float or base64"),
        "dimensions": vol.In((None,), msg="is set by the model"),
    },
    extra=vol.REMOVE_EXTRA,
)
_ADD = vol.Schema({vol.Required("texts"): vol.All(dict, _SOME, {_KEY: _TEXT})})
_DELETE = vol.Schema({vol.Required("keys"): vol.All(list, vol.Length(max=MAX_DELETED), _each_key)})
_SEARCH = vol.Schema(
    {
        vol.Required("query"): _TEXT,
        vol.Required("limit"): vol.All(int, vol.Range(min=1, max=MAX_MATCHES)),
        vol.Optional("among", default=list): vol.All(list, vol.Length(max=MAX_AMONG), _each_key),
    }
)


@ROUTES.post("/v1/embeddings")
async def _embeddings(request: web.Request) -> web.Response:
    body = await request_body.read_json(request, _EMBEDDINGS)
    model = request.app[SEMANTIC_SEARCH].model
    packed = body.get("encoding_format") == "base64"
    data = [
        {
            "object": "embedding",
            "index": index,
            "embedding": base64.b64encode(vector.tobytes()).decode() if packed else vector.tolist(),
        }
        for index, vector in enumerate(await model.embed(body["input"], body["input_type"]))
    ]
    return web.json_response({"object": "list", "model": model.name, "data": data})


@ROUTES.get("/v1/index")
async def _keys(request: web.Request) -> web.Response:
    return web.json_response({"keys": await request.app[SEMANTIC_SEARCH].keys()})


@ROUTES.post("/v1/index/add")
async def _add(request: web.Request) -> web.Response:
    texts = (await request_body.read_json(request, _ADD))["texts"]
    await request.app[SEMANTIC_SEARCH].add(texts)
    return web.json_response({"added": len(texts)})


@ROUTES.post("/v1/index/delete")
async def _delete(request: web.Request) -> web.Response:
    body = await request_body.read_json(request, _DELETE, MAX_DELETED + MAX_JSON_FIELDS)
    return web.json_response({"deleted": await request.app[SEMANTIC_SEARCH].delete(body["keys"])})


@ROUTES.post("/v1/index/search")
async def _search(request: web.Request) -> web.Response:
    body = await request_body.read_json(request, _SEARCH)
    return web.json_response({"matches": await request.app[SEMANTIC_SEARCH].search(**body)})
