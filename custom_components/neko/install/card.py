"""Serves the dashboard card, and has the frontend load it."""

import hashlib
from pathlib import Path

from homeassistant.components import frontend
from homeassistant.components.http import StaticPathConfig
from homeassistant.core import HomeAssistant, callback
from homeassistant.loader import async_get_integration
from homeassistant.setup import async_when_setup

from ..const import DOMAIN

FOLDER = Path(__file__).parents[1] / "frontend"


@callback
def async_setup_card(hass: HomeAssistant) -> None:
    """Register the card, if there is ever a frontend."""
    async_when_setup(hass, frontend.DOMAIN, _async_register)


async def _async_register(hass: HomeAssistant, _component: str) -> None:
    version = (await async_get_integration(hass, DOMAIN)).version
    # In the path and not the query, so that browsers also fetch the modules that it imports anew.
    url = f"/{DOMAIN}_card/{version}-{await hass.async_add_executor_job(_digest)}"
    await hass.http.async_register_static_paths([StaticPathConfig(url, str(FOLDER))])
    frontend.add_extra_js_url(hass, f"{url}/main.js")


def _digest() -> str:
    content = b"".join(file.read_bytes() for file in sorted(FOLDER.glob("*.js")))
    return hashlib.sha256(content).hexdigest()[:8]
