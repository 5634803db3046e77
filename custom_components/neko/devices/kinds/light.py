"""Lights."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar, override

from homeassistant.components import light
from homeassistant.const import STATE_OFF, STATE_ON
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er
from homeassistant.util import color as color_util

from ...language.ja.arguments import named_color
from ...language.ja.names.options import FULL_LIGHT, NIGHT_LIGHT, matching_option, meaning_of
from ...language.ja.text.folding import fold
from ...store import Store
from ...types.catalog import Device
from ...types.commands import Action, Command, Setting
from ...types.facts import Fact
from ...types.results import Status
from ..kind import Stateful
from ..levels import Level
from ..menus import Menu, with_options
from ..plans import Plan, RefusedError, ServiceStep, one_service

_NEAR_KELVIN = 500
_NEAR_HUE = 30
_PALE = 25  # the saturation under which hue means little
# Nature Remo's lights are on or off. Each integration has its own service for the other buttons.
_REMO = "nature_remo"
_REMO_SERVICES = {"send_light_mode": "mode", "press_light_button": "button_name"}
_REMO_BUTTONS = {NIGHT_LIGHT: "night", FULL_LIGHT: "on-100"}


class _Effects(Menu):
    @override
    def otherwise(self, state: State) -> Command | None:
        """Many lights report no effect as nothing at all, and end one when given a colour."""
        if plain := matching_option("none", Setting.EFFECT, self.options(state)):
            return Command(Action.SELECT, option=plain, setting=Setting.EFFECT)
        return _same_color(state, None)


_EFFECTS = _Effects(
    "effect_list", "effect", "turn_on", "effect", light.LightEntityFeature.EFFECT, starts=True
)


class Light(Stateful):
    """Its brightness, its colour and its effects."""

    domains = ("light",)
    level: ClassVar[Level] = Level(
        Action.BRIGHTNESS, ("brightness",), factor=100 / 255, zero_is_off=True, near=10
    )
    menus: ClassVar = {Setting.EFFECT: _EFFECTS}

    @override
    def actions(self, state: State) -> frozenset[Action]:
        actions = {Action.ON, Action.OFF, *super().actions(state)}
        if isinstance(modes := state.attributes.get(light.ATTR_SUPPORTED_COLOR_MODES), Iterable):
            if light.brightness_supported(modes):
                actions.add(Action.BRIGHTNESS)
            if light.color_supported(modes) or light.color_temp_supported(modes):
                actions.add(Action.COLOR)
        return frozenset(actions)

    @override
    def fit(self, device: Device, command: Command) -> Command:
        """常夜灯 and 全灯 are ways to turn it on, which need no effect of that name."""
        meaning = meaning_of(command.option or "", Setting.EFFECT)
        if command.action is Action.SELECT and meaning in _REMO_BUTTONS:
            return Command(Action.ON, option=command.option)
        return super().fit(device, command)

    @override
    def is_already(self, state: State, command: Command) -> bool:
        at_night = state.attributes.get("mode") == _REMO_BUTTONS[NIGHT_LIGHT]
        if command.action is Action.ON and (command.option or at_night):
            return False
        return super().is_already(state, command)

    @override
    def describe(self, device: Device, state: State) -> Fact:
        told = super().describe(device, state)
        return with_options(told, self.menus, state) if self.is_active(state) else told

    @override
    def plan(self, hass: HomeAssistant, store: Store, state: State, command: Command) -> Plan:
        if command.option:
            return self._plan_button(hass, store, state, command.option)
        action, data = command.action, dict[str, Any]()
        if action is Action.COLOR or (action is Action.BRIGHTNESS and command.color):
            data = _color_data(state, command.color)
        if action is Action.BRIGHTNESS or (data and command.has_amount):
            command = replace(command, action=Action.BRIGHTNESS)
            command, percent = self.level.settle(state, command, low=1)
            # Rounded up, since SwitchBot's cloud rounds down: `brightness_pct` 30 would be 29.
            data[light.ATTR_BRIGHTNESS] = math.ceil(percent * 255 / 100)
            if percent == 100 and (plain := _way_out_of_night(state)):
                data[light.ATTR_EFFECT] = plain
        if data:
            return one_service(command, "turn_on", **data)
        return super().plan(hass, store, state, command)

    def _plan_button(self, hass: HomeAssistant, store: Store, state: State, said: str) -> Plan:
        """Plan 常夜灯 or 全灯: by an effect, by a remote's button, or else by brightness."""
        meaning = meaning_of(said, Setting.EFFECT) or ""
        night = meaning == NIGHT_LIGHT
        effect = matching_option(said, Setting.EFFECT, _EFFECTS.options(state))
        dims = Action.BRIGHTNESS in self.actions(state)
        if effect := effect or (None if night or dims else _way_out_of_night(state)):
            chosen = Command(Action.SELECT, option=effect, setting=Setting.EFFECT)
            return Plan(chosen, _EFFECTS.steps(state, effect))
        if step := _remo_button(hass, state, _REMO_BUTTONS[meaning]):
            return Plan(Command(Action.ON, option=meaning), (step,))
        if dims:
            return self.plan(hass, store, state, Command(Action.BRIGHTNESS, 1 if night else 100))
        if night:
            raise RefusedError(Status.UNSUPPORTED)
        return self.plan(hass, store, state, Command(Action.ON))

    @override
    def has_obeyed(self, before: State, now: State, plan: Plan) -> bool:
        if plan.command.action is Action.COLOR and now.state != STATE_ON:
            return False
        sent = plan.services[0].data
        return super().has_obeyed(before, now, plan) and _has_color(before, now, sent)

    @override
    def undo(self, before: State, command: Command) -> Command | None:
        if before.state == STATE_ON and command.value == 100 and _way_out_of_night(before):
            return Command(Action.SELECT, option=NIGHT_LIGHT)
        if before.state == STATE_ON and command.option:
            was_night = before.attributes.get("mode") == _REMO_BUTTONS[NIGHT_LIGHT]
            return Command(Action.SELECT, option=NIGHT_LIGHT) if was_night else Command(Action.ON)
        if not command.color or before.state == STATE_OFF:
            return super().undo(before, command)
        return _same_color(before, None if command.value is None else self.level.read(before))


def _same_color(state: State, brightness: float | None) -> Command | None:
    if kelvin := state.attributes.get(light.ATTR_COLOR_TEMP_KELVIN):
        return Command(Action.COLOR, brightness, color=f"{kelvin}K")
    if rgb := state.attributes.get(light.ATTR_RGB_COLOR):
        return Command(Action.COLOR, brightness, color=f"#{bytes(rgb).hex()}")
    return None


def _way_out_of_night(state: State) -> str | None:
    """Return the effect that brings back the main lamp, if only the night light is lit."""
    if meaning_of(_EFFECTS.present(state) or "", Setting.EFFECT) != NIGHT_LIGHT:
        return None
    options = _EFFECTS.options(state)
    ways = (matching_option(each, Setting.EFFECT, options) for each in (FULL_LIGHT, "none"))
    return next(filter(None, ways), None)


def _remo_button(hass: HomeAssistant, state: State, button: str) -> ServiceStep | None:
    entry = er.async_get(hass).async_get(state.entity_id)
    for service, field in _REMO_SERVICES.items():
        if entry and entry.platform == _REMO and hass.services.has_service(_REMO, service):
            return ServiceStep(service, {field: button}, domain=_REMO)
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
