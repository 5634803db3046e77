"""The phrases cover what the code says, in every style; and an owner's file is read as meant."""

import ast
import json
import math
import random
import re
from collections import defaultdict
from functools import cache
from itertools import product

import pytest
from homeassistant.components import weather
from homeassistant.components.cover import CoverState
from homeassistant.components.lock import LockState
from homeassistant.components.media_player import MediaPlayerState
from homeassistant.components.vacuum import VacuumActivity

from custom_components.neko.devices.kinds import KINDS
from custom_components.neko.language.abilities import SORTS
from custom_components.neko.language.arithmetic import Operator
from custom_components.neko.language.backstop import Backstop
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.reflex.speech_acts import is_question
from custom_components.neko.language.ja.text.activities import WORDS
from custom_components.neko.language.languages import STYLES, Languages, placeholders
from custom_components.neko.language.measures import FOODS, MEASURES
from custom_components.neko.language.outcomes import as_facts, of_routine
from custom_components.neko.language.phrasebook import PLACEHOLDER, Flaw
from custom_components.neko.language.reply import STOCK_PHRASES
from custom_components.neko.search.providers import SearchFailure
from custom_components.neko.server.errors import ServerFailure
from custom_components.neko.social.errors import PostFailure
from custom_components.neko.types.calls import Call, Consent, HeldCall
from custom_components.neko.types.catalog import Catalog, Device, Kind, Label
from custom_components.neko.types.commands import Action, Command, Mode, Setting
from custom_components.neko.types.cries import Danger
from custom_components.neko.types.facts import Fact
from custom_components.neko.types.parse import Pending, Situation, SpeechAct
from custom_components.neko.types.results import Outcome, Status
from custom_components.neko.types.timing import Change, Sun
from devkit.toolchain import ROOT

SOURCE = ROOT / "custom_components/neko"
JAPANESE = {style: Languages.load(style, SOURCE).japanese for style in STYLES}
BOOKS = JAPANESE | {"english": Languages.load("cat", SOURCE).english}
EACH_STYLE = pytest.mark.parametrize("style", STYLES)
EACH_BOOK = pytest.mark.parametrize("book", BOOKS)

