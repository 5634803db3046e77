"""Tells what a player is playing, or a TV is showing."""

from typing import override

from ..devices.media.tuning import is_broadcast
from ..states import is_known
from ..types.catalog import Label
from ..types.facts import Fact, clip
from ..types.results import Result, Status
from .context import Caller, ToolContext
from .readings import read
from .tool import Arguments, Effect, Tool

MAX_TEXT = 60

_ATTRIBUTES = {
    "title": "media_title",
    "artist": "media_artist",
    "album": "media_album_name",
    "channel": "media_channel",
    "source": "source",
    "app": "app_name",
}


class NowPlaying(Tool):
    """A call gives an `entity_id`, and perhaps what to `tell`: its artist, album or channel."""

    name = "now_playing"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        await context.home.async_catalog()
        if not (device := context.home.device(arguments["entity_id"])):
            return Result.failure(Status.NOT_FOUND, Fact("not_found.any_more"))
        state, label = context.hass.states.get(device.entity_id), context.home.label(device)
        if state is None or not is_known(state) or state.state in ("off", "standby"):
            return read(context.home, [device])
        if state.state == "idle" and not device.assumed:  # it may still hold the last title
            return Result.of(Fact("playing.nothing", device=label))
        known = {
            key: clip(str(value), MAX_TEXT)
            for key, attribute in _ATTRIBUTES.items()
            if (value := state.attributes.get(attribute))
        }
        if is_broadcast(state) and "channel" not in known and "title" in known:
            known["channel"] = known.pop("title")  # webOS
        fact = _told(label, known, arguments.get("tell", ""))
        return Result(Status.DONE, (fact,), known, untrusted=bool(known))


def _told(device: Label, known: dict[str, str], asked: str) -> Fact:
    title, channel = known.get("title"), known.get("channel")
    unknown = Fact("playing.unknown", device=device)
    if asked == "album":
        album = known.get("album")
        return Fact("playing.album", album=album) if album else unknown
    if channel and (asked == "channel" or not title):
        key = "playing.channel" if channel.isdecimal() else "playing.source"
        return Fact(key, device=device, name=channel.lstrip("0") or channel)
    source = known.get("source") or known.get("app")
    if source and (asked == "channel" or not title):
        return Fact("playing.source", device=device, name=source)
    if not title or asked == "channel":
        return unknown
    if artist := known.get("artist"):
        return Fact("playing.title_by", title=title, artist=artist)
    return Fact("playing.no_artist" if asked == "artist" else "playing.title", title=title)
