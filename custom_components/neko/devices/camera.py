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

from ..const import LOGGER
from ..ha_internals.onvif import onvif_move_mode
from ..language.ja.camera import PICTURE_TASK, direction_of
from ..options import Options
from ..server.coordinator import ServerCoordinator
from ..server.errors import ServerError
from ..states import is_usable
from .entrances.reach import ReachFinder
from .entrances.ways_in import Reach

LOOK_TIMEOUT_S = 60
SETTLE_S = 2.0  # for the camera to stop moving
SIDE = 512  # about as much as Gemma's 140 picture tokens hold
MAX_PIXELS = 64_000_000
MAX_DESCRIPTION_TOKENS = 80

type Write = Callable[[list[dict[str, Any]], int], Awaitable[str]]


class CameraError(Exception):
    """There is nothing to describe, for the reason that `key` names."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


class Camera:
    """Turns the camera, and has its picture described."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, coordinator: ServerCoordinator, write: Write
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._coordinator = coordinator
        self._write = write
        self._reach_finder = ReachFinder(hass, entry)
        options = Options.of(entry)
        self.entity_id = options.camera
        self._may_leave_home = options.camera_cloud
        self._movers = {
            "left": options.camera_left,
            "right": options.camera_right,
            "up": options.camera_up,
            "down": options.camera_down,
        }

    async def async_look(self, context: Context, way: str = "") -> str:
        """Return what is to be seen, after turning if a way is given. Raises `CameraError`."""
        if not self.entity_id:
            raise CameraError("no_camera")
        if not (self._may_leave_home or await self._coordinator.async_is_local()):
            raise CameraError("camera_private")
        if way:
            await self._async_turn(self.entity_id, direction_of(way), context)
            await asyncio.sleep(SETTLE_S)
        url = f"data:image/jpeg;base64,{await self._async_picture(self.entity_id)}"
        # Gemma wants a picture before the text.
        content: list[dict[str, Any]] = [
            {"type": "image_url", "image_url": {"url": url}},
            {"type": "text", "text": PICTURE_TASK},
        ]
        try:
            seen = await self._write(content, MAX_DESCRIPTION_TOKENS)
        except ServerError as err:
            raise CameraError("camera_unread") from err
        if not seen:
            raise CameraError("camera_unread")
        return seen

    async def _async_turn(self, entity_id: str, way: str, context: Context) -> None:
        if way not in self._movers:
            raise CameraError("camera_fixed")
        if mover := self._movers[way]:
            domain = mover.partition(".")[0]
            call = (domain, "turn_on" if domain == "script" else "press", {ATTR_ENTITY_ID: mover})
            # By choosing it the owner has said what it does, unless it is seen to open a door.
            opens = self._reach_finder.script_reach(mover) is Reach.ENTRANCE
            if opens or not is_usable(self._hass, mover):
                raise CameraError("camera_fixed")
        elif mode := onvif_move_mode(self._hass, entity_id):
            axis = "pan" if way in ("left", "right") else "tilt"
            call = (
                "onvif",
                "ptz",
                {ATTR_ENTITY_ID: entity_id, axis: way.upper(), "move_mode": mode},
            )
        else:
            raise CameraError("camera_fixed")
        try:
            await self._hass.services.async_call(*call, blocking=True, context=context)
        except Exception as err:  # integrations let their vendors' errors through
            LOGGER.warning("Could not turn %s: %s", entity_id, type(err).__name__)
            raise CameraError("camera_fixed") from err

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
            raise CameraError("camera_failed") from err


def _shrink(content: bytes) -> str:
    """Return a small JPEG, without the original's metadata, in base64."""
    with Image.open(io.BytesIO(content)) as picture:
        if picture.width * picture.height > MAX_PIXELS:
            raise ValueError("The picture is too large")
        picture.thumbnail((SIDE, SIDE))
        small = io.BytesIO()
        picture.convert("RGB").save(small, "JPEG", quality=80, comment=b"")
    return base64.b64encode(small.getvalue()).decode()
