"""The sentences behind the English figures in docs/performance.md."""

from tests.integration.language.en.house import lines


def test_everyday_sentences_are_read_as_they_are_meant(hear):
    cases = [line.split(" | ") for line in lines("everyday.txt")]
    meant = {said.removeprefix("! "): "model" if said[0] == "!" else each for said, each in cases}
    assert {said: got for said, each in meant.items() if (got := hear(said)) != each} == {}


def test_what_is_no_order_for_now_changes_nothing(hear):
    heard = {said: hear(said) for said in lines("restraint.txt")}
    harmless = ("model", " states", " active")
    heard = {said: got for said, got in heard.items() if not got.startswith("explain ")}
    assert {said: got for said, got in heard.items() if not got.endswith(harmless)} == {}


def test_makers_names_and_valves_are_read_as_they_are_meant(hear_next_door):
    wrong = {}
    for line in lines("next_door.txt"):
        said, meant, *states = line.split(" | ")
        if (got := hear_next_door(said, dict(each.split("=") for each in states))) != meant:
            wrong[line] = got
    assert wrong == {}
