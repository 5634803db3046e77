"""The Echo speakers and routines that the owner picked, through `alexa_devices`."""

from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..const import LOGGER
from ..language.ja.text.folding import spell
from ..language.ja.text.written import without_xml
from ..options import Options
from ..recorder_filter import Unrecorded
from ..states import is_usable, name_of


class Alexa:
    """Each method that calls Amazon returns whether that went well."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass = hass
        options = Options.of(entry)
        self.speakers = list(options.alexa_speakers)
        self.routines = list(options.alexa_routines)

    def routine_name(self, entity_id: str) -> str:
        """Return its name without the account's, which Home Assistant puts in front."""
        entry = er.async_get(self._hass).async_get(entity_id)
        return (entry and (entry.name or entry.original_name)) or name_of(self._hass, entity_id)

    def find_routines(self, name: str) -> list[str]:
        """Return the routines that have this name, else those whose name holds it."""
        wanted = spell(name).letters
        names = {each: spell(self.routine_name(each)).letters for each in self.routines}
        return [each for each in names if wanted == names[each] or name == each] or [
            each for each in names if len(wanted) > 1 and wanted in names[each]
        ]

    async def async_say(self, entity_id: str, text: str, context: Context) -> bool:
        """Have an Echo speak."""
        # Amazon reads a message as SSML, in which a tag can play audio from a URL.
        return await self._async_call(
            entity_id, "send_message", Unrecorded.of(context), message=without_xml(text)
        )

    async def async_run_routine(self, entity_id: str, context: Context) -> bool:
        """Run a routine."""
        return await self._async_call(entity_id, "press", context)

    async def _async_call(self, entity_id: str, action: str, context: Context, **data: Any) -> bool:
        if not is_usable(self._hass, entity_id):
            return False
        try:
            await self._hass.services.async_call(
                entity_id.partition(".")[0],
                action,
                {ATTR_ENTITY_ID: entity_id, **data},
                blocking=True,
                context=context,
            )
        except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
            LOGGER.warning("%s failed for %s: %s", action, entity_id, type(err).__name__)
            return False
        return True
