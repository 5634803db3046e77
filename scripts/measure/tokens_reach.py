"""Checks that a short prompt loses nothing: the model can still find and use every entity."""

from homeassistant.util.ulid import ulid_now

from demo.home import Home

from .bench_setup import NEKO
from .scoring import async_say
from .scripted import Reply, ScriptedServer

_ACTIONS = {"cover": "open", "lock": "lock"}


async def async_unreachable(home: Home, server: ScriptedServer) -> list[str]:
    """Return the entities that the model is never shown, or cannot read or work on their own."""
    home.reset({})
    shown = {room: await _async_look(home, server, room) for room in home.areas}
    lost = []
    for entity_id, device in home.devices.items():
        name, room, domain = device.fields["name"], device.fields["area"], entity_id.split(".")[0]
        if domain == "sensor":
            reached = device.fields["state"] in shown[room]
        else:
            before = home.snapshot()
            full_name = name if room in name else f"{room}の{name}"
            arguments = {"name": full_name, "action": _ACTIONS.get(domain, "on")}
            await _async_turn(home, server, Reply(calls=[("control_device", arguments)]))
            reached = name in shown[room] and list(home.changed_since(before)) == [entity_id]
        if not reached:
            lost.append(entity_id)
    return lost


async def _async_look(home: Home, server: ScriptedServer, room: str) -> str:
    """Return what `observe` says of a room, if the system text names that room."""
    calls = [("observe", {"target": f"{what}:{room}"}) for what in ("room", "devices")]
    await _async_turn(home, server, Reply(calls=calls))
    messages = server.requests[-1]["messages"]
    results = "".join(each["content"] for each in messages if each["role"] == "tool")
    return results if room in messages[0]["content"] else ""


async def _async_turn(home: Home, server: ScriptedServer, reply: Reply) -> None:
    """The wish names no device, so the cat asks before it works any but the harmless ones."""
    server.script.clear()
    server.will(reply, "うむ。")
    talk = f"reach {ulid_now()}"  # Home Assistant would replace a bare ULID that it does not know
    if (await async_say(home.hass, NEKO, "快適に過ごしたいな", talk, None)).endswith(
        "よいのだな？"
    ):
        await async_say(home.hass, NEKO, "はい", talk, None)
    await home.hass.async_block_till_done()
