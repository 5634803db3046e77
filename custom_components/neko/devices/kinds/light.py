"""Lights."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar, override

from homeassistant.components import light
from homeassistant.const import (
    STATE_OFF,
    STATE_ON,
)
from homeassistant.core import (
    HomeAssistant,
    State,
)
from homeassistant.util import color as color_util

from ...language.ja.arguments import named_color
from ...language.ja.text.folding import fold
from ...store import Store
from ...types.commands import Action, Command
from ...types.results import Status
from ..kind import Stateful
from ..levels import Level
from ..plans import Plan, RefusedError, one_service

_NEAR_KELVIN = 500
_NEAR_HUE = 30
_PALE = 25  # the saturation under which hue means little


class Light(Stateful):
    """Its brightness, and its colour."""

    domains = ("light",)
    level: ClassVar[Level] = Level(
        Action.BRIGHTNESS, ("brightness",), factor=100 / 255, zero_is_off=True, near=10
    )

    @override
    def actions(self, state: State) -> frozenset[Action]:
        actions = {Action.ON, Action.OFF}
        if isinstance(modes := state.attributes.get(light.ATTR_SUPPORTED_COLOR_MODES), Iterable):
            if light.brightness_supported(modes):
                actions.add(Action.BRIGHTNESS)
            if light.color_supported(modes) or light.color_temp_supported(modes):
                actions.add(Action.COLOR)
        return frozenset(actions)

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        action, data = command.action, dict[str, Any]()
        if action is Action.COLOR or (action is Action.BRIGHTNESS and command.color):
            data = _color_data(state, command.color)
        if action is Action.BRIGHTNESS or (data and command.has_amount):
            command = replace(command, action=Action.BRIGHTNESS)
            command, percent = self.level.settle(state, command, low=1)
            # Rounded up, since SwitchBot's cloud rounds down: `brightness_pct` 30 would be 29.
            data[light.ATTR_BRIGHTNESS] = math.ceil(percent * 255 / 100)
        if data:
            return one_service(command, "turn_on", **data)
        return super().plan(hass, store, state, command)

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        if plan.command.action is Action.COLOR and now.state != STATE_ON:
            return False
        sent = plan.services[0].data
        return super().has_obeyed(before, now, plan) and _has_color(before, now, sent)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        if not command.color or before.state == STATE_OFF:
            return super().undo(before, command)
        brightness = None if command.value is None else self.level.read(before)
        if kelvin := before.attributes.get(light.ATTR_COLOR_TEMP_KELVIN):
            return Command(Action.COLOR, brightness, color=f"{kelvin}K")
        if rgb := before.attributes.get(light.ATTR_RGB_COLOR):
            return Command(Action.COLOR, brightness, color=f"#{bytes(rgb).hex()}")
        return None


def _parse_color(text: str) -> tuple[int, int, int] | int | None:
    """Return RGB or kelvin for a Japanese or CSS name, `#rrggbb` or `2700K`."""
    name = "".join(fold(text).split())
    if match := re.fullmatch(r"([0-9]{3,5})k?", name):
        return int(match[1])
    if match := re.fullmatch(r"#([0-9a-f]{6})", name):
        red, green, blue = bytes.fromhex(match[1])
        return red, green, blue
    try:
        return named_color(name) or color_util.color_name_to_rgb(name)
    except ValueError:
        return None


def _color_data(state: State, name: str | None) -> dict[str, Any]:
    if not name:
        raise RefusedError(Status.NEEDS_VALUE)
    color = _parse_color(name)
    modes = state.attributes.get(light.ATTR_SUPPORTED_COLOR_MODES)
    if isinstance(color, tuple) and light.color_supported(modes):
        return {light.ATTR_RGB_COLOR: color}
    if isinstance(color, int) and (
        light.color_temp_supported(modes) or light.color_supported(modes)
    ):
        low = state.attributes.get(light.ATTR_MIN_COLOR_TEMP_KELVIN, light.DEFAULT_MIN_KELVIN)
        high = state.attributes.get(light.ATTR_MAX_COLOR_TEMP_KELVIN, light.DEFAULT_MAX_KELVIN)
        # 電球色 is the lamp's warmest white, but a number past its range is a mistake.
        if name[0].isdigit() and not low <= color <= high:
            raise RefusedError(Status.OUT_OF_RANGE, (low, high))
        return {light.ATTR_COLOR_TEMP_KELVIN: min(high, max(low, color))}
    raise RefusedError(Status.UNSUPPORTED)


def _has_color(before: State, now: State, sent: dict[str, Any]) -> bool:
    shade = now.attributes.get(light.ATTR_HS_COLOR)
    if shade is None or shade != before.attributes.get(light.ATTR_HS_COLOR):
        return True
    if rgb := sent.get(light.ATTR_RGB_COLOR):
        hue, saturation = color_util.color_RGB_to_hs(*rgb)
        turn = abs(hue - shade[0])
        return bool(saturation < _PALE or min(turn, 360 - turn) <= _NEAR_HUE)
    wanted, kelvin = (each.get(light.ATTR_COLOR_TEMP_KELVIN) for each in (sent, now.attributes))
    return wanted is None or kelvin is None or abs(wanted - kelvin) <= _NEAR_KELVIN


KIND = Light()
