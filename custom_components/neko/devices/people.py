"""The people of the household. They are no devices, so no order can name one."""

from homeassistant.core import HomeAssistant, State, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent

from ..language.ja.names.people import is_same_person

PERSON = "person"


@callback
def async_people_names(hass: HomeAssistant) -> tuple[str, ...]:
    """Return what anybody is called, exposed or not, so that a name is known for a person's."""
    return tuple(name for each in hass.states.async_all(PERSON) for name in _names(hass, each))


@callback
def is_called(hass: HomeAssistant, person: State, name: str) -> bool:
    """Return whether a name, an alias or a word for their place in the family means them."""
    return any(is_same_person(name, each) for each in _names(hass, person))


def _names(hass: HomeAssistant, person: State) -> tuple[str, ...]:
    entry = er.async_get(hass).async_get(person.entity_id)
    return (person.name, *intent.async_get_entity_aliases(hass, entry, state=person))
