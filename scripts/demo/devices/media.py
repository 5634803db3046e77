"""Simulated players and remotes."""

from collections.abc import Iterable
from typing import Any

from homeassistant.components import (
    media_player,
    remote,
)
from homeassistant.exceptions import HomeAssistantError

from .base import Simulated, Toggle

_RADIO = "radio"
_STATIONS = (_RADIO, "music", "channel")


def _folder(
    name: str, children: list[media_player.BrowseMedia] | None = None
) -> media_player.BrowseMedia:
    return media_player.BrowseMedia(
        media_class=media_player.MediaClass.DIRECTORY,
        media_content_id=name,
        media_content_type="library",
        title=name,
        can_play=False,
        can_expand=True,
        children=children,
    )


class MediaPlayer(Simulated, media_player.MediaPlayerEntity):
    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        flag = media_player.MediaPlayerEntityFeature
        basic = ("TURN_ON", "TURN_OFF", "PLAY", "PAUSE", "VOLUME_SET", "VOLUME_MUTE")
        self._attr_source_list = fields.get("sources")
        self._attr_sound_mode_list = fields.get("sound_modes")
        self._attr_supported_features = flag(
            sum(flag[name] for name in basic)
            | self.declared(sources=flag.SELECT_SOURCE, sound_modes=flag.SELECT_SOUND_MODE)
            | self.declared(shuffle=flag.SHUFFLE_SET, repeat=flag.REPEAT_SET, second=flag.SEEK)
            | self.declared(track=flag.NEXT_TRACK | flag.PREVIOUS_TRACK)
            | self.declared(channel=flag.NEXT_TRACK | flag.PREVIOUS_TRACK | flag.PLAY_MEDIA)
            | self.declared(library=flag.SEARCH_MEDIA | flag.BROWSE_MEDIA | flag.PLAY_MEDIA)
        )

    @property
    def state(self) -> media_player.MediaPlayerState:
        return media_player.MediaPlayerState(self.fields["state"])

    @property
    def volume_level(self) -> float:
        return float(self.fields.get("volume", 30)) / 100

    @property
    def is_volume_muted(self) -> bool:
        return bool(self.fields.get("muted"))

    async def async_turn_on(self) -> None:
        if self.fields["state"] == "off":
            self.change(state="on")

    async def async_turn_off(self) -> None:
        self.change(state="off")

    async def async_media_play(self) -> None:
        self.change(state="playing")

    async def async_media_pause(self) -> None:
        self.change(state="paused")

    async def async_set_volume_level(self, volume: float) -> None:
        self.change(volume=round(volume * 100))

    async def async_mute_volume(self, mute: bool) -> None:
        self.change(muted=mute)

    @property
    def source(self) -> str | None:
        return self.fields.get("source")

    @property
    def sound_mode(self) -> str | None:
        return self.fields.get("sound_mode")

    @property
    def shuffle(self) -> bool | None:
        return self.fields.get("shuffle")

    @property
    def repeat(self) -> str | None:
        return self.fields.get("repeat")

    @property
    def media_position(self) -> int | None:
        return self.fields.get("second")

    @property
    def media_title(self) -> str | None:
        return self.fields.get("title")

    @property
    def media_artist(self) -> str | None:
        return self.fields.get("artist")

    @property
    def media_channel(self) -> str | None:
        return str(self.fields["channel"]) if "channel" in self.fields else None

    async def async_select_source(self, source: str) -> None:
        self.change(source=source)

    async def async_select_sound_mode(self, sound_mode: str) -> None:
        self.change(sound_mode=sound_mode)

    async def async_set_shuffle(self, shuffle: bool) -> None:
        self.change(shuffle=shuffle)

    async def async_set_repeat(self, repeat: media_player.RepeatMode) -> None:
        self.change(repeat=str(repeat))

    async def async_media_seek(self, position: float) -> None:
        self.change(second=round(position))

    async def async_media_next_track(self) -> None:
        self._skip(1)

    async def async_media_previous_track(self) -> None:
        self._skip(-1)

    def _skip(self, by: int) -> None:
        field = "channel" if "channel" in self.fields else "track"
        self.change(**{field: self.fields[field] + by})

    async def async_search_media(
        self, query: media_player.SearchMediaQuery
    ) -> media_player.SearchMedia:
        """Find what has each word in its title, its artist or its other words."""
        words, classes = query.search_query.casefold().split(), query.media_filter_classes
        return media_player.SearchMedia(
            result=[
                self._item(index)
                for index, (_, *names) in enumerate(self.fields["library"])
                if all(word in " ".join(names).casefold() for word in words)
                and (not classes or self._item(index).media_class in classes)
            ]
        )

    async def async_browse_media(
        self, media_content_type: str | None = None, media_content_id: str | None = None
    ) -> media_player.BrowseMedia:
        """List a folder for each sort of thing, as Music Assistant does."""
        sorts = [_RADIO if each in _STATIONS else each for each, *_ in self.fields["library"]]
        if not media_content_id:
            return _folder("", [_folder(sort) for sort in dict.fromkeys(sorts)])
        held = [self._item(index) for index, sort in enumerate(sorts) if sort == media_content_id]
        return _folder(media_content_id, held)

    def _item(self, index: int) -> media_player.BrowseMedia:
        sort, title, *artist = self.fields["library"][index]
        sort = _RADIO if sort in _STATIONS else sort
        return media_player.BrowseMedia(
            media_class=media_player.MediaClass("music" if sort == _RADIO else sort),
            media_content_id=f"library://{sort}/{index}",
            media_content_type="music",
            title=" - ".join((*artist[:1], title)) if sort in ("track", "album") else title,
            can_play=True,
            can_expand=False,
        )

    async def async_play_media(self, media_type: str, media_id: str, **kwargs: Any) -> None:
        if media_type == "channel" and "channel" in self.fields and media_id.isdecimal():
            self.change(channel=int(media_id))
        elif media_id.startswith("library://"):
            _, title, *artist = self.fields["library"][int(media_id.rpartition("/")[2])]
            self.change(state="playing", title=title, artist=artist[0] if artist else None)
        else:
            raise HomeAssistantError(f"Cannot play {media_id}")


class Remote(Toggle, remote.RemoteEntity):
    @property
    def extra_state_attributes(self) -> dict[str, Any] | None:
        keys = self.fields.get("commands")
        return {"available_commands": keys} if keys else None

    async def async_send_command(self, command: Iterable[str], **kwargs: Any) -> None:
        for each in [*command] * kwargs.get("num_repeats", 1):
            self.record(each)
