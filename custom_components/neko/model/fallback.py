"""Decides which model thinks, and falls back from one to the other."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from homeassistant.core import callback

from ..agent.extras import async_add_extras
from ..agent.lines import Line
from ..agent.session import Thread
from ..agent.turn import Path, Turn
from ..const import (
    CONF_DEEP_AGENT,
    CONF_DEEP_ROUTE,
    CONF_EXTRA_APIS,
    CONF_EXTRA_SCRIPTS,
    CONF_EXTRAS_LOCAL,
    CONF_FIRST_TOKEN,
    DEFAULT_FIRST_TOKEN_S,
)
from ..language.ja.claims import Claims
from ..language.ja.reflex import asks
from ..server.coordinator import ServerCoordinator
from ..states import is_usable
from ..tools import TOOLS, Kit, Tool
from . import prompt
from .backends import AgentBrain, Brain, ServerBrain, is_fit_agent
from .calls import Calls
from .posts import PostWriter
from .prompt_cache import Upkeep
from .tool_loop import Brief, ModelTurn

TURN_TIMEOUT_S = 85
# A Pi reads a cold prompt in about half a minute.
FIRST_TOKEN_WARM_S = 30
FIRST_TOKEN_COLD_S = 55
DEEP_FIRST_TOKEN_S = 40  # while somebody waits
LATE_TIMEOUT_S = 300
DEEP_REST_S = 60


@dataclass(frozen=True, slots=True)
class Question:
    """What a model is to answer."""

    turn: Turn
    thread: Thread
    said: str
    notes: tuple[str, ...]
    may_act: bool
    wary: bool


class Mind:
    """The local model and, if one is set, the deep brain."""

    def __init__(
        self, kit: Kit, coordinator: ServerCoordinator, character: str, posts: PostWriter
    ) -> None:
        self._kit = kit
        self._options = options = kit.entry.options
        self._coordinator = coordinator
        self._character = character
        self._posts = posts
        self._upkeep = Upkeep(coordinator)
        self._cache_used = False
        self._server_run: tuple[str | None] | None = None
        self._deep_failed_at: float | None = None
        self.deep: str | None = options.get(CONF_DEEP_ROUTE) or options.get(CONF_DEEP_AGENT)

    @property
    def deep_is_up(self) -> bool:
        """Whether the deep brain is there, and has not just failed."""
        failed_at, hass = self._deep_failed_at, self._kit.hass
        if not self.deep or (failed_at and time.monotonic() - failed_at < DEEP_REST_S):
            return False
        if self._options.get(CONF_DEEP_ROUTE):
            return self._coordinator.offers(self.deep)
        return is_usable(hass, self.deep) and is_fit_agent(hass, self.deep)

    async def async_think(self, question: Question) -> None:
        """Answer now, or mark the turn as handed over."""
        turn, utterance = question.turn, question.turn.utterance
        named, second = utterance.backend, self.deep_is_up
        trouble = None
        if second and not named and asks.wants_thought(utterance.text):
            turn.handed_over = True
        elif not (self.deep and named is Path.DEEP):
            trouble = await self._async_local(
                question, hurried=second, partner=second and not named
            )
            if not (turn.handed_over or (trouble and second)):
                return self._admit(turn, trouble)
        if turn.handed_over and not utterance.waits:
            return None
        turn.handed_over = False
        if not await self._async_deep(question):
            return None
        if trouble in (None, Line.TIMEOUT):  # a local model that was only slow gets its full time
            trouble = await self._async_local(question)
        return self._admit(turn, trouble)

    async def async_think_late(self, question: Question) -> Line:
        """Answer a question that was handed over. Return the line that leads into the answer."""
        if not await self._async_deep(question, late=True):
            return Line.ABOUT_THAT
        return Line.GAVE_UP if await self._async_local(question, late=True) else Line.SHALLOW

    def _admit(self, turn: Turn, trouble: Line | None) -> None:
        if trouble:
            turn.say(trouble.text(turn.utterance.japanese))
            turn.forget = turn.failed = True

    async def _async_local(
        self,
        question: Question,
        *,
        hurried: bool = False,
        partner: bool = False,
        late: bool = False,
    ) -> Line | None:
        prefix = await self._async_local_prefix()

        def first_token_s(request: dict[str, Any]) -> float:
            if hurried:
                patience = float(self._options.get(CONF_FIRST_TOKEN, DEFAULT_FIRST_TOKEN_S))
                return min(patience + self._upkeep.reading_time_s(request), FIRST_TOKEN_COLD_S)
            if late:
                return LATE_TIMEOUT_S
            return FIRST_TOKEN_WARM_S if self._upkeep.is_warm(prefix) else FIRST_TOKEN_COLD_S

        self._cache_used = True
        alone = self.deep and not partner
        brief = Brief(
            ServerBrain(self._coordinator, side=late),
            prefix,
            question.thread,
            f"{question.said}\n{prompt.ON_YOUR_OWN}" if alone else question.said,
            first_token_s,
            LATE_TIMEOUT_S if late else TURN_TIMEOUT_S,
            prompt.MAX_REPLY_TOKENS,
            has_partner=bool(self.deep),
            may_hand_over=partner,
        )
        return await self._async_run(question, brief, Path.LOCAL)

    async def _async_deep(self, question: Question, *, late: bool = False) -> Line | None:
        brain: Brain = ServerBrain(self._coordinator, self.deep, side=True)
        if not self._options.get(CONF_DEEP_ROUTE):
            brain = AgentBrain(self._kit.hass, str(self.deep), question.turn.utterance)
        catalog = (await self._kit.house.async_names()).catalog
        system = prompt.system_text(self._character, catalog, prompt.LATE_RULE if late else "")
        # The local model's hand-overs are no example for this one.
        talk = [each for each in question.thread.exchanges if each.reply != prompt.HAND_OVER]
        brief = Brief(
            brain,
            prompt.Prefix(system, await self._async_with_extras()),
            replace(question.thread, exchanges=talk),
            question.said,
            lambda _: LATE_TIMEOUT_S if late else DEEP_FIRST_TOKEN_S,
            LATE_TIMEOUT_S if late else TURN_TIMEOUT_S,
            prompt.MAX_DEEP_TOKENS,
        )
        trouble = await self._async_run(question, brief, Path.DEEP)
        self._deep_failed_at = time.monotonic() if trouble else None
        return trouble

    async def _async_run(self, question: Question, brief: Brief, path: Path) -> Line | None:
        turn = question.turn
        turn.path = path
        claims = Claims((await self._kit.house.async_names()).catalog, turn.utterance.text)
        claims.quote(question.notes)
        if not question.may_act:  # 「さっき何をした？」
            claims.recall(deed.label for deed in question.thread.deeds)
        calls = Calls(self._kit, turn, claims, self._posts, question.may_act, brief.prefix.tools)
        if question.wary:
            calls.wary_of.add(Tool.source)
        return await ModelTurn(turn, calls, brief).async_run()

    async def _async_local_prefix(self) -> prompt.Prefix:
        catalog = (await self._kit.house.async_names()).catalog
        rule = prompt.HAND_OVER_RULE if self.deep else ""
        tools = await self._async_with_extras() if self._options.get(CONF_EXTRAS_LOCAL) else TOOLS
        return prompt.Prefix(prompt.system_text(self._character, catalog, rule), tools)

    async def _async_with_extras(self) -> Mapping[str, Tool]:
        apis, scripts = (
            self._options.get(key, ()) for key in (CONF_EXTRA_APIS, CONF_EXTRA_SCRIPTS)
        )
        return await async_add_extras(self._kit.hass, TOOLS, apis, scripts)

    async def async_keep_up(self, thread: Thread) -> None:
        """Do the work that is left for idle moments."""
        if self._server_run:
            prefix = await self._async_local_prefix()
            await self._upkeep.async_run(prefix, thread, again=self._cache_used)
            self._cache_used = False

    @callback
    def async_server_restarted(self) -> bool:
        """Return whether the server has come, gone or lost its cache since this was last asked."""
        status = self._coordinator.data if self._coordinator.last_update_success else None
        up = status and self._coordinator.offers(self._coordinator.model)
        run = (status.chat.instance,) if status and up else None
        if run == self._server_run:
            return False
        self._server_run = run
        self._upkeep.go_cold()
        return True
