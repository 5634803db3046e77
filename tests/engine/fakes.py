"""The two servers that cannot be had in a test, on loopback."""

import asyncio
import hashlib
from contextlib import asynccontextmanager

import numpy as np
from aiohttp import web

from neko_engine import audio


@asynccontextmanager
async def serving(routes, port=0):
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


class Hub:
    """Hugging Face: a file is described by a redirect to storage on another origin."""

    def __init__(self):
        self.repositories = {}
        self.statuses = []
        """Errors with which to answer the next listings."""
        self.pause_at = None
        """The next download waits at this byte until `cut` is set, and then breaks."""
        self.cut = asyncio.Event()
        self.damage_once = False
        self.honours_ranges = True
        self.gives_digests = True
        self.listings = []
        self.downloads = []

    @asynccontextmanager
    async def serve(self):
        front = [
            web.get("/api/models/{owner}/{repository}/revision/{revision}", self._list),
            web.get("/{owner}/{repository}/resolve/{revision}/{name}", self._resolve),
        ]
        async with (
            serving([web.get("/{owner}/{repository}/{name}", self._download)]) as self._storage,
            serving(front) as url,
        ):
            yield url

    def _files(self, request):
        repository = "{owner}/{repository}".format(**request.match_info)
        if repository not in self.repositories:
            raise web.HTTPForbidden(headers={"X-Error-Message": "Access is restricted"})
        return self.repositories[repository]

    async def _list(self, request):
        self.listings.append(request)
        if self.statuses:
            return web.Response(status=self.statuses.pop(0))
        return web.json_response({"siblings": [{"rfilename": n} for n in self._files(request)]})

    async def _resolve(self, request):
        data = self._files(request)[request.match_info["name"]]
        digest = hashlib.sha256(data)
        if len(data) < 100_000:  # kept in git, and not in large-file storage
            digest = hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False)
        raise web.HTTPFound(
            "{}/{owner}/{repository}/{name}".format(self._storage, **request.match_info),
            headers={
                "X-Linked-Size": str(len(data)),
                "X-Linked-Etag": f'"{digest.hexdigest() if self.gives_digests else 1}"',
            },
        )

    async def _download(self, request):
        self.downloads.append(request)
        data = self._files(request)[request.match_info["name"]]
        if self.damage_once:
            data, self.damage_once = data[::-1], False
        start = request.http_range.start if self.honours_ranges else None
        response = web.StreamResponse(status=200 if start is None else 206)
        response.content_length = len(data[start:])
        stop, self.pause_at = self.pause_at, None
        await response.prepare(request)
        await response.write(data[start:stop])
        if stop:
            await self.cut.wait()
            request.transport.close()
        return response


class Voicevox:
    """VOICEVOX Engine 0.25. Every sample of its speech is the style's id."""

    def __init__(self):
        self.syntheses = []
        self.initialized = []
        self.failure = None
        """A handler that takes the place of synthesis."""

    def serve(self, port):
        routes = [
            web.get("/speakers", self._speakers),
            web.post("/initialize_speaker", self._initialize),
            web.post("/audio_query", self._query),
            web.post("/synthesis", self._synthesize),
        ]
        return serving(routes, port)

    async def _speakers(self, request):
        characters = {
            "四国めたん": [(2, "ノーマル", "talk")],
            "ずんだもん": [(3, "ノーマル", "talk"), (1, "あまあま", "talk")],
            "波音リツ": [(6000, "ノーマル", "sing")],
        }
        return web.json_response(
            [
                {"name": name, "styles": [{"id": i, "name": n, "type": t} for i, n, t in styles]}
                for name, styles in characters.items()
            ]
        )

    async def _initialize(self, request):
        self.initialized.append(int(request.query["speaker"]))
        return web.Response(status=204)

    async def _query(self, request):
        return web.json_response(
            {
                "accent_phrases": [],
                "speedScale": 1,
                "outputSamplingRate": 24000,
                "outputStereo": False,
                "kana": request.query["text"],
            }
        )

    async def _synthesize(self, request):
        if self.failure:
            return await self.failure(request)
        query = await request.json()
        self.syntheses.append(query)
        samples = np.full(2400, int(request.query["speaker"]), np.int16)
        wav = audio.to_wav(samples, query["outputSamplingRate"])
        return web.Response(body=wav, content_type="audio/wav")
