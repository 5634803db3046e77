"""From the end of speech to the action and the first sound, in real time."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median

from homeassistant.core import HomeAssistant

from demo import programs
from demo.home import load
from demo.instance import async_add_satellite
from devkit.ports import free_port
from devkit.toolchain import say
from devkit.voices import Condition

from . import engine_rig, stock_pipeline
from .bench_report import section, verdict
from .bench_setup import async_small_home
from .report import percentile
from .scoring import Case
from .speech import async_record
from .spoken_rig import ROOM, Moment, Rig, Trial

MOST_RATIO, AIM_RATIO = 0.30, 0.20
# Every command is said in the first, and every second one in the other.
CONDITIONS = {Condition("mei", "close"): 1, Condition("mei-low", "room"): 2}
WARM_UP = "リビングの温度を教えて"

SATELLITE, OTHER, STOCK = "Neko's satellite", "Another client", "Stock pipeline"
TO_ACTION = (Moment.LAST_SOUND, Moment.ACTED)
STAGES = {
    "last sound, until recognition begins": (Moment.LAST_SOUND, Moment.RECOGNISING),
    "recognition": (Moment.RECOGNISING, Moment.RECOGNISED),
    "matching": (Moment.RECOGNISED, Moment.MATCHED),
    "waiting for more words": (Moment.MATCHED, Moment.TURN_ENDED),
    "end of the turn, to the action": (Moment.TURN_ENDED, Moment.ACTED),
    "end of the turn, to the first audio": (Moment.TURN_ENDED, Moment.FIRST_AUDIO),
    "**last sound, to the action**": TO_ACTION,
    "**last sound, to the first audio**": (Moment.LAST_SOUND, Moment.FIRST_AUDIO),
}
NOTES = """\
Both use Whisper small. Neko's times are of the commands that it did right. Its satellite is \
in the default mode and is not called by name. Another client is an \
open microphone streamed into Neko's pipeline, as from a phone or Voice PE; it fetches no reply. \
The stock pipeline is Home Assistant's VAD with its default 0.7 s of silence, \
wyoming-faster-whisper and the built-in agent. That agent understands little Japanese, so its time \
is to the end of its intent stage whether or not it acted, which favours it.

"""

type Trials = Mapping[str, Sequence[Trial]]  # by client, in the order of the commands


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return the times by stage, their ratios, and the outcomes of requests with pauses."""
    cases = load(Path(__file__).with_name("spoken_cases.yaml"))
    home, port, hat_port = await async_small_home(hass), free_port(), free_port()
    async with (
        engine_rig.neko(hass, folder) as neko,
        stock_pipeline.serving(hass, folder),
        programs.satellite(folder, port, hat_port) as satellite,
    ):
        await async_add_satellite(hass, neko.entry, port, home.areas[ROOM], satellite.log)

        async def linked() -> bool:
            return any(each.state == "idle" for each in hass.states.async_all("assist_satellite"))

        await satellite.async_until(linked)
        await neko.async_ready()
        rig = Rig(home, neko, hat_port)
        await _async_say_all(rig, next(iter(CONDITIONS)), [{"say": WARM_UP}])
        trials = {
            condition: await _async_say_all(rig, condition, cases["commands"][::every])
            for condition, every in CONDITIONS.items()
        }
        # So that a request that was misheard, and dropped as talk, does not count as cut.
        [device] = neko.entry.runtime_data.tools.satellites
        await device.async_prefer(mode="open")
        pauses = await _async_pauses(rig, cases["paused"])
    return "".join(_stages(*each) for each in trials.items()) + _ratios(trials) + NOTES + pauses


