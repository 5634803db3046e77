"""What is said of an appliance's settings. The examples are model-labelled."""

import random

import pytest

from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.names.options import (
    ladder,
    matching_option,
    option_words,
    spoken_option,
)
from custom_components.neko.language.ja.parser import JapaneseParser
from custom_components.neko.language.ja.reflex import ReadingContext, Reflex
from custom_components.neko.language.ja.reflex.meanings import Choose, Control, Read, Say, Use
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from custom_components.neko.types.commands import Action, Setting
from custom_components.neko.types.parse import Situation

ROOMS = {"living": "リビング", "bed": "寝室", "study": "書斎", "child": "子供部屋", "hall": "玄関"}
AREAS = {key: Area(key, (name,)) for key, name in ROOMS.items()}
AIRCON, LAMP = "on off aircon", "on off brightness color"
DEVICES = [
    ("climate.living", "エアコン", "living", "heat", AIRCON),
    ("climate.floor", "床暖房", "living", "heat", AIRCON),
    ("climate.bed", "エアコン", "bed", "off", AIRCON),
    ("climate.study", "エアコン", "study", "cool", AIRCON),
    ("fan.living", "扇風機", "living", "off", "on off speed"),
    ("fan.purifier", "空気清浄機", "living", "on", "on off"),
    ("fan.stand", "扇風機", "child", "on", "on off speed"),
    ("switch.stand_across", "Standing Fan 2E3F 左右首振り", "child", "off", "on off"),
    ("switch.stand_up", "Standing Fan 2E3F Vertical oscillation", "child", "off", "on off"),
    ("humidifier.bed", "加湿器", "bed", "on", "on off humidity"),
    ("vacuum.robot", "ルンバ", None, "docked", "on off dock"),
    ("light.living", "照明", "living", "on", LAMP),
    ("light.desk", "デスクライト", "living", "off", LAMP),
    ("light.bed", "シーリングライト", "bed", "on", "on off"),
    ("light.ceiling_main", "照明", "child", "on", "on off"),
    ("light.ceiling_night", "常夜灯", "child", "off", "on off"),
    ("cover.blind", "ブラインド", "living", "open", "open close curtain tilt"),
    ("scene.night", "おやすみ", None, "unknown", "on"),
]
OPTIONS = {
    "climate.living": {
        "fan_speed": "auto quiet low medium high",
        "preset": "none eco sleep boost",
        "swing": "off on up middle down",
        "swing_sideways": "off on left right",
    },
    "climate.bed": {"fan_speed": "1 2 3 4 5 auto", "swing": "1 2 3 4 5 auto swing"},
    "fan.living": {
        "preset": "normal natural sleep",
        "fan_speed": "1 2 3",
        "swing": "on off",
        "direction": "forward reverse",
    },
    "fan.purifier": {"preset": "level_1 level_2 level_3 auto sleep pollen"},
    "humidifier.bed": {"preset": "low high auto のどはだ"},
    "vacuum.robot": {"fan_speed": "quiet standard turbo max"},
    "light.desk": {"effect": "off rainbow candle"},
    "cover.blind": {"slats": "level shut"},
}


def offers(entity_id):
    menus = OPTIONS.get(entity_id, {})
    return {Setting(key): tuple(each.split()) for key, each in menus.items()}


@pytest.fixture(scope="module")
def flat():
    def device(entity_id, name, area, _state, actions):
        kind, _, own = entity_id.partition(".")
        able = {*map(Action, actions.split()), *([Action.SELECT] if entity_id in OPTIONS else [])}
        hardware = own.partition("_")[0] if own.startswith(("stand", "ceiling")) else None
        place = AREAS.get(area)
        return Device(
            entity_id, Kind(kind), (name,), place, actions=frozenset(able), hardware_id=hardware
        )

    return Reflex(Names(Catalog((*AREAS.values(),), (*(device(*row) for row in DEVICES),))), "タマ")


def describe(request):
    match request:
        case Control(devices, command):
            options = offers(devices[0].entity_id).get(command.setting, ())
            option = command.setting and command.option
            option = option and (matching_option(option, command.setting, options) or "?")
            details = (
                command.setting or command.action,
                command.mode,
                option or command.option,
                command.value and f"{command.value:g}",
                command.step and f"{command.step:+g}",
            )
            return " ".join([",".join(each.entity_id for each in devices), *filter(None, details)])
        case Use(call):
            return f"tell {call.arguments['entity_ids'][0]} {call.arguments['tell']}"
        case Read(devices) | Choose(devices):
            return f"{type(request).__name__.lower()} {devices[0].entity_id}"
        case Say(fact):
            return fact.key
    return str(request)


