"""The phones that the owner chose, whose they are, and which of them a name means."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent
from homeassistant.util import slugify

from ..language.ja.names.people import is_same_person
from ..language.ja.names.recipients import is_tablet, possessor
from ..language.ja.text.folding import spell
from ..states import name_of
from ..types.facts import Fact, Value

_APP = "mobile_app"


@dataclass(frozen=True, slots=True)
class Phone:
    """A `notify` entity."""

    entity_id: str
    names: tuple[str, ...]
    owner: State | None = None  # a `person`
    owner_names: tuple[str, ...] = ()
    app: ConfigEntry | None = None  # its registration, if it has the companion app

    @property
    def label(self) -> Value:
        """Return what to call it: a 「Pixel 8」 does not say whose it is."""
        name = self.names[0]
        if self.owner and not possessor(name) and self.owner.name not in name:
            return Fact("phone_of", owner=self.owner.name, phone=name)
        return name

    @property
    def user_id(self) -> str | None:
        """Return its owner's user, or else whoever signed in on it."""
        source = self.owner.attributes if self.owner else self.app.data if self.app else {}
        return source.get("user_id")


def chosen_phones(hass: HomeAssistant, entity_ids: Sequence[str]) -> list[Phone]:
    """Describe them as they are now."""
    people = hass.states.async_all("person") if entity_ids else []
    return [_phone(hass, each, people) for each in entity_ids]


def recipients(hass: HomeAssistant, entity_ids: Sequence[str]) -> list[str]:
    """Return every name by which one of them is found."""
    return [
        name
        for phone in chosen_phones(hass, entity_ids)
        for name in (*phone.names, *map(possessor, phone.names), *phone.owner_names)
        if name
    ]


def called(phones: Sequence[Phone], name: str) -> list[Phone]:
    """Return those that a name fits best. They may be several people's."""
    person = possessor(name) or name
    said, whose = spell(name).letters, spell(person).letters
    tests: tuple[Callable[[Phone], bool], ...] = (
        lambda e: name == e.entity_id or any(said == spell(n).letters for n in e.names),
        # A parent is often signed in on a child's phone, so the phone's own name counts first.
        lambda e: any(whose == spell(possessor(n) or n).letters for n in e.names),
        lambda e: any(whose == spell(n).letters for n in e.owner_names),
        lambda e: any(is_same_person(person, possessor(n) or n) for n in e.names),
        lambda e: any(is_same_person(person, n) for n in e.owner_names),
        lambda _: is_tablet(person),
    )
    found: list[Phone] = next(filter(None, (list(filter(test, phones)) for test in tests)), [])
    named = [e for e in found if any(said.endswith(spell(n).letters) for n in e.names)]
    alike = [e for e in found if any(map(is_tablet, e.names)) == is_tablet(name)]
    return named or alike or ([] if is_tablet(name) else found)


def are_one_persons(phones: Sequence[Phone]) -> bool:
    """Return whether nothing says that they are different people's."""
    owners = {(e.owner and e.owner.entity_id, possessor(e.names[0])) for e in phones}
    return len(phones) == 1 or (len(owners) == 1 and any(owners.pop()))


def app_action(hass: HomeAssistant, phone: Phone) -> str | None:
    """Return the `notify` action that takes the app's own options. Namesakes share one."""

    def action(entry: ConfigEntry) -> str:
        return slugify(f"{_APP}_{entry.data.get('device_name')}")

    shared = Counter(map(action, hass.config_entries.async_entries(_APP)))
    name = action(phone.app) if phone.app else ""
    return name if shared[name] == 1 and hass.services.has_service("notify", name) else None


def is_away(hass: HomeAssistant, phone: Phone) -> bool:
    """Return whether its tracker, or else its owner, is known to be out of the house."""
    entry = er.async_get(hass).async_get(phone.entity_id)
    states = [hass.states.get(each) for each in _trackers(hass, entry)] or [phone.owner]
    return any(e and e.state not in ("home", "unknown", "unavailable") for e in states)


def _phone(hass: HomeAssistant, entity_id: str, people: Sequence[State]) -> Phone:
    entry = er.async_get(hass).async_get(entity_id)
    device = dr.async_get(hass).async_get(entry.device_id) if entry and entry.device_id else None
    app = None
    if entry and entry.platform == _APP and entry.config_entry_id:
        app = hass.config_entries.async_get_entry(entry.config_entry_id)
    trackers, user_id = set(_trackers(hass, entry)), app and app.data.get("user_id")
    owners = [e for e in people if trackers.intersection(e.attributes.get("device_trackers", ()))]
    owners = owners or [e for e in people if user_id and e.attributes.get("user_id") == user_id]
    owner = owners[0] if len(owners) == 1 else None
    hardware = device.name_by_user or device.name if device else None
    return Phone(
        entity_id,
        (*_names(hass, entity_id), *filter(None, [hardware])),
        owner,
        _names(hass, owner.entity_id) if owner else (),
        app,
    )


def _trackers(hass: HomeAssistant, entry: er.RegistryEntry | None) -> list[str]:
    if not (entry and entry.device_id):
        return []
    parts = er.async_entries_for_device(er.async_get(hass), entry.device_id)
    return [each.entity_id for each in parts if each.domain == "device_tracker"]


def _names(hass: HomeAssistant, entity_id: str) -> tuple[str, ...]:
    state, entry = hass.states.get(entity_id), er.async_get(hass).async_get(entity_id)
    aliases = intent.async_get_entity_aliases(hass, entry, state=state) if state else ()
    return (name_of(hass, entity_id), *aliases)
