"""Finds what to play for some words, in the player's own sources and library."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from homeassistant.components.media_player import BrowseMedia, MediaClass
from homeassistant.components.media_player import MediaPlayerEntityFeature as Feature
from homeassistant.core import Context, HomeAssistant, State

from ...language.ja.names.media import matching_source
from ...language.ja.names.titles import Fit, MusicWish, wish_of
from ...states import has_feature
from ...types.commands import Action, Command
from ...types.facts import clip
from ...types.results import Status
from ..plans import Plan, RefusedError, ServiceStep, one_service
from .library import Library, play_media
from .menus import SOURCES

MAX_WORDS = 100  # characters
MAX_TITLE = 60

_RADIO = "radio"
# Among results that fit equally well.
_FOR_A_NAME = ("artist", "track", "album", "playlist", _RADIO)
_FOR_A_GENRE = ("genre", "playlist", _RADIO, "album", "track")
_FOR_SONGS_OF = ("artist", "playlist", "album", "track")
_VERSION = re.compile(r" ?[(\[（].*| - .*")  # (feat. …), - Remastered
_NO_COINCIDENCE = 6  # characters, as in アンパンマン
_NOT_HEARD = ("app", "image", "movie", "tv_show", "video", "game")


def plan_search(hass: HomeAssistant, state: State, command: Command) -> Plan:
    """Return the plan that plays what the command's option names."""
    if not command.option:
        raise RefusedError(Status.NEEDS_VALUE)
    if len(command.option) > MAX_WORDS:
        raise RefusedError(Status.NOT_FOUND)
    wish = wish_of(command.option)
    if source := _source_for(state, wish):
        return Plan(replace(command, option=source), SOURCES.steps(state, source))
    if not has_feature(state, Feature.SEARCH_MEDIA | Feature.BROWSE_MEDIA):
        raise RefusedError(Status.UNSUPPORTED)
    return Plan(command, (), find=partial(_async_find, hass, state, wish))


def plan_anything(hass: HomeAssistant, state: State) -> Plan:
    """Return the plan for a player with a library, and nothing to resume."""
    resume = one_service(Command(Action.PLAY), "media_play")

    async def find(context: Context) -> Plan:
        items = await _async_any(Library(hass, state.entity_id, context), state, "")
        return _playing(state, items[0]) if items else resume

    return replace(resume, services=(), find=find)


async def async_has_music(hass: HomeAssistant, state: State, words: str, context: Context) -> bool:
    """Return whether it has something that is called so, and does not only hold a short word."""
    wish = wish_of(words)
    if _source_for(state, wish):
        return True
    items = await _async_candidates(Library(hass, state.entity_id, context), state, wish)

    def is_called(item: BrowseMedia) -> bool:
        loose = len(words) >= _NO_COINCIDENCE or _sort(item) == "playlist"
        return _fit(wish, item) >= (Fit.PARTLY if loose else Fit.BY_THEM)

    return await hass.async_add_executor_job(any, map(is_called, items))


def _source_for(state: State, wish: MusicWish) -> str | None:
    sources = SOURCES.options(state) if SOURCES.is_of(state) else ()
    namesakes = (each for each in sources if wish.fit(each) is Fit.WHOLLY)
    return matching_source(wish.whole, sources) or next(namesakes, None)


async def _async_candidates(library: Library, state: State, wish: MusicWish) -> list[BrowseMedia]:
    if has_feature(state, Feature.SEARCH_MEDIA):
        answers = await asyncio.gather(*map(library.async_search, wish.queries))
        items = [item for answer in answers for item in answer]
    else:
        items = await library.async_browse(_is_its_own)
    return [each for each in items if each.can_play and each.media_class not in _NOT_HEARD]


async def _async_find(hass: HomeAssistant, state: State, wish: MusicWish, context: Context) -> Plan:
    library, searches = Library(hass, state.entity_id, context), Feature.SEARCH_MEDIA
    if not wish.core and (items := await _async_any(library, state, wish.sort)):
        return _playing(state, items[0])
    items = await _async_candidates(library, state, wish)
    # There may be thousands.
    if best := await hass.async_add_executor_job(_best, wish, items, has_feature(state, searches)):
        return _playing(state, best)
    raise RefusedError(Status.NOT_FOUND if has_feature(state, searches) else Status.UNSUPPORTED)


async def _async_any(library: Library, state: State, sort: str) -> list[BrowseMedia]:
    """Return all of one sort, or of the best sort that it has any of."""
    if not has_feature(state, Feature.BROWSE_MEDIA):
        return []
    sorts = ("playlist", "album", "artist", "track") if sort in ("", "music") else (sort,)
    for wanted in sorts:

        def holds(folder: BrowseMedia, wanted: str = wanted) -> bool:
            named = wanted in folder.media_content_id or folder.children_media_class == wanted
            return named and _is_its_own(folder)

        items = await library.async_browse(holds)
        if items := [each for each in items if each.can_play and _sort(each) == wanted]:
            return items
    return []


def _best(wish: MusicWish, items: Sequence[BrowseMedia], searched: bool) -> BrowseMedia | None:
    order: tuple[str, ...] = _FOR_SONGS_OF if wish.sort else _FOR_A_NAME
    if wish.sort not in ("", "music"):
        items = [each for each in items if _sort(each) == wish.sort]
    ranked = []
    for item in items:
        fit = _fit(wish, item)
        if wish.is_genre:
            # A playlist is named in its own way, and beats one song that is called "Jazz".
            trusted = searched and _sort(item) in ("genre", "playlist")
            fit, order = Fit.PARTLY if fit else Fit.NONE, _FOR_A_GENRE
        else:
            trusted = not wish.core
        if fit or trusted:
            place = order.index(_sort(item)) if _sort(item) in order else len(order)
            ranked.append(((-fit, place), item))
    return min(ranked, key=lambda each: each[0])[1] if ranked else None


def _fit(wish: MusicWish, item: BrowseMedia) -> Fit:
    """Music Assistant calls a track or an album "Artist - Title"."""
    artist, _, name = item.title.partition(" - ")
    titles = (name, _VERSION.sub("", name)) if name else ()
    fit = max((wish.fit(item.title), *(wish.fit(each, artist) for each in titles)))
    # A book about jazz is no jazz, and a talk about 嵐 is none of their songs.
    is_book = item.media_class == MediaClass.DIRECTORY and "audiobook" in item.media_content_id
    is_talk = is_book or (item.media_class == MediaClass.PODCAST and wish.sort != "podcast")
    return Fit.NONE if is_talk and (wish.sort or wish.is_genre or fit < Fit.WHOLLY) else fit


def _sort(item: BrowseMedia) -> str:
    """Home Assistant has no class for a station, and Music Assistant calls one `music`."""
    unclassed = item.media_class == MediaClass.MUSIC and _RADIO in item.media_content_id
    return _RADIO if unclassed or item.media_class == MediaClass.CHANNEL else item.media_class


def _is_its_own(folder: BrowseMedia) -> bool:
    """Every player also lists Home Assistant's cameras, speech and catalogues on the internet."""
    scheme, _, path = folder.media_content_id.partition("://")
    return scheme != "media-source" or path.startswith("media_source")


def _playing(state: State, item: BrowseMedia) -> Plan:
    is_off = state.state == "off" and has_feature(state, Feature.TURN_ON)
    waking = (ServiceStep("turn_on"),) if is_off else ()
    play = play_media(item.media_content_type, item.media_content_id)
    return Plan(Command(Action.SEARCH, option=clip(item.title, MAX_TITLE)), (*waking, play))