async def _async_say_all(rig: Rig, condition: Condition, cases: Sequence[Case]) -> Trials:
    """Say each command every way in turn, so that all meet the same load."""
    recordings = await async_record((case["say"] for case in cases), [condition])
    ways = {
        SATELLITE: rig.async_by_satellite,
        OTHER: rig.async_by_other_client,
        STOCK: rig.async_by_stock,
    }
    trials: dict[str, list[Trial]] = {client: [] for client in ways}
    for case in cases:
        for client, way in ways.items():
            trials[client].append(trial := await way(case, recordings[case["say"], condition]))
            took = (
                "no action"
                if (seconds := trial.between(*TO_ACTION)) is None
                else f"{seconds:.2f} s"
            )
            say(f"{condition} {case['say']}: {client} heard 「{trial.heard}」, {took}")
    return trials


def _counts(client: str, trial: Trial) -> bool:
    return (trial.right or client == STOCK) and trial.between(*TO_ACTION) is not None


def _stages(condition: Condition, trials: Trials) -> str:
    def cell(client: str, stage: tuple[Moment, Moment]) -> str:
        seconds = [each.between(*stage) for each in trials[client] if _counts(client, each)]
        ms = [each * 1000 for each in seconds if each is not None]
        return f"{median(ms):.0f} / {percentile(ms, 95):.0f}" if ms else "-"

    right = (f"{sum(each.right for each in own)} of {len(own)}" for own in trials.values())
    return section(
        f"From the end of speech, in milliseconds as median / p95: {condition}",
        ["Stage", *trials],
        [
            *(
                [label, *(cell(client, stage) for client in trials)]
                for label, stage in STAGES.items()
            ),
            ["commands done right", *right],
        ],
    )


def _ratios(by_condition: Mapping[Condition, Trials]) -> str:
    rows: list[list[object]] = []
    for condition, trials in by_condition.items():
        for client in (SATELLITE, OTHER):
            pairs = [
                (own.between(*TO_ACTION) or 0, stock.between(*TO_ACTION) or 0)
                for own, stock in zip(trials[client], trials[STOCK], strict=True)
                if _counts(client, own) and _counts(STOCK, stock)
            ]
            if not pairs:
                rows.append([condition, client, 0, *"-----"])
                continue
            own_s, stock_s = map(median, zip(*pairs, strict=True))
            ratio = own_s / stock_s
            figures = (f"{own_s:.2f} s", f"{stock_s:.2f} s", f"{ratio:.2f}")
            goals = (verdict(f"{most:.2f}", ratio <= most) for most in (MOST_RATIO, AIM_RATIO))
            rows.append([condition, client, len(pairs), *figures, *goals])
    return section(
        "Median from the last sound to the action, on the same recordings",
        ["Voice", "Client", "Commands", "Neko", STOCK, "Ratio", "Target", "Aim"],
        rows,
    )


async def _async_pauses(rig: Rig, kinds: Mapping[str, Sequence[Case]]) -> str:
    texts = [text for cases in kinds.values() for case in cases for text in case["say"]]
    recordings, rows = await async_record(texts, list(CONDITIONS)), []
    for kind, cases in kinds.items():
        for condition in CONDITIONS:
            trials = []
            for case in cases:
                speech, *rest = (recordings[text, condition] for text in case["say"])
                for pause_s, more in zip(case["pauses"], rest, strict=True):
                    speech = speech.then(pause_s, more)
                trials.append(trial := await rig.async_by_satellite(case, speech))
                outcome = "right" if trial.right else "not right"
                say(f"{condition} {'…'.join(case['say'])}: heard 「{trial.heard}」, {outcome}")
            counts = (sum(map(_is_whole, trials)), sum(each.right for each in trials))
            rows.append([kind, condition, *(f"{each} of {len(trials)}" for each in counts)])
    return section(
        "Requests with pauses, through Neko's satellite",
        ["Pause", "Voice", "Not cut", "Ended right"],
        rows,
    )


def _is_whole(trial: Trial) -> bool:
    """Whether it was one turn, whose transcript is of all the sound up to the last word."""
    return trial.turns == 1 and (trial.between(Moment.LAST_SOUND, Moment.RECOGNISING) or 0) > 0
