"""SwitchBot's cloud, API v1.1, with one home in it."""

import asyncio
import base64
import hmac
from dataclasses import dataclass, field

from aiohttp import web

TOKEN, SECRET = "token", "secret"
SUCCESS, DEVICE_OFFLINE, HUB_OFFLINE = 100, 161, 171
REMOTES = {"AC": ("エアコン", "Air Conditioner"), "TV": ("テレビ", "TV")}


def _devices():
    """By id: the name, the type and the status. `slidePosition` 0 is open."""
    white = {"power": "off", "brightness": 80, "color": "255:255:255", "colorTemperature": 4000}
    return {
        "CURTAIN": ("カーテン", "Curtain3", {"slidePosition": 100, "calibrate": True}),
        "BULB": ("電球", "Color Bulb", white),
        "PRESS": ("給湯ボタン", "Bot", {"power": "off", "deviceMode": "pressMode"}),
        "SWITCH": ("換気扇", "Bot", {"power": "off", "deviceMode": "switchMode"}),
        "PLUG": ("プラグ", "Plug Mini (JP)", {"power": "off"}),
        "METER": ("温湿度計", "MeterPlus", {"temperature": 21.7, "humidity": 52}),
    }


@dataclass
class FakeSwitchBot:
    devices: dict = field(default_factory=_devices)
    commands: list = field(default_factory=list)  # of device id, command and parameter
    status_code: int = SUCCESS  # for commands
    hold: asyncio.Event | None = None  # commands are answered once this is set

    def app(self):
        app = web.Application(middlewares=[_check_signature])
        app.router.add_get("/v1.1/devices", self._list)
        app.router.add_get("/v1.1/devices/{id}/status", self._status)
        app.router.add_post("/v1.1/devices/{id}/commands", self._command)
        app.router.add_post("/v1.1/webhook/{action}", self._webhook)
        return app

    async def _list(self, _request):
        def rows(listed, type_key):
            return [
                {"deviceId": key, "deviceName": name, type_key: kind, "hubDeviceId": "HUB"}
                for key, (name, kind, *_) in listed.items()
            ]

        return _reply(
            deviceList=rows(self.devices, "deviceType"),
            infraredRemoteList=rows(REMOTES, "remoteType"),
        )

    async def _status(self, request):
        _, kind, status = self.devices[request.match_info["id"]]
        return _reply(deviceId=request.match_info["id"], deviceType=kind, battery=90, **status)

    async def _command(self, request):
        body = await request.json()
        self.commands.append((request.match_info["id"], body["command"], body["parameter"]))
        if self.hold:
            await self.hold.wait()
        return _reply(self.status_code)

    async def _webhook(self, _request):
        return _reply(urls=[])


def _reply(code=SUCCESS, **body):
    message = "success" if code == SUCCESS else "offline"
    return web.json_response({"statusCode": code, "message": message, "body": body})


@web.middleware
async def _check_signature(request, handler):
    signed = "".join(request.headers[name] for name in ("Authorization", "t", "nonce"))
    signature = base64.b64encode(hmac.digest(SECRET.encode(), signed.encode(), "sha256"))
    if (request.headers["Authorization"], request.headers["sign"]) != (TOKEN, signature.decode()):
        return web.json_response({"message": "Unauthorized"}, status=401)
    return await handler(request)
