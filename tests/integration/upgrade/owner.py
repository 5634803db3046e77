"""A whole Home Assistant in another process, used through its API as its owner's browser would."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path

import aiohttp

from devkit.ports import free_port
from measure.soak_rig import until

PATIENCE_S = 120
SINCE_EVER = "2000-01-01T00:00:00"


async def eventually(condition):
    """Return the first true value of an async function."""
    async with asyncio.timeout(PATIENCE_S):
        while not (value := await condition()):  # noqa: ASYNC110 - it is in another process
            await asyncio.sleep(0.05)
    return value


class Owner:
    def __init__(self, session, socket):
        self._session, self._socket, self._ids = session, socket, count(1)

    async def post(self, path, body):
        async with self._session.post(f"/api/{path}", json=body) as response:
            assert response.ok, await response.text()
            return await response.json()

    async def ask(self, kind, /, **fields):
        """Return the result of a WebSocket command."""
        await self._socket.send_json({"id": next(self._ids), "type": kind, **fields})
        answer = await self._socket.receive_json(timeout=PATIENCE_S)
        assert answer["success"], answer
        return answer["result"]

    async def call(self, action, /, *, return_response=False, **data):
        domain, service = action.split(".")
        fields = {"service_data": data, "return_response": return_response}
        result = await self.ask("call_service", domain=domain, service=service, **fields)
        return result.get("response")

    async def neko(self, action, /, **data):
        return await self.call(f"neko.{action}", return_response=True, **data)

    async def say(self, text):
        fields = {"text": text, "language": "ja", "agent_id": "conversation.neko"}
        result = await self.ask("conversation/process", **fields)
        return result["response"]["speech"]["plain"]["speech"]

    async def states(self):
        return {each["entity_id"]: each for each in await self.ask("get_states")}

    async def sees(self, entity_id, state):
        async def holds():
            return (await self.states()).get(entity_id, {}).get("state") == state

        await eventually(holds)

    async def waits_for_neko(self):
        """Return its entry, once that is loaded."""

        async def loaded():
            [entry] = await self.ask("config_entries/get", domain="neko")
            return entry["state"] == "loaded" and entry

        return await eventually(loaded)


async def converse(room, engine, text):
    """Speak to the satellite, and return the reply that it shows while it plays it."""
    await room.async_reach(PATIENCE_S, state="listening", connected=True)
    engine.transcript, room.lingers = text, True
    room.messages.clear()
    room.sound.clear()
    await room.async_say()
    await until(lambda: "audio-stop" in room.messages and room.status["reply"], PATIENCE_S)
    assert any(room.sound)
    reply, room.lingers = room.status["reply"], False
    await room.async_send("played")
    await room.async_reach(PATIENCE_S, state="listening")
    return reply


@asynccontextmanager
async def home_assistant(folder, checkout):
    """Yield the owner of a Home Assistant that has this checkout's integration."""
    port = free_port()
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, Path(__file__).with_name("serve.py"), folder, str(port)),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(checkout / "scripts")},
    )
    try:
        started = await asyncio.wait_for(child.stdout.readline(), PATIENCE_S)
        assert started, f"Home Assistant did not start. See {folder}"
        url = f"http://127.0.0.1:{port}"
        async with aiohttp.ClientSession(url) as session:
            token = await _log_in(session, f"{url}/")
            session.headers["Authorization"] = f"Bearer {token}"
            async with session.ws_connect("/api/websocket") as socket:
                await socket.receive_json(timeout=PATIENCE_S)
                await socket.send_json({"type": "auth", "access_token": token})
                await socket.receive_json(timeout=PATIENCE_S)
                yield Owner(session, socket)
    finally:
        try:
            await asyncio.wait_for(child.communicate(b""), PATIENCE_S)
        finally:
            with suppress(ProcessLookupError):
                child.kill()


async def _log_in(session, client):
    flow = {"client_id": client, "handler": ["trusted_networks", None], "redirect_uri": client}
    async with session.post("/auth/login_flow", json=flow) as response:
        code = (await response.json())["result"]
    grant = {"client_id": client, "grant_type": "authorization_code", "code": code}
    async with session.post("/auth/token", data=grant) as response:
        return (await response.json())["access_token"]