def heard(flat, turns):
    here, _, turns = turns.rpartition(":")
    states, dialogue, asked = {row[0]: row[3] for row in DEVICES}, None, ""
    for turn in turns.split("→"):
        context = ReadingContext(
            AREAS[here or "living"], states.get, dialogue, asked=asked, options=offers
        )
        if (meant := flat.understand(turn, context)) is None:
            return None
        dialogue = meant.dialogue
        asked = next((each.fact.key for each in meant.requests if isinstance(each, Say)), "")
    return "; ".join(map(describe, meant.requests))


MEANINGS = {
    "climate.living fan_speed high": (
        "エアコンの風量を強にして 風量マックスで 風量最大 強にして風量"
    ),
    "climate.living fan_speed low": (
        "タマ、エアコン弱にしといて 風量を強に、いや弱にして 風量強にして→やっぱり弱で"
    ),
    "climate.living fan_speed auto": (
        "風量自動にして エアコンの風、自動でお願い hall:風量自動にして→うん"
    ),
    "climate.living fan_speed quiet": "エアコンを静かにして うるさいからエアコン静かにして",
    "climate.living fan_speed ?": "風量7にして",
    "climate.living speed +20": (
        "暖房の風量もうちょい上げてくれへん 風もっと強く 風量上げて→もっと"
    ),
    "climate.bed fan_speed 3": "bed:風量を三にしてください 寝室のエアコンの風量を中に",
    "climate.study fan_speed ?": "study:風量を強にして",
    "climate.living swing down": (
        "エアコンの風向きを下にして エアコンの風下に向けて 風向き一番下にして"
    ),
    "climate.living swing up": "エアコンの羽根を水平にして 風向き下にして→やっぱり上にして",
    "climate.living swing": "風向き変えて",
    "climate.living swing off": "風向き固定して",
    "device.no_setting": "扇風機を上下に首振りして",
    "light.living brightness 100": "全灯に戻して",
    "climate.living swing -1": "風向きちょっと下げて 風向きをもっと下に向けて",
    "climate.living swing on": (
        "ルーバー動かして 風向きを上下に動かして スイングして 上下スイングオン "
        "風向きをスイングにして"
    ),
    "climate.living swing_sideways on": "左右にスイングさせて",
    "climate.living swing_sideways left": "風向きを左に",
    "climate.living swing off; climate.living swing_sideways off": (
        "スイング止めて スイング固定して"
    ),
    "climate.living preset eco": "エアコンをエコモードにして 節電モードにしてくれる？",
    "climate.living preset none": (
        "エコモード解除して エコモードをオフにして エアコンを普通に戻して"
    ),
    "climate.living preset ?": "エアコンを爆速モードにして",
    "climate.living aircon auto": "エアコンを自動にして",
    "climate.living aircon 22.5": "エアコン22.5度にして エアコン22度半にして",
    "climate.living aircon cool 26; climate.living fan_speed low": "冷房26度で風量弱にして",
    "climate.living on; climate.living fan_speed high": "エアコンを風量強でつけて",
    "climate.living aircon heat": "暖房つけて",
    "climate.living off": "エアコン消して",
    "climate.floor off": "床暖消して",
    "fan.living swing on": "扇風機の首振りして 首振りオン 首ふって 扇風機首振らせて",
    "fan.living swing off": "扇風機の首振り止めて 扇風機の首固定して 扇風機、首振りなしで",
    "fan.living direction reverse": "扇風機を逆回転にして 扇風機の回転を逆にして",
    "fan.living preset sleep": "扇風機おやすみモード",
    "fan.living fan_speed 2": "扇風機の風量を2にして",
    "fan.living speed 100": "扇風機を強にして",
    "fan.living speed 30": "扇風機の風量を30にして",
    "switch.stand_across on": "child:首振りして",
    "switch.stand_up on": "child:扇風機を上下に首振りさせて",
    "switch.stand_across,switch.stand_up off": "child:扇風機の首振り止めて",
    "fan.purifier preset pollen": "空気清浄機を花粉モードにして 花粉モードにして",
    "fan.purifier preset level_3": "空気清浄機強にして 空気清浄機をレベル3にして",
    "fan.purifier preset level_1": "空気清浄機を静音で",
    "humidifier.bed preset のどはだ": "加湿器をのどはだモードにして 加湿器のどはだにして",
    "humidifier.bed preset high": "加湿器を強にして",
    "humidifier.bed speed -20": "加湿器弱くして",
    "vacuum.robot fan_speed max": "ルンバの吸引力を最大にして",
    "vacuum.robot fan_speed quiet; vacuum.robot on": "ルンバを静音でかけて",
    "light.bed select 豆電球": "bed:豆電球 bed:豆電球にして bed:豆電球つけて 寝室の電気、豆電球で",
    "light.bed off": "bed:豆電球消して",
    "light.ceiling_main off; light.ceiling_night on": "child:常夜灯にして",
    "light.ceiling_night on": "child:常夜灯つけて",
    "light.desk effect rainbow": "デスクライトをレインボーにして",
    "light.desk effect off": "デスクライトのエフェクト消して",
    "cover.blind slats level": "ブラインドの羽根を水平にして ブラインド水平に 羽根開けて",
    "cover.blind tilt +20": "ブラインドの羽根ちょっと開けて",
    "cover.blind tilt 30": "ブラインドの角度を30%にして",
    "cover.blind curtain 100": "ブラインド全開にして",
    "read fan.purifier": "空気清浄機は今何モード",
    "fan.living on; fan.living swing on": "扇風機を首振りでつけて",
    "fan.purifier select 2": "空気清浄機を2にして",
    "climate.bed fan_speed 5": "風量強にして→寝室も エアコンを強にして→寝室のもお願い",
    "light.bed select 常夜灯": "常夜灯にして→寝室も",
    "climate.living swing +1": "風向き上げて→もっと",
    "scene.night on": "おやすみモードにして",
    "tell climate.living fan_speed": "風量は？ 風量いくつ エアコンの風量教えて",
    "tell fan.living swing": "扇風機首振りしてる？",
    "read climate.living": "今なにモード？ エコモードになってる？",
    "climate.living aircon +1": (
        "寒い ちょっと寒いなあ さむっ 寒い寒い まだ寒い 寒い→もっと 寒くなってきた"
    ),
    "climate.living aircon -1": "暑い この部屋暑すぎ",
    "ask.start_aircon": "bed:寒い 寝室が暑い",
    "climate.bed aircon heat": "bed:寒い→うん bed:寒い→うん、つけて",
    None: (
        "今日は寒いね 外寒い 昨日寒かった 寒くない 寒い？ hall:寒い コーヒーがあつい "
        "風量強にしたよ 風量を強にしないで スイングしてって言ってた 花粉 "
        "首を回して 首が痛い 普通にして 下にして 今日の風向きは？ 風向きは北です 豆電球買って "
        "スイングって何 豆電球が切れた hall:常夜灯にして"
    ),
}