SKIES = [sky for name, sky in vars(weather).items() if re.match("ATTR_CONDITION_(?!CLASS)", name)]
# What completes a key that the source writes as f"post.{...}".
ENDINGS = {
    "active.": "on open running",
    "ask.field.": "area boolean duration number select text time",
    "ask.see_to.": "off shut both",
    "field_limits.": "between least most",
    "cry.": Danger,
    "greeting.": "morning leaving night home day evening seeing_off welcome meal after_meal"
    " hello long_time thanks apology well_done farewell never_mind",
    "riddle.": "right wrong none",
    "device_sort.": SORTS,
    "arming.": "armed_away armed_home armed_night armed_vacation",
    "bath.": "fill reheat top_up cool keep_warm dry ventilation heating cool_air",
    "already.bath.": "on off",
    "amount.of_time.": "seconds minutes hours",
    "deed.bath.": "on off press",
    "lesson.is.": "nickname usual phrase orders name",
    "lesson.learnt.": "nickname usual phrase orders name",
    "usual.": "temperature brightness volume speed",
    "usual_value.": "temperature brightness volume speed",
    "machine.": "bath washer dryer dishwasher rice_cooker",
    "state.automation.": "on off",
    "state.panel.": "disarmed arming disarming pending triggered armed_custom_bypass",
    "change.": Change,
    "clock.": "time date both",
    "daytime.": "forenoon morning noon afternoon evening night",
    "deed.bell_": "stop snooze",
    "deed.player_": "shuffle_on shuffle_off repeat_all repeat_one repeat_off",
    "deed.schedule_": "cancel skip restore",
    "item_kind.": "alarm reminder call",
    "sun.": Sun,
    "timing.every.": "day days week weeks month months year years",
    **dict.fromkeys(
        ("went.", "was.", "is."),
        "off on closed open locked unlocked stopped running cleaning clear sensing away home"
        " in_zone out_of_zone",
    ),
    "electricity.no_meter.": "used sold generated",
    "electricity.power.": "used sold generated",
    "electricity.total.": "used bought sold generated",
    "history.compared.": "higher lower same",
    "weekday.": "0 1 2 3 4 5 6",
    "deed.activity_": "update delete",
    "ask.list_items.": "add remove",
    "deed.list_": "add remove clear purge restore send",
    "deed.timer_": "start cancel pause resume extend shorten change",
    "day_offset.": "same next before",
    "feel.": "cold chilly mild warm hot",
    "food.": FOODS,
    "spell.": "from until from_until throughout",
    "term.": set(Operator) - {Operator.SPLIT, Operator.REMAINDER, Operator.SHARE},
    "unit.": MEASURES,
    "uv.": "low moderate high very_high",
    "weather.": "wind humidity uv pollen typhoon dust warning",
    "wind.": "light moderate strong",
    "era.": "taisho showa heisei reiwa",
    "erased.": "everything some nothing",
    "error.": (
        "timeout no_memory no_camera camera_private camera_fixed camera_failed camera_unread "
        "no_speaker no_screen no_account search_off"
    ),
    "health.": "full reflex_only",
    "level.": {kind.level.action for kind in KINDS.values() if kind.level} - {Action.AIRCON},
    "measure.": "temperature humidity carbon_dioxide illuminance pm25",
    "mode.": Mode,
    "none_active.": "on open running",
    "not_allowed.": "memory posting turning heating",
    "offset.": "above below none",
    "opener.": "assent muse regret",
    "pastime.": WORDS,
    "post.": [*PostFailure, "done"],
    "presence.": "somebody nobody unknown",
    "search.": SearchFailure,
    "server.": ServerFailure,
    "setting.": [*Setting, "oscillation", "sideways_oscillation", "suction"],
    "service.": "bluesky moltbook",
    "sky.": ["other", *SKIES],
    "state.": [
        *(*CoverState, *LockState, *MediaPlayerState, *VacuumActivity),
        *("unavailable", "unknown", "occupied", "clear", "wet", "dry", "sensor_on", "sensor_off"),
    ],
    "state.aircon_": "running running_at stopped stopped_at",
    "switch.": "on off",
    "timer.failed.": "start status cancel pause resume extend change",
}
# Keys that reach their fact as a function's argument, and the values that it gives them.
PASSED_ON = {
    **{f"activity.{end}": {"activity"} for end in ("recorded", "updated", "deleted")},
    **{f"{key}.{end}": set() for key in ("announce", "speak") for end in ("done", "underway")},
    **{f"message.{end}": set() for end in ("done", "underway")},
    **{
        f"phone_{how}.{end}": {"phone"}
        for how in ("rung", "notified")
        for end in ("done", "underway")
    },
    **{f"routine.{end}": {"name"} for end in ("done", "underway")},
}
SPREAD = {
    "moment_values": {"date", "time"},
    "there": {"date", "time"},
    "deed": {"devices", "rooms"},
}
GUARDED = (
    *(Status.NEEDS_CONSENT, Status.NEEDS_PIN, Status.NO_PIN),
    *(Status.FORBIDDEN, Status.NOT_BY_CHAT),
)
FAILURES = (Status.FAILED, Status.UNAVAILABLE, Status.UNSUPPORTED, Status.DENIED)


def keys_in(node):
    """Yield the keys that an expression may give."""
    match node:
        case ast.Constant(str() as key):
            yield key
        case ast.JoinedStr([ast.Constant(start), *_]):
            ends = ENDINGS[start]
            yield from (start + end for end in (ends.split() if isinstance(ends, str) else ends))
        case ast.IfExp(_, one, other):
            yield from (*keys_in(one), *keys_in(other))


def keys_named_before(call, function):
    """Return those assigned to `key` or `keys` since the last use, and a default in the call."""
    uses = [
        node.lineno
        for node in ast.walk(function)
        if isinstance(node, ast.Call) and ast.unparse(node).startswith("Fact(key")
    ]
    since = max((line for line in uses if line < call.lineno), default=0)
    assigned = {
        node.lineno: node.value
        for node in ast.walk(function)
        if isinstance(node, ast.Assign)
        and re.match(r"\(?keys?\b", ast.unparse(node.targets[0]))
        and since < node.lineno < call.lineno
    }
    if not assigned:
        return []
    text = " ".join(map(ast.unparse, (*assigned.values(), call.args[0])))
    built = [each for each in assigned.values() if isinstance(each, ast.JoinedStr)]
    return [*keys_in(built[0])] if built else re.findall(r"'([a-z_]+\.[a-z_.]+)'", text)


