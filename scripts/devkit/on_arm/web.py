"""The compiled libraries that the engine and the satellite share."""

import asyncio

from aiohttp import test_utils, web


def aiohttp() -> None:
    """Serve one request on loopback, which also uses yarl, multidict and their kin."""

    async def echo(request: web.Request) -> web.Response:
        return web.Response(text=request.query["word"])

    async def ask() -> str:
        app = web.Application()
        app.router.add_get("/", echo)
        async with test_utils.TestClient(test_utils.TestServer(app)) as client:
            return await (await client.get("/", params={"word": "ねこ"})).text()

    assert asyncio.run(ask()) == "ねこ"
