"""The grammar that English phrases get from their values."""

from custom_components.neko.types.catalog import Label
from custom_components.neko.types.facts import Fact, Listed
from tests.integration.phrases import phrase


def test_a_state_agrees_with_its_device():
    battery = Fact("state.value", value=Fact("amount.unit", value=71, unit="%"))
    weather = Fact("state.weather", sky=Fact("sky.rainy"), degrees=12)
    for name, state, said in (
        ("Main Lights", Fact("state.on"), "Main Lights are on."),
        ("Gas", Fact("state.closed"), "Gas is closed."),
        ("Battery", battery, "Battery is 71%."),
        ("Forecast Home", weather, "It's 12 degrees, with rain."),
    ):
        assert phrase("reading", "en", device=Label(name), state=state) == said


def test_lists_have_their_conjunctions_and_numbers_their_articles():
    for percent, rain in ((80, "an 80"), (18, "an 18"), (10, "a 10"), (100, "a 100")):
        figures = [Fact("figure.low", degrees=4), Fact("figure.rain", percent=percent)]
        said = phrase("forecast.figures", "en", figures=Listed(figures, with_and=False))
        assert said == f"There'll be a low of 4 and {rain}% chance of rain."
    rooms = Listed(["Office", "Garage", "Kitchen"], with_and=False)
    assert (
        phrase("ask.which_of_rooms", "en", rooms=rooms) == "Which room: Office, Garage or Kitchen?"
    )
    added = phrase("list.added", "en", items=Listed(["mac and cheese", "tea"]), list="Shopping")
    assert added == "Added 2 items, mac and cheese, and tea, to Shopping."