def written_facts():
    """Yield the key and the names of the values of each fact in the source."""
    for path in SOURCE.rglob("*.py"):
        if "Fact(" not in (text := path.read_text(encoding="utf-8")):
            continue
        pending = [(ast.parse(text), None)]
        while pending:
            node, function = pending.pop()
            function = (
                node if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) else function
            )
            pending += [(each, function) for each in ast.iter_child_nodes(node)]
            match node:
                case ast.Call(ast.Name("Fact" | "DeclinedError"), [key], given):
                    # What is worked out there is enumerated by `outcome_facts`.
                    if path.name == "outcomes.py" and function.name.startswith(("_", "of_")):
                        continue
                    names = {each.arg for each in given if each.arg}
                    for spread in (ast.unparse(each.value) for each in given if not each.arg):
                        names |= SPREAD.get(re.match(r"\w*", spread)[0], set())
                    for each in [*keys_in(key)] or keys_named_before(node, function):
                        yield each, names


def outcomes():
    """Yield what may become of each command, for each kind."""
    leveled = {kind.level.action for kind in KINDS.values() if kind.level} | {Action.TILT}
    commands = [
        *(Command(each, 25 if each in leveled else None) for each in Action if each != "color"),
        Command(Action.SELECT, option="eco"),
        Command(Action.SELECT, option="eco", setting=Setting.PRESET),
        *(Command(Action.BRIGHTNESS, step=each) for each in (20, -20)),
        Command(Action.SELECT, step=1, setting=Setting.FAN_SPEED),
        *(Command(Action.COLOR, value, color=c) for value in (None, 50) for c in ("赤", "#ff0000")),
        *(Command(each, step=by) for each in (Action.VOLUME, Action.AIRCON) for by in (1, -1)),
        *(Command(Action.AIRCON, value, mode=Mode.AUTO) for value in (None, 1, 25)),
    ]
    already = {Action.OPEN, Action.CLOSE}.union(
        *(getattr(k, "results", ()) for k in KINDS.values())
    )
    statuses = (Status.DONE, Status.UNDERWAY, Status.NEEDS_APPROVAL, Status.NO_BASELINE)
    bath = (Device("a.b", Kind.SWITCH, ("追い焚き",)), Label("追い焚き"))
    yield from (Outcome(*bath, Command(Action(a)), Status.DONE) for a in ("on", "off", "press"))
    panel = Device("a.b", Kind.ALARM_PANEL, ("防犯",))
    yield Outcome(panel, Label("防犯"), Command(Action.SELECT, option="armed_home"), Status.DONE)
    modes = ("shuffle_on", "shuffle_off", "repeat_all", "repeat_one", "repeat_off")
    for command in (
        *(Command(a, step=by) for a in (Action.CHANNEL, Action.SEEK) for by in (1, -1)),
        *(Command(each, 4) for each in (Action.CHANNEL, Action.SEEK)),
        *(Command(each, presses=2) for each in (Action.NEXT, Action.PREVIOUS)),
        *(
            Command(Action.SELECT, option=each, setting=Setting(each.split("_")[0]))
            for each in modes
        ),
        Command(Action.SELECT, option="入力切替"),
    ):
        yield Outcome(
            Device("a.b", Kind.MEDIA_PLAYER, ("テレビ",)), Label("テレビ"), command, Status.DONE
        )
    for name, command in product({kind.name for kind in KINDS.values()}, commands):
        start = (Device("a.b", name, ("ぽんた",)), Label("ぽんた"), command)
        for status in (*statuses, *FAILURES, *GUARDED, Status.NEEDS_VALUE):
            yield Outcome(*start, status)
        if command.action in already:
            yield Outcome(*start, Status.ALREADY)
        if name == Kind.WATER_HEATER and command.action is Action.SET:
            yield Outcome(*start[:2], Command(Action.SET, 60), Status.NEEDS_APPROVAL)
        if name == Kind.SCRIPT:
            yield from (Outcome(*start, each, disarms=True) for each in GUARDED)
        if name == Kind.ALARM_PANEL:
            yield Outcome(*start, Status.NEEDS_CODE)
        if name == Kind.CLIMATE:
            yield Outcome(*start, Status.NEEDS_VALUE, missing=("x",))
            yield from (Outcome(*start, each, unseen=True) for each in GUARDED)
            for limits in ((0, 0), (-2, 2), (16, 30), (2000, 6500)):
                yield Outcome(*start, Status.OUT_OF_RANGE, limits)


