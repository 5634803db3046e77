"""Every kind of device has all its parts: actions, service calls, state, undo and words."""

from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from homeassistant import components
from homeassistant.core import State

from custom_components.neko.devices.kind import DeviceKind, Stateful
from custom_components.neko.devices.kinds import KINDS
from custom_components.neko.devices.selecting import handler_of
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.names.vocabulary import vocabulary
from custom_components.neko.language.ja.reflex import ReadingContext, Reflex
from custom_components.neko.language.ja.reflex.meanings import Control
from custom_components.neko.language.languages import STYLES, Languages
from custom_components.neko.store import Stored
from custom_components.neko.types.catalog import Catalog, Device, Kind, Label
from custom_components.neko.types.commands import Action, Command
from custom_components.neko.types.results import Outcome, Status

EACH_KIND = pytest.mark.parametrize("kind", dict.fromkeys(KINDS.values()), ids=lambda k: k.name)
FULLY_FEATURED = {
    "supported_features": 2**30 - 1,
    "supported_color_modes": ["hs"],
    "hvac_modes": ["off", "cool"],
    "min_temp": 16,
    "max_temp": 30,
    "min_humidity": 0,
    "max_humidity": 100,
    "temperature": 20,
    "options": ["on", "off"],
    **dict.fromkeys(("fan_modes", "fan_speed_list", "available_modes"), ("low", "high")),
    **dict.fromkeys(("effect_list", "source_list", "activity_list", "operation_list"), ("eco",)),
}


def example(kind):
    state = State(f"{kind.domains[0]}.it", "on", FULLY_FEATURED)
    return state, Device(state.entity_id, kind.name, ("ぽんた",), actions=kind.actions(state))


def command_for(kind, action):
    if action is Action.COLOR:
        return Command(action, color="赤")
    if action in (Action.SEEK, Action.CHANNEL):
        return Command(action, 4)
    if action is Action.SEARCH:
        return Command(action, option="jazz")
    if action is Action.SELECT:
        # The first that a fully featured one offers.
        offers = kind.offers(example(kind)[0]).values()
        return Command(action, option=next((each[0] for each in offers if each), "away"))
    if action is Action.TILT:
        return Command(action, 25)
    return Command(action, 25 if kind.level and action is kind.level.action else None)


def test_one_that_lacks_a_part_cannot_be_made():
    class Siren(DeviceKind):
        domains = ("siren",)

    with pytest.raises(TypeError, match=r"describe.*has_obeyed.*plan.*undo"):
        Siren()


async def test_each_action_is_a_real_service_and_can_be_checked_and_undone(hass, subtests):
    store = SimpleNamespace(data=Stored())
    for kind in dict.fromkeys(KINDS.values()):
        state, device = example(kind)
        assert bool(device.actions) == kind.takes_commands, kind.name
        listed = Path(components.__file__).with_name(state.domain) / "services.yaml"
        for action in device.actions:
            with subtests.test(f"{kind.name} {action}"):
                command = kind.fit(device, command_for(kind, action))
                handler = handler_of(device, command)
                plan = handler.plan(hass, store, state, command)
                names = {service.name for service in plan.services}
                assert names or plan.find or plan.variables is not None
                assert names <= yaml.safe_load(listed.read_bytes()).keys()
                assert handler.has_obeyed(state, state, plan) in (True, False)
                assert handler.is_already(state, plan.command) in (True, False)
                if back := handler.undo(state, plan.command):
                    assert kind.fit(device, back).action in device.actions
        if isinstance(kind, Stateful):
            assert any(kind.undo(state, command_for(kind, each)) for each in device.actions)
            assert not kind.is_active(State(state.entity_id, kind.at_rest[0]))


@EACH_KIND
def test_each_state_and_deed_has_words_in_every_style(kind, tmp_path):
    state, device = example(kind)
    for style in STYLES:
        languages = Languages.load(style, tmp_path)
        for language in (languages.japanese, languages.english):
            assert language.words(kind.describe(device, state))
            for action in device.actions:
                for status in (Status.DONE, Status.NEEDS_APPROVAL):
                    outcome = Outcome(device, Label("ぽんた"), command_for(kind, action), status)
                    assert "ぽんた" in language.render(outcome)


@EACH_KIND
def test_each_can_be_spoken_of(kind):
    nouns = {label for line in vocabulary("thing", "holder", "word") for label in line.labels}
    _, device = example(kind)
    names = Names(Catalog((), (device,)))
    assert kind.name in Kind or nouns & names.sorts(device), "no line of vocabulary.txt names it"
    reflex, context = Reflex(names, "ねこ"), ReadingContext(None, lambda _: "off")
    verbs = ("つけて", "開けて", "を20にして", "を次にして")
    heard = [reflex.understand(f"ぽんた{verb}", context) for verb in verbs]
    orders = [each for read in heard if read for each in read.requests if isinstance(each, Control)]
    assert bool(orders) == kind.takes_commands
