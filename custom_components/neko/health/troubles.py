"""The one list of the cat's troubles. A trouble that lasts becomes a repair."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import partial

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.event import async_call_later
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN, REPAIRS_URL

# Longer than a restart of the engine, of VOICEVOX, or of the integrations that own the devices.
GRACE = timedelta(minutes=3)
AT_ONCE = timedelta()
SIGNAL_TROUBLES = SignalType[()]("neko_troubles")


class TroubleKind(StrEnum):
    """Each is also a repair's key in the translations, and a key in `frontend/trouble.js`."""

    ENGINE_UNREACHABLE = auto()
    CERTIFICATE_CHANGED = auto()
    KEY_REFUSED = auto()
    ENGINE_STARTING = auto()
    MODEL_MISSING = auto()
    MODEL_UNKNOWN = auto()
    MODEL_FAILING = auto()
    SERVER_STT_DOWN = auto()
    SERVER_TTS_DOWN = auto()
    PIPELINE_DELETED = auto()
    PIPELINE_STT = auto()
    PIPELINE_AGENT = auto()
    PIPELINE_TTS = auto()
    NO_LOCAL_STT = auto()
    NO_LOCAL_TTS = auto()
    SATELLITE_OFFLINE = auto()
    SATELLITE_NOT_PAIRED = auto()
    SATELLITE_OUTDATED = auto()
    SATELLITE_MICROPHONE = auto()
    SATELLITE_SPEAKER = auto()
    SPEAKER_GONE = auto()
    SPEAKER_OFFLINE = auto()
    FALLBACK_VOICE = auto()
    NOTHING_EXPOSED = auto()
    CACHE_MISSING = auto()


class Loss(StrEnum):
    """What a trouble takes from the cat, the worst first."""

    HEARING = auto()
    ANSWERING = auto()
    SPEAKING = auto()
    THINKING = auto()  # the reflex still controls the home


@dataclass(frozen=True, slots=True)
class Trouble:
    """One thing that is wrong."""

    cause: TroubleKind
    loss: Loss | None = None  # one that takes nothing is only a repair
    subject: str = ""  # tells apart those of one cause
    placeholders: Mapping[str, str] = field(default_factory=dict)
    grace: timedelta | None = GRACE  # `None` if Home Assistant has a repair of its own
    screens: Mapping[str, Loss] = field(default_factory=dict)  # what each satellite loses, by id

    @property
    def issue_id(self) -> str:
        """Return its repair's id."""
        return f"{self.cause}:{self.subject}" if self.subject else self.cause.value


@dataclass(slots=True)
class Findings:
    """The result of one look at everything."""

    troubles: list[Trouble] = field(default_factory=list)
    # The causes, and the ids of single repairs, of which there is no telling for now.
    undecided: set[str] = field(default_factory=set)


class Troubles:
    """A repair outlasts a reload, and goes only on evidence that its trouble has."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._findings = Findings()
        self._timers: dict[str, CALLBACK_TYPE] = {}  # kept once fired, until the trouble ends
        self._lasted: set[str] = set()
        self.shown: list[tuple[Trouble, bool]] = []
        """Those for the LCD and the card, the worst first, each with whether it has a repair.

        One whose repair the owner has ignored is left out.
        """

    def rows(self) -> list[dict[str, object]]:
        """Return those that are shown, as any user may see them: with no address."""
        return [
            {
                "cause": trouble.cause.value,
                "loss": str(trouble.loss),
                "name": trouble.placeholders.get("name"),
                "has_repair": has_repair,
            }
            for trouble, has_repair in self.shown
        ]

    @callback
    def async_update(self, findings: Findings) -> None:
        """Take what is wrong now."""
        self._findings = findings
        present = {each.issue_id for each in findings.troubles}
        repairs = {key for domain, key in ir.async_get(self._hass).issues if domain == DOMAIN}
        for issue_id in (repairs | self._timers.keys()) - present:
            if _is_over(issue_id, findings.undecided):
                self._async_forget(issue_id)
                ir.async_delete_issue(self._hass, DOMAIN, issue_id)
        for trouble in findings.troubles:
            if trouble.grace == AT_ONCE or trouble.issue_id in self._lasted:
                self._async_raise(trouble)
            elif trouble.grace and trouble.issue_id not in self._timers:
                job = HassJob(partial(self._async_on_lasted, trouble.issue_id))
                self._timers[trouble.issue_id] = async_call_later(self._hass, trouble.grace, job)
        self._async_show()

    @callback
    def async_stop(self) -> None:
        """Stop waiting. The repairs stay."""
        for issue_id in list(self._timers):
            self._async_forget(issue_id)

    @callback
    def _async_forget(self, issue_id: str) -> None:
        self._lasted.discard(issue_id)
        if cancel := self._timers.pop(issue_id, None):
            cancel()

    @callback
    def _async_on_lasted(self, issue_id: str, _now: datetime) -> None:
        self._lasted.add(issue_id)
        self.async_update(self._findings)

    @callback
    def _async_raise(self, trouble: Trouble) -> None:
        ir.async_create_issue(
            self._hass,
            DOMAIN,
            trouble.issue_id,
            is_fixable=trouble.cause is TroubleKind.PIPELINE_DELETED,
            learn_more_url=REPAIRS_URL,
            severity=ir.IssueSeverity.ERROR if trouble.loss else ir.IssueSeverity.WARNING,
            translation_key=trouble.cause.value,
            translation_placeholders=dict(trouble.placeholders),
        )

    @callback
    def _async_show(self) -> None:
        registry, shown = ir.async_get(self._hass), []
        for loss in Loss:
            for trouble in (each for each in self._findings.troubles if each.loss is loss):
                issue = registry.async_get_issue(DOMAIN, trouble.issue_id)
                if not (issue and issue.dismissed_version):
                    shown.append((trouble, trouble.grace is None or bool(issue and issue.active)))
        if shown != self.shown:
            self.shown = shown
            async_dispatcher_send(self._hass, SIGNAL_TROUBLES)


def _is_over(issue_id: str, undecided: Collection[str]) -> bool:
    """Neko's other repairs, such as the memory's, are raised and cleared by their own parts."""
    cause = issue_id.partition(":")[0]
    return cause in TroubleKind and cause not in undecided and issue_id not in undecided