def outcome_facts():
    facts = [fact for each in outcomes() for fact in as_facts([each])]
    facts += [of_routine(each, "ぽんた", unseen=False) for each in GUARDED]
    while facts:
        fact = facts.pop()
        facts += [each for each in fact.values.values() if isinstance(each, Fact)]
        yield fact.key, {name for name, each in fact.values.items() if each is not None}


@cache
def said():
    """Return each key that can be said, with the names of the values that it always has."""
    given = defaultdict(list)
    for key, names in (*written_facts(), *outcome_facts(), *PASSED_ON.items()):
        given[key].append(names)
    return {key: set.intersection(*each) for key, each in given.items()}


def phrase_for(key, phrases):
    while key and key not in phrases:
        key = key.rpartition(".")[0]
    return key


@EACH_BOOK
def test_all_that_can_be_said_has_a_phrase_and_every_phrase_can_be_said(book):
    phrases = BOOKS[book].phrases
    wanted = said().keys() - ({"persona"} if book == "english" else set())
    assert [key for key in wanted if not phrase_for(key, phrases)] == []
    assert phrases.keys() - {phrase_for(key, phrases) for key in wanted} - {"done"} == set()


@EACH_BOOK
def test_whatever_placeholder_a_phrase_may_use_has_a_value(book):
    allowed = placeholders(BOOKS[book].phrases)
    lacking = {
        key: allowed.get(phrase_for(key, allowed), set()) - names for key, names in said().items()
    }
    assert {key: names for key, names in lacking.items() if names} == {}


@EACH_STYLE
def test_a_style_has_the_cats_keys_and_each_variant_tells_as_much(style):
    cat, phrases = JAPANESE["cat"].phrases, JAPANESE[style].phrases
    assert phrases.keys() == cat.keys()
    for key, variants in phrases.items():
        names = set(PLACEHOLDER.findall(cat[key][0]))
        assert all(set(PLACEHOLDER.findall(each)) == names for each in variants), key
    assert len(JAPANESE[style].stock(STOCK_PHRASES)) <= 12
    for key in ("done", "already.on", "state.value", "timer.started", "list.added", "clock.time"):
        assert len(phrases[key]) > 1


@pytest.mark.parametrize(
    ("style", "foreign", "ending"),
    [
        ("polite", "だよ|だね|ごめん", "です|ます|ました|ません|でした|ください|ましょう|どうぞ"),
        ("casual", "です|ます|ました|ません|ください|[俺僕]|あたし|[わぜ]。|かしら", ""),
    ],
)
def test_every_sentence_is_in_its_style(style, foreign, ending):
    cat = "吾輩|おぬし|おる|おらぬ|ゆえ|である|(?:ぬ|(?<!どう)ぞ|のだ|くれ)(?:[。？]|$)"
    for key, variants in JAPANESE[style].phrases.items():
        for each in variants:
            assert not re.search(f"{cat}|{foreign}", each), key
            if each.endswith("。") and not key.startswith(("opener.", "persona", "reading")):
                assert re.search(f"(?:{ending})[よね]?。$", each), key


def test_no_polite_deed_has_a_sound_that_only_goes_before_ta():
    phrases = JAPANESE["polite"].phrases
    deeds = [each for key in phrases if key.startswith("deed.") for each in phrases[key]]
    assert [each for each in deeds if each.endswith(("っ", "ん", "い"))] == []


@EACH_STYLE
def test_questions_are_questions_and_openers_claim_nothing(style):
    japanese = JAPANESE[style]
    assert all(each.endswith("？") for each in japanese.stock(["ask."]))
    for each in japanese.stock(STOCK_PHRASES):
        assert not is_question(each)
        assert Backstop(Catalog((), ()), "照明をつけて", -math.inf).unfounded(each) is None


@EACH_STYLE
def test_a_model_that_copies_a_report_or_turns_a_reading_round_is_stopped(style):
    phrases = JAPANESE[style].phrases
    for deed, mould in product(("照明をつけ", "テレビを消し", "鍵を閉め"), phrases["done"]):
        assert Backstop(Catalog((), ()), "ただいま").unfounded(mould.format(deed=deed))

    def after(key, sentence):
        for each in phrases[f"state.{key}"]:
            claims = Backstop(Catalog((), ()), "家の様子はどうかな")
            claims.learn([f"鍵は{each}。"])
            yield claims.unfounded(f"鍵は{sentence}。")

    for one, other in (("on", "off"), ("open", "closed"), ("unlocked", "locked")):
        for true, false in ((one, other), (other, one)):
            for sentence in phrases[f"state.{true}"]:
                assert not any(after(true, sentence))
                for unlike in (false, "unknown", "unavailable"):
                    assert all(after(unlike, sentence)), (unlike, sentence)


