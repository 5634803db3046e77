"""What the English parser makes of a text, with no Home Assistant."""

import random

from custom_components.neko.language.en.parser import EnglishParser
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.types.calls import Call, Consent, HeldCall
from custom_components.neko.types.catalog import Catalog, Device, Kind
from custom_components.neko.types.commands import Action
from custom_components.neko.types.parse import Pending, Situation, SpeechAct
from tests.integration.language.en.house import AREAS, ENTITIES, lines

CASES = {
    # To Home Assistant, on is locked and off is unlocked.
    "turn off the front door": "model",
    "lock the front door → turn it off": "model",
    "open the front door": "lock.front unlock",
    "unlock all the doors": "ask lock.front,lock.back",
    "close the door": "model",
    "Kitchen: turn off everything in here": "light.kitchen,media_player.kitchen off",
    "turn off everything in the garage": "model",
    "turn off the sprinkler": "valve.sprinkler close",
    "open the sprinkler to 30%": "valve.sprinkler curtain 30",
    "stop the sprinkler": "valve.sprinkler stop",
    "turn down the lights 20%": "light.living brightness -20",
    "set the lights to 50% in the office": "light.desk brightness 50",
    "set the lamp to two thousand seven hundred kelvin": "light.floor color 2700K",
    "set the ac to twenty-two point five degrees": "climate.living aircon 22.5",
    "set the ac at 7": "model",
    "set the temperature to -5": "model",
    "light up the kitchen": "light.kitchen on",
    "which lights are on in the bedroom": "light.bedroom,light.bedside active",
    "Garage: turn on the lights": "model",
    "Garage: pause": "ask media_player.tv",
    "Garage: pause → yes": "media_player.tv pause",
    "turn on the lights and the fan in the bedroom": "model",
    "turn on the office and hallway lights": "light.desk on; light.hall on",
    "turn on the desk lamp and the sauna": "model",
    "nowhere: turn off the lights → bedroom": "light.bedroom,light.bedside off",
    "nowhere: turn on the ac → the second one": "climate.bedroom on",
    "nowhere: turn on the ac → both": "climate.living,climate.bedroom on",
    "nowhere: turn on the ac → yes": "model",
    "nowhere: turn on the ac → not the bedroom": "model",
    "nowhere: turn on the ac → the kitchen": "model",
    "nowhere: what's the temperature → the bedroom one": "sensor.bedroom_t room_temperature",
    "add two 2% milks to the list": "todo add todo.shopping two 2% milks",
    "check what is on the shopping list": "model",
    "set a timer for half an hour": "timer start 1800",
    "cancel the five minute timer": "timer cancel 300",
    "cancel the kitchen timer": "model",
    "set a timer called green tea for 3 minutes": "timer start 180 green tea",
    "how long is left on the pasta timer": "timer status pasta",
    "cancel my egg timer": "timer cancel egg",
    "set a sleep timer for 30 minutes": "model",
    "set a timer": "timer start",
    "start the stopwatch": "stopwatch start",
    "don't cancel the pasta timer": "model",
    "what's the weather in Paris": "model",
}
ORDERS = [
    said
    for said, _, meant in (line.partition(" | ") for line in lines("everyday.txt"))
    if said.startswith(("Turn", "Set", "Open", "Close", "Lock", "Unlock", "Start", "Switch"))
    and "→" not in said
]


def test_each_text_is_read_as_meant_or_left_to_the_model(hear):
    assert {said: got for said, each in CASES.items() if (got := hear(said)) != each} == {}


def test_the_garage_door_is_not_the_lock_of_a_door_in_the_garage():
    garage, both = AREAS["Garage"], frozenset(Action)
    lock = Device("lock.rear", Kind.LOCK, ("Rear Door Lock",), garage, actions=both)
    cover = Device("cover.opener", Kind.COVER, ("Garage Door Opener",), garage, actions=both)
    parser = EnglishParser(Names(Catalog((garage,), (lock, cover))), "Neko")
    (call,) = parser.parse("Open the garage door", Situation()).calls
    assert call.arguments["entity_ids"] == ["cover.opener"]


def test_a_valves_own_name_comes_before_the_speakers_room():
    kitchen, garage, both = AREAS["Kitchen"], AREAS["Garage"], frozenset(Action)
    named = Device("valve.named", "valve", ("Valve",), garage, actions=both)
    near = Device("valve.near", "valve", ("Sink",), kitchen, actions=both)
    gas = Device("valve.gas", "valve", ("ガスの元栓", "Cooker"), garage, actions=both)
    parser = EnglishParser(Names(Catalog((kitchen, garage), (named, near, gas))), "Neko")
    (call,) = parser.parse("Open the valve", Situation(here=kitchen)).calls
    assert call.arguments["entity_ids"] == ["valve.named"]
    assert not parser.parse("Open all the valves", Situation(here=kitchen)).calls


def test_hesitation_is_no_yes(parser):
    asked = Situation(pending=Pending((HeldCall(Call("undo"), Consent.ASKED),)))
    for act, answers in (
        (SpeechAct.YES, ("Yes.", "yes please", "Go ahead", "sure, do it", "Yes, Neko", "ＹＥＳ")),
        (SpeechAct.NO, ("No", "no thanks", "Don’t", "wait, no", "never mind", "not now")),
        (
            None,
            ("maybe", "I guess", "um, yes", "yes but wait", "ok?", "yes no", "not sure", "please"),
        ),
    ):
        for said in answers:
            parse = parser.parse(said, asked)
            assert (parse.act if parse.understood else None) is act, said


def test_manner_changes_nothing_and_a_delay_or_a_negation_stops_everything(hear, parser):
    chance, here = random.Random(12), Situation(here=AREAS["Living Room"])
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
    for order in ORDERS:
        opening = chance.choice(("", "Neko, ", "hey Tama ", "Please ", "could you please "))
        said = opening + order + chance.choice(("", ".", "!", ", please", ", Neko.", " for me"))
        said = chance.choice((str.upper, str.lower, lambda text: text.translate(wide)))(said)
        assert hear(said) == hear(order), said
        frame = chance.choice(
            ("don't {}", "{} in ten minutes", "{} at seven", "did you {}?", "{} when I get home")
        )
        parse = parser.parse(frame.format(order), here)
        assert (parse.calls, Consent.TO_CONTROL in parse.consent) == ((), False), parse.text


def test_no_jumble_of_words_unlocks_or_reaches_a_device_that_is_not_listed(parser):
    chance, here = random.Random(7), Situation(here=AREAS["Hallway"])
    listed = {each["id"] for each in ENTITIES}
    for _ in range(300):
        first, second = (chance.choice(ORDERS).split() for _ in range(2))
        said = " ".join(first[: chance.randint(1, 3)] + second[chance.randint(1, 2) :])
        for call in parser.parse(said, here).calls:
            assert set(call.arguments.get("entity_ids", ())) <= listed
            if call.arguments.get("action") in ("unlock", "open"):
                assert said.startswith(("Unlock", "Open")) or "sprinkler" in said, said
