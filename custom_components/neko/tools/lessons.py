"""Keeps, lists and drops what the cat is taught. Only the reflex leads here, and no model."""

from collections.abc import Sequence
from typing import override

from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.exceptions import HomeAssistantError

from ..devices.lessons import TooManyLessonsError
from ..error_log import log_fault
from ..types.calls import Call
from ..types.catalog import Device
from ..types.commands import Action, Command
from ..types.facts import Fact, Listed, Value
from ..types.lessons import MAX_LESSONS, Lesson, LessonKind
from ..types.results import Result, Status
from .context import Caller, Right, ToolContext
from .schedule.describe import deed_fact
from .tool import Arguments, Effect, Resolved, Tool

MAX_TOLD = 5

_MAY_OPEN = (Action.ON, Action.OFF, Action.PRESS, Action.OPEN, Action.UNLOCK, Action.SET)


class Lessons(Tool):
    """An `op` is `learn` a `lesson`, `restore`, or `list`, `drop` or `clear` some `ids`."""

    name = "lessons"

    @override
    def effect(self, arguments: Arguments) -> Effect:
        return {"list": Effect.READS, "clear": Effect.RISKS}.get(arguments["op"], Effect.COMMITS)

    @override
    def right(self, arguments: Arguments) -> Right | None:
        return Right.TEACHING

    @override
    def proposal(self, context: ToolContext, arguments: Arguments) -> Fact:
        return Fact("deed.unlearn_all", count=len(_meant(context, arguments)))

    @override
    async def async_resolve(
        self, context: ToolContext, caller: Caller, arguments: Arguments
    ) -> Resolved:
        if not await _async_controls_everything(context, caller):
            return [Result.failure(Status.NOT_ALLOWED, Fact("not_allowed.teaching"))]
        await context.home.async_catalog()
        if arguments["op"] == "clear" and not _meant(context, arguments):
            return [Result.of(Fact("lesson.none"))]
        return None

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        meant = _meant(context, arguments)
        try:
            match arguments["op"]:
                case "learn":
                    return await _async_learn(context, Lesson.from_json(arguments["lesson"]))
                case "restore":
                    return await _async_restore(context, arguments)
                case "drop" | "clear":
                    return await _async_drop(context, meant)
        except TooManyLessonsError:
            return Result.failure(Status.OUT_OF_RANGE, Fact("lesson.too_many", most=MAX_LESSONS))
        except HomeAssistantError as err:
            log_fault("Saving what Neko was taught failed", err)
            return Result.failure(Status.FAILED, Fact("lesson.not_saved"))
        told = [_fact(context, each) for each in reversed(meant[-MAX_TOLD:])]
        more = [Fact("lesson.more", count=len(meant) - MAX_TOLD)] * (len(meant) > MAX_TOLD)
        return Result(Status.DONE, (*told, *more) or (Fact("lesson.none"),))


def _meant(context: ToolContext, arguments: Arguments) -> list[Lesson]:
    known = context.home.lessons.all
    return [each for each in known if "ids" not in arguments or each.id in arguments["ids"]]


async def _async_controls_everything(context: ToolContext, caller: Caller) -> bool:
    """A lesson holds for everybody, so it could have others work what its teacher may not."""
    if (user_id := caller.context.user_id) is None:
        return True
    user = await context.hass.auth.async_get_user(user_id)
    return bool(user and user.permissions.access_all_entities(POLICY_CONTROL))


async def _async_learn(context: ToolContext, lesson: Lesson) -> Result:
    if lesson.kind is LessonKind.NICKNAME:
        for device in context.home.devices(lesson.entity_ids):
            if _may_open(context, device):
                refusal = Fact("lesson.entrance", device=context.home.label(device))
                return Result.failure(Status.FORBIDDEN, refusal)
    old = await context.home.lessons.async_change(add=[lesson])
    return Result(Status.DONE, (_fact(context, lesson, new=True),), undo=(_undo(old, [lesson]),))