@pytest.mark.parametrize("meaning", MEANINGS)
def test_what_is_said_of_a_setting(flat, meaning):
    sentences = MEANINGS[meaning].split()
    assert {each: heard(flat, each) for each in sentences} == dict.fromkeys(sentences, meaning)


@pytest.mark.parametrize(
    ("setting", "options", "matches"),
    [
        (
            "fan_speed",
            "auto minimum low medium-high high very-high max",
            "最弱=minimum 最強=max 中=",
        ),
        ("fan_speed", "Low Mid High", "弱=Low 最大=High 2=Mid 4= 静音="),
        ("fan_speed", "自動 静 弱風 強風", "auto=自動 強=強風"),
        ("swing", "upper upper-central central lower vert", "やや上=upper-central on=vert off="),
        ("swing", "1 2 3 auto swing", "上=1 下=3 on=swing 左="),
        ("preset", "level_1 level_2 sleep", "レベル二=level_2 おやすみモード=sleep 花粉="),
    ],
)
def test_words_match_the_options_of_real_integrations(setting, options, matches):
    for said, _, option in (each.partition("=") for each in matches.split()):
        assert matching_option(said, Setting(setting), options.split()) == (option or None), said


def test_nothing_is_done_about_what_is_only_overheard(flat):
    parser, states = JapaneseParser(flat.names, "タマ", str), {row[0]: row[3] for row in DEVICES}
    situation = Situation(here=AREAS["living"], state=states.get, options=offers)
    for said in ("寒い", "暑いなあ", "エコモードにして", "スイングして", "豆電球"):
        assert parser.read(said, situation).calls, said
        assert not parser.read_overheard(said, situation).calls, said


def test_an_option_is_said_in_japanese_and_understood_as_it_is_said():
    for entity_id in OPTIONS:
        for setting, options in offers(entity_id).items():
            for option in options:
                said = spoken_option(option, setting)
                assert said.isdecimal() or not said.isascii()
                assert matching_option(said, setting, options) == option
            assert set(ladder(setting, options)) <= set(options)


@pytest.mark.parametrize("seed", range(3))
def test_no_negation_or_report_changes_a_setting(flat, seed):
    rng = random.Random(seed)
    words = [word for setting in Setting for word in option_words(setting)]
    for _ in range(80):
        device, about = rng.choice(DEVICES)[1], rng.choice(["", "の風量", "の風向き", "の羽根"])
        start = f"{device}{about}を{rng.choice(words)}{rng.choice(['', 'モード'])}"
        heard(flat, f"{start}にして")
        ending = rng.choice(["にしないで", "にしたよ", "にしてって言ってた", "にしちゃだめ"])
        assert heard(flat, start + ending) is None, start + ending
