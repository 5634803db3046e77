"""The chosen camera. A picture goes from it to the model, and is kept nowhere."""

import asyncio
import base64
import io
from collections.abc import Awaitable, Callable
from typing import Any

from homeassistant.components import camera
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from PIL import Image

from ..const import CONF_CAMERA, CONF_CAMERA_CLOUD, CONF_CAMERA_TURNS, LOGGER
from ..language.ja.text.folding import fold
from ..server.coordinator import ServerCoordinator
from ..server.errors import ServerError
from ..states import is_usable
from .entrances.guard import Guard
from .entrances.ways_in import Reach

LOOK_TIMEOUT_S = 60
SETTLE_S = 2.0  # for the camera to stop moving
SIDE = 512  # about as much as Gemma's 140 picture tokens hold
MAX_PIXELS = 64_000_000
MAX_DESCRIPTION_TOKENS = 80

_TASK = "この写真に写っているものと、人がいれば何をしているかを、日本語で2文以内に述べて。"
_WAYS = {"左": "left", "右": "right", "上": "up", "下": "down"}
_WAYS |= {"ひだり": "left", "みぎ": "right", "うえ": "up", "した": "down"}
_TROUBLES = {
    "no_camera": "見るためのカメラが、設定で選ばれておらぬ。",
    "camera_private": "モデルが家の外にあるゆえ、写真は送らぬ。設定で許せば見られるぞ。",
    "camera_fixed": "そちらへは、カメラを向けられぬ。",
    "camera_failed": "カメラから、写真が届かぬ。",
    "camera_unread": "モデルが、写真を読み取れなかった。",
}

type Write = Callable[[list[dict[str, Any]], int], Awaitable[str]]


class BlindError(Exception):
    """There is nothing to describe."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key
        self.speech = _TROUBLES[key]


class Eyes:
    """Turns the camera, and has its picture described."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, coordinator: ServerCoordinator, write: Write
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._coordinator = coordinator
        self._write = write
        self._guard = Guard(hass, entry)
        self.camera: str | None = entry.options.get(CONF_CAMERA)

    async def async_look(self, context: Context, way: str = "") -> str:
        """Return what is to be seen, after turning if a way is given. Raises `BlindError`."""
        if not self.camera:
            raise BlindError("no_camera")
        if not (
            self._entry.options.get(CONF_CAMERA_CLOUD) or await self._coordinator.async_is_local()
        ):
            raise BlindError("camera_private")
        if way:
            await self._async_turn(self.camera, _WAYS.get(fold(way), way), context)
            await asyncio.sleep(SETTLE_S)
        url = f"data:image/jpeg;base64,{await self._async_picture(self.camera)}"
        # Gemma wants a picture before the text.
        content: list[dict[str, Any]] = [
            {"type": "image_url", "image_url": {"url": url}},
            {"type": "text", "text": _TASK},
        ]
        try:
            seen = await self._write(content, MAX_DESCRIPTION_TOKENS)
        except ServerError as err:
            raise BlindError("camera_unread") from err
        if not seen:
            raise BlindError("camera_unread")
        return seen

    async def _async_turn(self, entity_id: str, way: str, context: Context) -> None:
        if way not in CONF_CAMERA_TURNS:
            raise BlindError("camera_fixed")
        if mover := self._entry.options.get(CONF_CAMERA_TURNS[way]):
            domain = mover.partition(".")[0]
            call = (domain, "turn_on" if domain == "script" else "press", {ATTR_ENTITY_ID: mover})
            # By choosing it the owner has said what it does, unless it is seen to open a door.
            opens = self._guard.script_reach(mover) is Reach.ENTRANCE
            if opens or not is_usable(self._hass, mover):
                raise BlindError("camera_fixed")
        elif mode := self._onvif_move(entity_id):
            axis = "pan" if way in ("left", "right") else "tilt"
            call = ("onvif", "ptz", {ATTR_ENTITY_ID: entity_id, axis: way.upper(), **mode})
        else:
            raise BlindError("camera_fixed")
        try:
            await self._hass.services.async_call(*call, blocking=True, context=context)
        except Exception as err:  # integrations let their vendors' errors through
            LOGGER.warning("Could not turn %s: %s", entity_id, type(err).__name__)
            raise BlindError("camera_fixed") from err

    def _onvif_move(self, entity_id: str) -> dict[str, Any] | None:
        """Return a kind of move that it has. For any other, `onvif.ptz` only logs a warning."""
        component = self._hass.data.get(camera.DATA_COMPONENT)
        entity: Any = component and component.get_entity(entity_id)
        if not (entity and entity.platform.platform_name == "onvif" and entity.profile.ptz):
            return None
        if entity.profile.ptz.relative:
            return {"move_mode": "RelativeMove"}
        return {"move_mode": "ContinuousMove"} if entity.profile.ptz.continuous else None

    async def _async_picture(self, entity_id: str) -> str:
        try:
            # In a task of its own, since `async_get_image` swallows a cancellation.
            fetch = self._entry.async_create_background_task(
                self._hass, camera.async_get_image(self._hass, entity_id), "neko picture"
            )
            try:
                await asyncio.wait([fetch])
            finally:
                fetch.add_done_callback(lambda task: task.cancelled() or task.exception())
            return await self._hass.async_add_executor_job(_shrink, fetch.result().content)
        except (HomeAssistantError, OSError, ValueError, Image.DecompressionBombError) as err:
            LOGGER.warning("Could not get a picture from %s: %r", entity_id, err)
            raise BlindError("camera_failed") from err


def _shrink(content: bytes) -> str:
    """Return a small JPEG, without the original's metadata, in base64."""
    with Image.open(io.BytesIO(content)) as picture:
        if picture.width * picture.height > MAX_PIXELS:
            raise ValueError("The picture is too large")
        picture.thumbnail((SIDE, SIDE))
        small = io.BytesIO()
        picture.convert("RGB").save(small, "JPEG", quality=80, comment=b"")
    return base64.b64encode(small.getvalue()).decode()