async def _async_drop(context: ToolContext, lessons: Sequence[Lesson]) -> Result:
    old = await context.home.lessons.async_change(remove=[each.id for each in lessons])
    return Result(Status.DONE, (_dropped(old),), undo=(_undo(old, ()),) if old else ())


async def _async_restore(context: ToolContext, arguments: Arguments) -> Result:
    back = list(map(Lesson.from_json, arguments["lessons"]))
    old = await context.home.lessons.async_change(back, arguments["ids"])
    told = [_fact(context, each) for each in back[:MAX_TOLD]]
    facts = (Fact("lesson.restored"), *told) if back else (_dropped(old),)
    return Result(Status.DONE, facts, undo=(_undo(old, back),))


def _undo(old: Sequence[Lesson], new: Sequence[Lesson]) -> Call:
    back, ids = [each.as_json() for each in old], [each.id for each in new]
    return Call(Lessons.name, {"op": "restore", "lessons": back, "ids": ids})


def _may_open(context: ToolContext, device: Device) -> bool:
    actions = device.actions & {*_MAY_OPEN} or device.actions  # a panel or a select has its own
    return any(context.reach_finder.reach(device, Command(each)) for each in actions)


def _dropped(lessons: Sequence[Lesson]) -> Fact:
    if not lessons:
        return Fact("lesson.unknown")
    titles = {(each.kind, each.word): title(each) for each in lessons}
    return Fact("lesson.dropped", titles=Listed(list(titles.values())))


def _fact(context: ToolContext, lesson: Lesson, *, new: bool = False) -> Fact:
    """Read it back."""
    said, form = title(lesson), lesson.kind.value
    if lesson.kind is LessonKind.USUAL and lesson.entity_ids:
        said = Fact("taught.of", devices=_labels(context, lesson), title=said)
    if lesson.kind is LessonKind.PHRASE and not _is_of_devices(lesson):
        form = "orders"
    meant = meaning(context, lesson) or context.options.name
    if new:
        return Fact(f"lesson.learnt.{form}", title=said, meaning=meant)
    return Fact(f"lesson.is.{form}", title=said, meaning=meant)


def title(lesson: Lesson) -> Fact:
    """Return the words that use it."""
    if lesson.kind is LessonKind.USUAL:
        return Fact(f"usual.{lesson.word}")
    return Fact("quote", text=lesson.word)


def meaning(context: ToolContext, lesson: Lesson) -> Value:
    """Return what they stand for, by the names that devices have now."""
    match lesson.kind:
        case LessonKind.NICKNAME:
            return _labels(context, lesson)
        case LessonKind.USUAL:
            return Fact(f"usual_value.{lesson.word}", value=lesson.value)
        case LessonKind.PHRASE if _is_of_devices(lesson):
            return deed_fact(context, [Call(**each) for each in lesson.calls])
    return Fact("quote", text=lesson.orders) if lesson.orders else None


def lesson_row(context: ToolContext, lesson: Lesson, language: str) -> dict[str, object]:
    """Return it for the card."""
    words, told = context.languages.of(language).words, meaning(context, lesson)
    if lesson.kind is LessonKind.PHRASE and _is_of_devices(lesson):
        told = Fact("taught.deeds", deed=told)
    elif lesson.kind is LessonKind.USUAL and lesson.entity_ids:
        told = Fact("taught.only_for", devices=_labels(context, lesson), value=told)
    return {
        "id": lesson.id,
        "kind": lesson.kind,
        "title": words(title(lesson)),
        "meaning": words(told),
        "gone": not all(map(context.home.device, lesson.all_entity_ids)),
    }


def _is_of_devices(lesson: Lesson) -> bool:
    return all(each["tool"] == "control_device" for each in lesson.calls)


def _labels(context: ToolContext, lesson: Lesson) -> Value:
    labels = list(map(context.home.label, context.home.devices(lesson.entity_ids)))
    return Listed(labels) if labels else Fact("taught.gone")