@EACH_STYLE
def test_people_may_agree_by_echoing_the_verb(style):
    parser = JAPANESE[style].parser(Names(Catalog((), ())), "ねこ")
    unlock = Fact("ask.confirm", deed=Fact("deed.unlock", devices="玄関の鍵"))
    switch = Fact("ask.confirm", deed=Fact("deed.off.switch", devices="こたつ"))
    risky = of_routine(Status.NEEDS_CONSENT, "おかえり", unseen=False)
    for question, answers in (
        (unlock, ("解錠して", "はい、解錠してください", "いいよ", "いいですよ", "お願いします")),
        (switch, ("消して", "切って" if "切" in JAPANESE[style].render(switch) else "オフにして")),
        (risky, ("うん、実行して",)),
    ):
        pending = Pending(calls=(HeldCall(Call("undo", {}), Consent.TO_OPEN),), question=question)
        for answer in answers:
            situation = Situation(pending=pending)
            assert parser.read(answer, situation).act is SpeechAct.YES, answer


@pytest.fixture
def owner(tmp_path):
    """Writes the owner's file, and returns the language and the mistakes."""

    def load(content, style="cat"):
        path = tmp_path / "phrases.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        languages = Languages.load(style, tmp_path)
        return languages.japanese, [(each.line, each.flaw) for each in languages.mistakes[path]]

    return load


def done(action, kind=Kind.LIGHT, value=None):
    return Outcome(
        Device("a.b", kind, ("照明",)), Label("照明"), Command(action, value), Status.DONE
    )


LINE = 'done.on: "{devices}、つけたにゃ。"'
AS_TYPED = {
    "bom and crlf": f"# メモ\r\n{LINE}\r\n".encode("utf-8-sig"),
    "utf-16": f"# メモ\r\n{LINE}\r\n".encode("utf-16"),
    "wide colon": LINE.replace(": ", "："),
    "wide spaces": f"\u3000\n{LINE.replace(': ', '\u3000:\u3000')}\u3000",
    "no space": LINE.replace(": ", ":"),
    "tabs": LINE.replace(": ", ":\t") + "\t\n\t\n",
    "wide braces": "done.on: ｛devices｝、つけたにゃ。",
    "curly quotes": "done.on: “{devices}、つけたにゃ。”",
    "one curly quote": 'done.on: "{devices}、つけたにゃ。”',
    "single curly quotes": "done.on: ‘{devices}、つけたにゃ。’",
    "wide brackets": "done.on: ［”{devices}、つけたにゃ。”］",
    "unquoted": "done.on: {devices}、つけたにゃ。  # メモ",
    "a list": "done.on:\n\t- {devices}、つけたにゃ。\n\t-\u3000“{devices}だにゃ。”",
    "nested": 'done:\n\u3000on: "{devices}、つけたにゃ。"',
    "block": "---\ndone.on: |\n  {devices}、つけたにゃ。\n",
    "alias": 'done.off: &same "{devices}、つけたにゃ。"\ndone.on: *same',
    "pasted with its fence": f"```yaml\n{LINE}\n```",
    "json": json.dumps({"done.on": "{devices}、つけたにゃ。"}),
}


@pytest.mark.parametrize("content", AS_TYPED.values(), ids=AS_TYPED)
def test_a_file_is_read_as_it_was_meant(owner, content):
    japanese, mistakes = owner(content)
    assert (japanese.render(done(Action.ON)), mistakes) == ("照明、つけたにゃ。", [])


@pytest.mark.parametrize("content", ["", "\ufeff", "# メモ\n", "---\n"])
def test_an_empty_file_changes_nothing(owner, content):
    japanese, mistakes = owner(content)
    assert (japanese.phrases, mistakes) == (JAPANESE["cat"].phrases, [])


