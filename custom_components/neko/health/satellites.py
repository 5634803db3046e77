"""The troubles of satellites and speakers, and the line on each satellite's LCD."""

from homeassistant.const import CONF_HOST, Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..satellite import Satellite, Satellites
from ..satellite.pairing import OUTDATED
from ..states import exists, is_usable, name_of
from .troubles import AT_ONCE, GRACE, Findings, Loss, Trouble, TroubleKind, Troubles

_OF_THE_SOUND = {TroubleKind.SATELLITE_MICROPHONE, TroubleKind.SATELLITE_SPEAKER}


@callback
def async_in_use(hass: HomeAssistant, satellites: Satellites) -> list[Satellite]:
    """Leave out those whose entity, which is what connects them, the owner has disabled."""
    registry = er.async_get(hass)

    def is_disabled(satellite: Satellite) -> bool:
        found = registry.async_get_entity_id(Platform.ASSIST_SATELLITE, DOMAIN, satellite.id)
        return found is not None and registry.entities[found].disabled

    return [each for each in satellites if not is_disabled(each)]


def find_satellite_troubles(findings: Findings, satellite: Satellite) -> None:
    """Add them. A satellite shows these on its LCD by itself."""
    report, subentry = satellite.report, satellite.subentry
    names = {"name": subentry.title, "host": subentry.data[CONF_HOST]}
    found = []
    if satellite.connected:
        if report.microphone_fault:
            found.append((TroubleKind.SATELLITE_MICROPHONE, Loss.HEARING, GRACE))
        if report.speaker_fault:
            found.append((TroubleKind.SATELLITE_SPEAKER, Loss.SPEAKING, GRACE))
    elif refusal := satellite.link.refusal:  # which will not mend itself
        cause = (
            TroubleKind.SATELLITE_OUTDATED
            if refusal == OUTDATED
            else TroubleKind.SATELLITE_NOT_PAIRED
        )
        found.append((cause, Loss.HEARING, AT_ONCE))
    else:
        found.append((TroubleKind.SATELLITE_OFFLINE, Loss.HEARING, GRACE))
    if not satellite.connected:
        findings.undecided |= {f"{cause}:{satellite.id}" for cause in _OF_THE_SOUND}
    findings.troubles += [
        Trouble(cause, loss, satellite.id, names, grace) for cause, loss, grace in found
    ]


@callback
def async_find_speaker_troubles(
    hass: HomeAssistant, findings: Findings, chosen: list[str], own: list[str]
) -> None:
    """Add those of the chosen speakers. Neko's `own` satellites have theirs already."""
    silent = not any(is_usable(hass, each) for each in chosen)
    for entity_id in chosen:
        names = {"name": name_of(hass, entity_id)}
        if not exists(hass, entity_id):
            findings.troubles.append(
                Trouble(TroubleKind.SPEAKER_GONE, Loss.SPEAKING, entity_id, names)
            )
        elif silent and entity_id not in own:  # a TV among several is often off
            trouble = Trouble(TroubleKind.SPEAKER_OFFLINE, Loss.SPEAKING, entity_id, names)
            findings.troubles.append(trouble)


@callback
def async_show_on_screen(satellite: Satellite, troubles: Troubles) -> None:
    """Tell a satellite the worst of what it has lost."""
    found = [
        (loss, trouble.cause is TroubleKind.ENGINE_STARTING, has_repair)
        for loss in Loss
        for trouble, has_repair in troubles.shown
        if trouble.screens.get(satellite.id) is loss
    ]
    loss, starting, has_repair = found[0] if found else (None, False, False)
    satellite.async_show_trouble(loss, starting=starting, has_repair=has_repair)
