"""Reads 「NHKにして」, 「次のチャンネル」, 「入力をHDMI2に」 and 「ネトフリ見たい」."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .....types.catalog import Device
from .....types.commands import Action, Command, Setting
from ...names.media import MUSIC_SERVICES, NEXT_INPUT, RADIO, TERRESTRIAL, WORDS, matching_source
from ...names.names import prefer
from ...text.folding import Spelling, fold, spell
from ...text.numbers import numbers_at, splits_number
from ..clause import LIGHT_VERBS, Clause
from ..dialogue import Dialogue, Understanding
from ..meanings import Simple
from ..picking import likeliest, order
from ..readers import Sentence, Span
from ..targets import Scope, sort_noun
from .players import is_player, is_tv, names_a_device, orders_of, players_in, spans_of, target_of

_LAST_KEY = 12
CHANNEL_WORD = "チャンネル"
_CHANNEL = f"{fold(CHANNEL_WORD)}|ちゃねる|ch(?![a-z])"
_PROGRAMME = re.compile("番組(?=に|を?[変か替]え)")
_COUNTER = re.compile(f"{_CHANNEL}|ちゃん")
_MAY_COUNT = re.compile("ちゃ[んね]|ch|hdmi|えむあい|[0-9一二三四五六七八九十]番?[にへ]")
_OWN = re.compile(
    f"(?P<channel>{_CHANNEL}|{_PROGRAMME.pattern})|(?P<app>あぷり)|(?P<screen>画面)|(?P<show>出(?=し[てと])|みたい$|[見観](?:る|よう)$)"
    "|(?P<once>(?:もう)?(?:[1一]つ|ひとつ|[1一]個|いっこ)|その(?=次|前))"
    "|(?P<up>次|つぎ|(?:別|べつ|他|ほか|隣)の|(?:違う|ちがう)(?=ちゃん|番組))|(?P<down>前|まえ)"
)
_PET_NAME = re.compile("[ぁ-ゖ]ちゃん(?!ねる)")  # はっちゃん
_BACK_TO_TV = re.compile("てれびに(?=戻|もど)")
_CHANGES = re.compile("[変か替換]え|ちぇんじ|変更|回[しす]|まわ[しす]")
_SWITCHES = re.compile("入力|切り?[替換か]え|てれび.*に(?:し|変|か)")
_TUNING = (*LIGHT_VERBS, "on", "start", "apply", "open", "play", "back", "enjoy")
_STEPS = {"up": 1, "forward": 1, "down": -1, "back": -1}


@dataclass(frozen=True, slots=True)
class ChannelChanged:
    """After this, 「もう一つ次」 and 「6にして」 are channels too."""


def read_tv(sentence: Sentence) -> Understanding | None:
    """Return the order for a channel, an input or an app."""
    text, scope = sentence.text, sentence.scope
    spans = [*_names(text), *(_numbers(text) if _MAY_COUNT.search(text.letters) else ())]
    if _SWITCHES.search(text.letters):
        spans += _own_sources(scope, text, spans)
    zapping = isinstance(scope.dialogue.subject, ChannelChanged)
    if not (spans or zapping or _COUNTER.search(text.letters) or _PROGRAMME.search(text.letters)):
        return None
    for said in orders_of(sentence, [*spans, *spans_of(_OWN, text)]):
        goes_on = zapping and said.own and not said.targets and "input" not in said.own
        clause = replace(said, own=said.own | {"channel": ""}) if goes_on else said
        if clause.attributes or not (command := _command(clause, text)):
            continue
        if clause.verb == "back" and command.step and any(map(is_player, scope.dialogue.devices)):
            return Understanding((Simple.UNDO,), Dialogue(scope.dialogue.devices))
        devices = _screens(scope, clause, command)
        if (devices or _lacks_a_tv(clause)) and (ordered := order(scope, clause, devices, command)):
            if command.action is Action.CHANNEL and not ordered.dialogue.waiting:
                return replace(
                    ordered, dialogue=replace(ordered.dialogue, subject=ChannelChanged())
                )
            return ordered
    return None


def _names(text: Spelling) -> Iterator[Span]:
    if back := _BACK_TO_TV.search(text.letters):
        yield *back.span(), f"source:{TERRESTRIAL}"
    for start in range(len(text.letters)):
        for end, line in WORDS.at(text, start):
            name = line.written[0]
            if name == NEXT_INPUT:
                yield start, end, "input" if end - start < 3 else "next_input"
            elif line.kind in ("station", "input", "app") and name != RADIO:
                # 「TVつけて」 names the set, and not its tuner.
                if text.letters[start:end] != "tv":
                    yield start, end, f"{'station' if line.kind == 'station' else 'source'}:{name}"
                socket = end + text.letters.startswith("の", end)
                for stop, number in numbers_at(text, socket) if line.labels == ("hdmi",) else ():
                    stop += text.letters.startswith("番", stop)
                    yield start, stop, f"source:{name}{number:.0f}"


def _own_sources(scope: Scope, text: Spelling, known: Sequence[Span]) -> list[Span]:
    """Find the inputs that an owner has named on the TV, such as ブルーレイ."""
    sources = {
        source
        for device in scope.named(sort_noun("tv"))
        for source in scope.situation.options(device.entity_id).get(Setting.SOURCE, ())
        if ":" not in source
    }
    return [
        (start, start + len(letters), f"source:{source}")
        for source in sorted(sources)
        if len(letters := spell(source).letters) > 2 and (start := text.letters.find(letters)) >= 0
        if text.letters.startswith(("に", "へ"), start + len(letters))
        if not any(at < start + len(letters) and start < end for at, end, _ in known)
    ]


def _numbers(text: Spelling) -> Iterator[Span]:
    for start in range(len(text.letters)):
        for end, number in () if splits_number(text, start) else numbers_at(text, start):
            if number < 1 or number % 1 or splits_number(text, end):
                continue
            if counter := _COUNTER.match(text.letters, end):
                yield start, counter.end(), f"counted:{number:.0f}"
            elif not "ぁ" <= text.letters[start] <= "ゖ":
                yield start, end + text.letters.startswith("番", end), f"number:{number:.0f}"


def _command(clause: Clause, text: Spelling) -> Command | None:
    own, verb = clause.own, clause.verb
    # 「NHKからEテレに」
    chosen = [label.split(":") for label in own if ":" in label and own[label] != "from"]
    if not chosen:
        return _step(clause, text)
    (sort, name), *others = chosen
    particle = own[f"{sort}:{name}"]
    if others or verb not in _TUNING or "up" in own or "down" in own:
        return None
    if particle == "at" and verb not in LIGHT_VERBS:
        return None  # 「Spotifyで音楽かけて」
    is_bare = not (verb or particle in ("to", "at") or len(own) > 1 or names_a_device(clause))
    if is_bare and (sort != "counted" or _PET_NAME.search(text.letters)):
        return None
    if verb == "set" and particle == "object" and _CHANGES.search(text.letters):
        return None  # 「NHKを変えて」
    if sort == "source":
        return Command(Action.SELECT, option=name, setting=Setting.SOURCE)
    if sort == "station":
        return Command(Action.CHANNEL, option=name)
    is_key = names_a_device(clause) and particle == "to" and int(name) <= _LAST_KEY
    sure = sort == "counted" or "channel" in own or (is_key and "input" not in own)
    return Command(Action.CHANNEL, int(name)) if sure else None


def _step(clause: Clause, text: Spelling) -> Command | None:
    own, verb = clause.own, clause.verb
    changes = verb in ("set", "start") and bool(_CHANGES.search(text.letters))
    if "next_input" in own or "input" in own:
        asked = verb in (*LIGHT_VERBS, "press") and ("next_input" in own or changes or "up" in own)
        return Command(Action.SELECT, option=NEXT_INPUT, setting=Setting.SOURCE) if asked else None
    if "channel" not in own or any(":" in label for label in own):
        return None
    way = next((_STEPS[label] for label in own if label in _STEPS), 0)
    if way and verb in (*_TUNING, "forward") and (verb or "object" not in own.values()):
        return Command(Action.CHANNEL, step=way)
    step = _STEPS.get(verb, int(changes))
    return Command(Action.CHANNEL, step=step) if step else None


def _screens(scope: Scope, clause: Clause, command: Command) -> list[Device]:
    """An amplifier has inputs too, if it is named. Spotify is likelier for a speaker."""

    def lists_it(device: Device) -> bool:
        sources = scope.situation.options(device.entity_id).get(Setting.SOURCE, ())
        return bool(matching_source(command.option or "", sources))

    if spell(command.option or "").letters in MUSIC_SERVICES and not names_a_device(clause):
        players = scope.nearest(clause, target_of(clause), players_in(scope, clause))
        return prefer(prefer(players, lists_it), lambda each: not is_tv(scope, each))
    devices = likeliest(scope, clause, lambda each: is_tv(scope, each))
    chooses = command.action is Action.SELECT
    devices = [
        each
        for each in devices
        if is_tv(scope, each) or (chooses and Action.SELECT in each.actions)
    ]
    return prefer(devices, lambda each: command.action in each.actions)


def _lacks_a_tv(clause: Clause) -> bool:
    return any("tv" in target.noun.head for target in clause.targets)