@pytest.mark.parametrize(
    ("line", "flaw"),
    [
        ('done.of: "消した。"', Flaw.UNKNOWN_KEY),
        ('done.list_add: "足した。"', Flaw.UNKNOWN_KEY),
        (LINE, Flaw.REPEATED_KEY),
        ("filler:", Flaw.NOT_TEXT),
        ("filler: []", Flaw.NOT_TEXT),
        ('ask.confirm: ""', Flaw.NOT_TEXT),
        (f"filler: {'あ' * 501}", Flaw.NOT_TEXT),
        (f"filler: [{'あ, ' * 21}]", Flaw.NOT_TEXT),
        ('done.off: "{value}にした。"', Flaw.UNKNOWN_PLACEHOLDER),
        ('done.off: "{devices を消した。"', Flaw.UNKNOWN_PLACEHOLDER),
        ('filler: "待て。', Flaw.SYNTAX),
        ('filler: ["待て。", "まだ。"', Flaw.SYNTAX),
        ('filler: ["待て。"、"まだ。"]', Flaw.SYNTAX),
        ('filler "待て。"', Flaw.SYNTAX),
        ("filler: *nothing", Flaw.SYNTAX),
        ('filler: "\\UFFFFFFFF"', Flaw.SYNTAX),
        ("filler: \a", Flaw.SYNTAX),
        (f"filler: {'[' * 900}", Flaw.SYNTAX),
    ],
    ids=lambda each: each[:24],
)
def test_a_mistake_names_its_line(owner, line, flaw):
    japanese, mistakes = owner(f'{LINE}\n\n{line}\nleft_alone: "そのまま。"\n')
    assert mistakes == [(3, flaw)]
    assert (japanese.words(Fact("left_alone")) == "そのまま。") == (flaw is not Flaw.SYNTAX)


def test_a_file_that_cannot_be_read_says_why(owner, tmp_path):
    assert owner(f"# mine\n{LINE}".encode("cp932"))[1] == [(2, Flaw.ENCODING)]
    assert owner("#" * 300_000)[1] == [(1, Flaw.UNREADABLE)]
    (folder := tmp_path / "phrases.en.yaml").mkdir()
    assert Languages.load("cat", tmp_path).mistakes[folder][0].flaw is Flaw.UNREADABLE


@pytest.mark.parametrize("code", ["en", "ja"])
def test_every_flaw_has_a_repair(code):
    issues = json.loads((SOURCE / f"translations/{code}.json").read_bytes())["issues"]
    assert {f"phrases_{flaw}" for flaw in Flaw} <= issues.keys()


def test_aliases_are_not_expanded(owner):
    lists = [f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(30)]
    assert len(owner("\n".join(["a0: &a0 x", *lists, "filler: *a30"]))[1]) < 50
    assert owner("done: &loop\n" + "  on: *loop\n" * 50)[1]


def test_a_key_rewords_itself_and_done_rewords_every_deed(owner):
    deeds = (done(Action.ON), done(Action.ON, Kind.SCENE), done(Action.BRIGHTNESS, value=5))
    japanese, _ = owner(f'{LINE}\ndone.brightness: "{{value}}%だにゃ。"')
    assert japanese.render(*deeds) == "照明、つけたにゃ。照明を実行したぞ。5%だにゃ。"
    japanese, _ = owner(f'{LINE}\ndone: "{{deed}}たニャ。"')
    assert japanese.render(*deeds[:2]) == "照明、つけたにゃ。照明を実行したニャ。"


def test_the_manuals_phrases_have_no_mistake(owner):
    page = (ROOT / "docs/phrases.md").read_text(encoding="utf-8")
    assert (lines := re.findall(r'`([\w.]+: ".*?")`', page))
    assert owner("\n".join(lines))[1] == []


@pytest.mark.parametrize("seed", range(3))
def test_no_file_breaks_loading_or_a_reply(owner, seed):
    rng, allowed = random.Random(seed), placeholders(JAPANESE["cat"].phrases)
    noise = [*"{}｛｝[]\"“”':：#&*!|>-\\ \u3000\t\n\r\0", "{deed}", "{value}", "\\ud83d", "にゃ"]
    for _ in range(40):
        written = {
            key: "にゃ" + "".join(f"{{{name}}}" for name in sorted(allowed[key]))
            for key in rng.sample(sorted(allowed), 8)
        }
        text = "".join(f'{key}: "{each}"\n' for key, each in written.items())
        japanese, mistakes = owner(text, rng.choice(STYLES))
        assert mistakes == []
        assert all(japanese.phrases[key] == (each,) for key, each in written.items())
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(noise) + text[at + rng.randint(0, 1) :]
        japanese, mistakes = owner(text)
        assert all(1 <= line <= len(text.splitlines()) + 1 for line, _ in mistakes)
        for key in said().keys() & written.keys():
            japanese.render(Fact(key, **dict.fromkeys(said()[key], "x"))).encode()
