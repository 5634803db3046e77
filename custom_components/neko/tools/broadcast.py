"""The tool that speaks elsewhere: on speakers, through Alexa, or in public."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import probatio

from ..language.ja.text.phrasing import listing
from ..social import Posted, post_line
from .base import Arguments, Effect, Result, Tool
from .delivery import async_deliver
from .guarded import stopped
from .kit import Asker, Kit, Right
from .parameter import Parameter
from .targets import async_choose_speakers, async_named

MAX_TEXT_LENGTH = 3000  # Bluesky's limit in bytes; one of its 300 graphemes may be many characters
POST_TIMEOUT_S = 75
SOCIAL = "social"


class Broadcast(Tool):
    """Sends a text down one channel."""

    name = "broadcast"
    description = "家じゅうに伝える、アレクサを使う、投稿する"
    parameters = (
        Parameter(
            "channel", str, choices=("voice", "alexa_say", "alexa_routine", SOCIAL), required=True
        ),
        Parameter("text", str, required=True, max_length=MAX_TEXT_LENGTH),
        Parameter("target", str, "A room, or a speaker's name or entity ID", prompted=False),
    )
    usual_effect = Effect.COMMITS
    timeout_s = POST_TIMEOUT_S

    def clean(self, arguments: Mapping[str, Any]) -> Arguments:
        """Also refuse a target that would be ignored."""
        cleaned = super().clean(arguments)
        if "target" in cleaned and cleaned["channel"] in ("alexa_routine", SOCIAL):
            raise probatio.Invalid(f"{cleaned['channel']} does not take target")
        return cleaned

    def effect(self, arguments: Arguments) -> Effect:
        """Count a routine as working a device, which is what most of them do."""
        return Effect.WORKS if arguments["channel"] == "alexa_routine" else Effect.COMMITS

    def right(self, arguments: Arguments) -> Right | None:
        """Return that posting needs a right."""
        return Right.POSTING if arguments["channel"] == SOCIAL else None

    def proposal(self, arguments: Arguments) -> str:
        """Read the text back."""
        verbs = {SOCIAL: "と投稿して", "alexa_routine": "の定型アクションを実行して"}
        return f"「{arguments['text']}」{verbs.get(arguments['channel'], 'と伝えて')}"

    async def async_run(self, kit: Kit, asker: Asker, arguments: Arguments) -> Result:
        """Send it."""
        text, target = arguments["text"], arguments.get("target")
        if arguments["channel"] in ("voice", "alexa_say"):
            reach = kit.house.guard.speech_reach(text)
            again = partial(self.async_call, kit, arguments=arguments)
            if refusal := stopped(kit, asker, reach, "その言葉", again):
                return refusal
        match arguments["channel"]:
            case "voice":
                chosen = await async_choose_speakers(kit, target)
                sendings = {each: kit.announcer.async_say(each, text) for each in chosen}
            case "alexa_say":
                chosen = await async_named(kit, kit.alexa.speakers, target)
                sendings = {each: kit.alexa.async_say(each, text, asker.context) for each in chosen}
            case "alexa_routine":
                return await _async_routine(kit, asker, text)
            case _:
                if kit.social.can_post and not asker.approves:
                    return self.hold(kit, arguments)
                return await _async_post(kit, text)
        if not sendings:
            return no_speaker(target)
        return await async_deliver(kit, sendings, "伝えたぞ。", "今から伝えるぞ。")


def no_speaker(target: str | None) -> Result:
    """Say that there is nowhere to speak."""
    where = f"「{target}」に" if target else ""
    return Result(f"{where}声を出せる先がない。設定で選んでくれ。", error="no_speaker")


async def _async_routine(kit: Kit, asker: Asker, name: str) -> Result:
    alexa = kit.alexa
    found = alexa.find_routines(name)
    if len(found) != 1:
        choices = listing([alexa.routine_name(each) for each in found or alexa.routines], 8)
        speech = f"使える定型アクションは、{choices}である。" if choices else ""
        return Result(f"「{name}」という定型アクションは分からぬ。{speech}", error="no_routine")
    name, reach = alexa.routine_name(found[0]), kit.house.guard.script_reach(found[0])
    again = partial(_async_routine, kit, name=found[0])
    if refusal := stopped(kit, asker, reach, f"定型アクション「{name}」", again):
        return refusal
    return await async_deliver(
        kit,
        {found[0]: alexa.async_run_routine(found[0], asker.context)},
        f"定型アクション「{name}」を実行したぞ。",
        f"定型アクション「{name}」を、アレクサに頼んだところである。",
    )


async def _async_post(kit: Kit, text: str) -> Result:
    if not kit.social.enabled:
        return Result("投稿するアカウントが、設定されておらぬ。", error="no_account")
    if kit.social.can_post:
        posts = await kit.social.async_post(text)
    else:  # not even tried, since nobody has approved it
        posts = tuple(Posted(name, problem=why) for name, why in kit.social.obstacles.items())
    rows = [
        {
            "service": each.service.value,
            "url": each.url,
            "problem": each.problem and each.problem.value,
        }
        for each in posts
    ]
    return Result(
        "".join(map(post_line, posts)),
        {"results": rows},
        "not_posted" if all(each.problem for each in posts) else None,
    )


BROADCAST = Broadcast()
