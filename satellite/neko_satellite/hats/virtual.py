"""The virtual HAT: a web page with the board's LCD, LED and button."""

import asyncio
import io
import json
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache, partial
from importlib.resources import files

from aiohttp import WSCloseCode, WSMsgType, web

from ..audio.base import MICROPHONE
from ..audio.voice_detection import BLOCK_BYTES
from ..errors import ProtocolError, StartupError
from ..face.screen import Scene, Screen
from ..status import Status
from .base import Controls
from .browser import Browsers, Page, encode
from .web_security import HEADERS, RateLimit, same_origin

_LOGGER = logging.getLogger(__name__)

MAX_PAGES = 8
MAX_MESSAGE_BYTES = 1024 * 1024
HEARTBEAT_S = 20.0
CLOSE_TIMEOUT_S = 2.0
_STATUS_FIELDS = (
    *("state", "look", "connected", "bubble", "heard", "reply", "error"),
    *("expression", "expecting", "alert", "dim", "wake_phrase"),
)
_FILES = {
    "/": ("index.html", "text/html"),
    "/hat.css": ("hat.css", "text/css"),
    "/hat.js": ("hat.js", "text/javascript"),
    "/sound.js": ("sound.js", "text/javascript"),
    "/capture.js": ("capture.js", "text/javascript"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}


class VirtualHat:
    """Serves the page, the LCD's frames and the WebSocket."""

    def __init__(self, screen: Screen, browsers: Browsers, *, has_audio: bool) -> None:
        self._screen = screen
        self._browsers = browsers
        self._has_audio = has_audio
        self._status = Status()
        self._pressing: set[Page] = set()
        self._png = lru_cache(maxsize=16)(self._encode)

    def show(self, status: Status) -> None:
        """Show a new status on the LCD and on every page."""
        before, self._status = self._status_message(), status
        self._screen.show(status, time.monotonic())
        if (message := self._status_message()) != before:
            self._browsers.broadcast(message)

    @asynccontextmanager
    async def listen(self, host: str, port: int, controls: Controls) -> AsyncIterator[int]:
        """Serve, and give the port that was bound."""
        app = web.Application(middlewares=[same_origin(host)])
        for path in _FILES:
            app.router.add_get(path, self._file)
        app.router.add_get("/frame.png", self._frame)
        app.router.add_get("/font", self._font)
        app.router.add_get("/ws", partial(self._socket, controls))
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=CLOSE_TIMEOUT_S)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as err:
                raise StartupError(f"Cannot listen on {host}:{port} (--hat-port): {err}") from err
            yield runner.addresses[0][1]
        finally:
            for page in self._browsers.pages:
                page.close()
            await runner.cleanup()

    def _status_message(self) -> str:
        fields = {name: getattr(self._status, name) for name in _STATUS_FIELDS}
        preferences = self._status.preferences
        return encode("status", **fields, muted=preferences.muted, mode=preferences.mode)

    async def _file(self, request: web.Request) -> web.Response:
        name, content_type = _FILES[request.path]
        text = files("neko_satellite.hats").joinpath("page", name).read_text("utf-8")
        if not self._has_audio:
            text = text.replace('<body data-audio="browser"', '<body data-audio="system"')
        return web.Response(text=text, content_type=content_type, headers=HEADERS)

    async def _font(self, _: web.Request) -> web.FileResponse:
        if self._screen.fonts.file is None:
            raise web.HTTPNotFound
        return web.FileResponse(self._screen.fonts.file)

    async def _frame(self, _: web.Request) -> web.Response:
        png = self._png(self._screen.scene(time.monotonic()))
        return web.Response(body=png, content_type="image/png", headers=HEADERS)

    def _encode(self, scene: Scene) -> bytes:
        out = io.BytesIO()
        self._screen.draw(scene).save(out, "PNG", compress_level=1)
        return out.getvalue()

    async def _socket(self, controls: Controls, request: web.Request) -> web.WebSocketResponse:
        if len(self._browsers.pages) >= MAX_PAGES:
            raise web.HTTPServiceUnavailable(text=f"{MAX_PAGES} pages are open already.")
        socket = web.WebSocketResponse(
            timeout=CLOSE_TIMEOUT_S,
            heartbeat=HEARTBEAT_S,
            max_msg_size=MAX_MESSAGE_BYTES,
            compress=False,
        )
        await socket.prepare(request)
        page = Page(lambda m: socket.send_str(m) if isinstance(m, str) else socket.send_bytes(m))
        self._browsers.pages.add(page)
        page.send(self._status_message())
        reading = asyncio.create_task(self._read(socket, page, controls))
        try:
            await page.run()
        finally:
            reading.cancel()
            self._browsers.remove(page)
            self._set_microphone(page, False, controls)
            self._set_button(page, False, controls)
        return socket

    async def _read(self, socket: web.WebSocketResponse, page: Page, controls: Controls) -> None:
        commands = RateLimit("commands", per_second=20, burst=100)
        # Enough for a program to play a recording in at once.
        sound = RateLimit("seconds of sound", per_second=10, burst=120)
        try:
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    commands.spend(1)
                    self._obey(message.data, page, controls)
                elif message.type is WSMsgType.BINARY:
                    sound.spend(MICROPHONE.seconds(len(message.data)))
                    await self._hear(message.data, page, controls)
        except ProtocolError as err:
            _LOGGER.warning("Closing a page's connection: %s", err)
            await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=str(err).encode())
        finally:
            page.close()

    async def _hear(self, pcm: bytes, page: Page, controls: Controls) -> None:
        for at in range(0, len(pcm), BLOCK_BYTES):
            if self._browsers.microphone is not page:
                return
            controls.hear(pcm[at : at + BLOCK_BYTES])
            # The VAD on a long message must not delay a pong.
            await asyncio.sleep(0)

    def _obey(self, text: str, page: Page, controls: Controls) -> None:
        try:
            command = json.loads(text)
        except (ValueError, RecursionError) as err:
            raise ProtocolError("a text message must be JSON") from err
        match command:
            case {"type": "microphone", "open": bool(is_open)}:
                self._set_microphone(page, is_open, controls)
            case {"type": "button", "pressed": bool(pressed)}:
                self._set_button(page, pressed, controls)
            case {"type": "audible"}:
                self._browsers.note_audible(page)
            case {"type": "played"}:
                self._browsers.note_played(page)
            case _:
                raise ProtocolError("expected microphone {open}, button {pressed}, audible, played")

    def _set_microphone(self, page: Page, is_open: bool, controls: Controls) -> None:
        holder = self._browsers.microphone
        if not self._has_audio or is_open == (holder is page):
            return
        if holder and is_open:
            holder.send(encode("microphone", open=False))
            controls.set_microphone(False)
        if is_open:
            self._browsers.note_audible(page)
        self._browsers.microphone = page if is_open else None
        controls.set_microphone(is_open)

    def _set_button(self, page: Page, pressed: bool, controls: Controls) -> None:
        if pressed:
            self._pressing.add(page)
        else:
            self._pressing.discard(page)
        controls.set_button(bool(self._pressing))
