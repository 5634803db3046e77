"""Greetings, routines by name, and a script's fields. The sentences are model-labelled."""

import json
import random
from datetime import UTC, datetime

import pytest

from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.reflex import ReadingContext, Reflex
from custom_components.neko.language.ja.reflex.meanings import Control, Say, Use
from custom_components.neko.language.ja.wordings import wordings
from custom_components.neko.types.catalog import (
    Catalog,
    Device,
    FieldKind,
    FieldOption,
    ScriptField,
)
from custom_components.neko.types.commands import Action

from .conftest import AREAS, DEVICES, _describe, _device

NOW = datetime(2026, 12, 23, 21, tzinfo=UTC)
ROOMS = tuple(FieldOption(each.id, each.names) for each in AREAS.values())
COURSES = (FieldOption("quick", ("お急ぎ",)), FieldOption("full", ("しっかり",)))
SCRIPTS = {
    "morning": ("おはよう",),
    "out": ("いってきます",),
    "night": ("おやすみルーティン",),
    "home": ("ただいま",),
    "study": ("勉強の時間",),
    "tv": ("テレビ",),
    "water": (
        "水やり",
        ScriptField("minutes", "長さ", FieldKind.NUMBER, True, low=1, high=30, unit_s=60),
    ),
    "air": (
        "空気の入れ替え",
        ScriptField("room", "部屋", FieldKind.AREA, True, ROOMS),
        ScriptField("length", "時間", FieldKind.DURATION, True),
    ),
    "wash": (
        "洗濯スタート",
        ScriptField("course", "コース", FieldKind.SELECT, True, COURSES),
        ScriptField("dry", "乾燥", FieldKind.BOOLEAN),
    ),
    "bath": (
        "お湯張り",
        ScriptField("degrees", "温度", FieldKind.NUMBER, low=36, high=44, unit="°C"),
    ),
    "rice": (
        "炊飯",
        ScriptField("at", "炊き上がり", FieldKind.TIME, True),
        ScriptField("warm", "保温", FieldKind.BOOLEAN, True),
    ),
    "call": ("アナウンス", ScriptField("words", "内容", FieldKind.TEXT, True)),
    "pick": ("点滅", ScriptField("lamp", "対象", FieldKind.OTHER, True)),
}
GREETINGS = {
    "morning": "おはよう おはよー おはよ おはようございます おはようございまーす お早う"
    " オハヨー おっはよー ねこ、おはよう おはよう、タマちゃん ねこおはよう ふう、おはよう"
    " おはようさん おはようにゃ おはよう！ あ、おはようございます。 おはよう？",
    "out": "いってきます 行ってきます 行ってきまーす いってきまぁす 行って来ます いってくるね"
    " 行ってくるわ 行ってくる じゃあ行ってくるね ほな行ってくるで 行ってまいります 仕事行ってくるね"
    " 出かけるね 出かけてきます タマ、行ってきます それじゃ、いってきまーす 学校いってきます",
    "night": "おやすみ おやすみー おやすみなさい お休みなさい おやすみなさーい もう寝るね もう寝る"
    " そろそろ寝るわ 寝ます もうねるね もう寝るね、おやすみ じゃあおやすみ おやすみ、ねこ"
    " ほな寝るわ そろそろ休みます おやすみなさいませ 今日もありがとう、おやすみ",
    "home": "ただいま ただいまー ただいまぁ 只今 ただいま帰りました 帰ったよ 今帰ったで"
    " タマちゃんただいま あー、ただいま 帰ってきたよ",
}
RUNS = {
    "おやすみを実行して": "script.night",
    "おやすみモードにして": "script.night",
    "おやすみルーティン": "script.night",
    "行ってきますのスクリプトお願い": "script.out",
    "勉強の時間": "script.study",
    "ねこ、勉強の時間始めてくれる？": "script.study",
    "映画モード": "scene.film",
    "ただいま、映画モードにして": "scene.film",
    "水やり5分": 'script.water {"minutes": 5}',
    "水やりを十分間お願いします": 'script.water {"minutes": 10}',
    "１５分だけ水やりしといて": 'script.water {"minutes": 15}',
    "水やりして、3分": 'script.water {"minutes": 3}',
    "えーと水やり5分、いや8分で": 'script.water {"minutes": 8}',
    "水やり、長さは7で": 'script.water {"minutes": 7}',
    "水やりして → 5分": 'script.water {"minutes": 5}',
    "水やり → ごふん": 'script.water {"minutes": 5}',
    "水やりを実行して → じゃあ12でお願い": 'script.water {"minutes": 12}',
    "水やりをつけて → 2分": 'script.water {"minutes": 2}',
    "水やり1時間 → 30分": 'script.water {"minutes": 30}',
    "寝室の空気の入れ替えを1時間半して": 'script.air {"room": "bed", "length": '
    '{"hours": 1, "minutes": 30, "seconds": 0}}',
    "空気の入れ替え → ここ → 90秒": 'script.air {"room": "living", "length": '
    '{"hours": 0, "minutes": 1, "seconds": 30}}',
    "空気の入れ替えお願い → 台所を5分": 'script.air {"room": "kitchen", "length": '
    '{"hours": 0, "minutes": 5, "seconds": 0}}',
    "お急ぎで洗濯スタート": 'script.wash {"course": "quick"}',
    "お急ぎコースで洗濯スタートして": 'script.wash {"course": "quick"}',
    "洗濯スタート、しっかり、乾燥ありで": 'script.wash {"course": "full", "dry": true}',
    "乾燥なしで洗濯スタート → しっかりがいい": 'script.wash {"dry": false, "course": "full"}',
    "お湯張りして": "script.bath",
    "41度でお湯張りしてください": 'script.bath {"degrees": 41}',
    "お湯張り、温度は四十度にして": 'script.bath {"degrees": 40}',
    "炊飯お願い → 朝6時半 → いいえ": 'script.rice {"at": "06:30:00", "warm": false}',
    "炊飯お願い → 明日の朝6時 → いいえ": 'script.rice {"at": "06:00:00", "warm": false}',
    "炊飯、炊き上がりは夜7時で → うん": 'script.rice {"at": "19:00:00", "warm": true}',
    "ねこ、ごはんできたよってアナウンスして": 'script.call {"words": "ごはんできたよ"}',
    "おはようってアナウンスして": 'script.call {"words": "おはよう"}',
    "「電気消して」とアナウンスして": 'script.call {"words": "電気消して"}',
    "アナウンスでパパが帰るよって言って": 'script.call {"words": "パパが帰るよ"}',
    "アナウンスして → お風呂わいたよ。": 'script.call {"words": "お風呂わいたよ"}',
    "アナウンスして → おやすみ": 'script.call {"words": "おやすみ"}',
    "アナウンスして → ねこ、宿題やったかって言って": 'script.call {"words": "宿題やったか"}',
    "アナウンスして → 手を洗って": 'script.call {"words": "手を洗って"}',
    "アナウンス、内容は晩ごはんです": 'script.call {"words": "晩ごはん"}',
    "水やりを5分ほどしてほしいんだけど": 'script.water {"minutes": 5}',
    "点滅して": "script.pick",  # which is then refused, with the name of the field
}
ASKS = {
    "水やりして": "ask.field.duration",
    "ねこ、映画モード終わり": "cannot.end_routine",
    "水やり45分": "ask.field_in_range",
    "お湯張り60度": "ask.field_in_range",
    "洗濯スタート": "ask.field_among",
    "空気の入れ替え10分": "ask.field.area",
    **{f"水やりして → {each}": "no" for each in ("やっぱりいい", "やめとく", "キャンセル")},
    "アナウンスして → やっぱりいい": "no",
    "アナウンスして → いや、やめておく": "no",
    "アナウンスして → いいえ": "no",
    **{
        f"アナウンスして → {each}": "ask.field.text"
        for each in ("えーと", "ちょっと待って", "ねこ")
    },
    "炊飯お願い → 7時 → やっぱりいい": "no",
    "アナウンスして → 寝室の加湿器つけて": "humidifier.bed on",
}
NOT_ORDERS = (
    "映画モード終わり 映画モードやめて 映画モードって何 映画モードにしないで"
    " 10分後にご飯だよってアナウンスして 7時に起きてってアナウンスして"
    " 映画モードにした おはようって英語で何？ おはようって言って おやすみって言ってた"
    " おやすみの曲かけて 明日はお休み お休みです お休みだよ お休み？ もう寝る？"
    " もう寝た まだ寝ないよ 寝るけど パパ行ってきますって 行ってきた いってらっしゃい"
    " ただいまの時刻は ただいま留守です 娘が帰ったよ おはようおやすみ 水やりした"
    " 水やりしたよ 水やりしないで 水やりしてた？ 水やりは 水やりしてって言われた"
    " 水やり5分した 10分後に水やり5分 水やり5度 水やり5分10分 水やり止めて"
    " 勉強の時間？ 勉強の時間だっけ 勉強の時間は何時 お湯張り41分 お湯張りできた"
    " アナウンスしたっけ あとアナウンスした アナウンスって何 アナウンスがうるさい"
    " ごはんだよってアナウンスしないで ごはんだよってアナウンスした 洗濯スタートしてる？"
    " ねこの水やり おやすみ、いや、おはよう 勉強の時間、やっぱりいい"
    " おやすみしたら電気消して おやすみ、電気消して おはよう、今何時？"
)


def _home(scripts, *more):
    rows = [row for row in (*DEVICES, *more) if row[0] != "scene.night"]
    routines = [
        Device(
            f"script.{key}", "script", (name,), actions=frozenset({Action.ON}), fields=(*fields,)
        )
        for key, (name, *fields) in scripts.items()
    ]
    catalog = Catalog(tuple(AREAS.values()), (*(_device(*row) for row in rows), *routines))
    reflex, states = Reflex(Names(catalog), "タマ"), {row[0]: row[3] for row in rows}

    def hear(turns, here="living", **changed):
        dialogue, asked, known = None, "", states | changed
        for turn in turns.split(" → "):
            context = ReadingContext(AREAS[here], known.get, dialogue, now=NOW, asked=asked)
            if not (read := reflex.understand(turn, context)):
                return ""
            dialogue, asked = read.dialogue, "ask." if read.dialogue.subject else ""
        return "; ".join(map(_told, read.requests))

    return hear


def _told(request):
    match request:
        case Control((device,), command) if device.kind in ("script", "scene"):
            fields = command.fields and json.dumps(command.fields, ensure_ascii=False)
            return " ".join(filter(None, (device.entity_id, fields)))
        case Say(fact):
            return fact.key
        case Use(call) if call.tool == "greet":
            return " ".join(
                v if isinstance(v, str) else ",".join(v) for v in call.arguments.values()
            )
        case Use(call):
            return call.tool
    return _describe(request)


@pytest.fixture(scope="module")
def routines():
    return _home(SCRIPTS)


@pytest.fixture(scope="module")
def bare():
    tank = ("switch.tank", "水槽のヒーター", "living", "on")
    return _home({}, tank, ("cover.shutter", "雨戸", "living", "open", "shutter"))


@pytest.mark.parametrize("script", GREETINGS)
def test_the_variants_of_a_greeting_are_one_name(routines, bare, script):
    variants = GREETINGS[script].split()
    assert [each for each in variants if routines(each) != f"script.{script}"] == []
    own = "leaving" if script == "out" else script
    assert [each for each in variants if not bare(each).startswith(own)] == []


@pytest.mark.parametrize("table", [RUNS, ASKS], ids=["runs", "asks"])
def test_fields_are_filled_or_asked_for(routines, table):
    assert {said: got for said in table if (got := routines(said)) != table[said]} == {}


def test_talk_of_a_routine_runs_nothing(routines, bare):
    ran = ("script.", "scene.", "ask.field")
    assert [each for each in NOT_ORDERS.split() if routines(each).startswith(ran)] == []
    greeted = ("morning", "leaving", "night", "home")
    assert [each for each in NOT_ORDERS.split() if bare(each).startswith(greeted)] == []


def test_a_name_that_may_be_a_persons_own_doing_is_asked_about():
    hear = _home({"nap": ("お昼寝",), "wash": ("洗車",)})
    for said in ("お昼寝したい", "お昼寝してね", "ねこ、お昼寝しよう", "洗車しなさい"):
        assert hear(said) == "ask.run_routine", said
    for said in ("お昼寝", "お昼寝を実行して", "お昼寝モードにして", "お昼寝したい → うん"):
        assert hear(said) == "script.nap", said
    assert hear("洗車してね") == "script.wash"


def test_the_closest_name_wins_and_equals_are_asked_about():
    hear = _home({"a": ("おやすみモード",), "b": ("おやすみルーティン",)})
    assert hear("もう寝るね") == "choose script.a,script.b"
    assert hear("もう寝るね → おやすみルーティン") == "script.b"
    hear = _home({"a": ("おやすみモード",), "b": ("おやすみ",), "c": ("もう寝る",)})
    assert [hear(each) for each in ("おやすみ", "もう寝る")] == ["script.b", "script.c"]


def test_a_device_keeps_its_orders_beside_a_routine_of_its_name(routines):
    assert routines("テレビ消して") == "media_player.tv off"
    assert routines("テレビ") == "script.tv"


def test_a_farewell_spares_what_must_stay_on(bare):
    on = "light.living,light.bed,climate.living,climate.bed,media_player.tv,fan.child"
    states = {"climate.bed": "heat"}
    assert bare("いってきます", **states).split()[1:] == [
        on,
        "lock.front,binary_sensor.window",
        "lock.front",
    ]
    _, on, _, shut = bare("おやすみ", **states).split()
    assert on == "light.living,light.bed,climate.living,media_player.tv"
    assert shut == "lock.front,cover.shutter"


def test_an_offer_is_taken_in_part_or_whole(bare):
    off = "light.living,light.bed,climate.living,media_player.tv,fan.child off"
    for answer, done in {
        "うん、消しといて": off,
        "閉めてくれる？": "lock.front lock",
        "消して閉めといて": f"{off}; lock.front lock",
        "全部やっといて": f"{off}; lock.front lock",
        "そのままでいいよ": "no",
        "消さなくていい": "no",
        "行ってきます": "leaving hello",
        "テレビだけ消して": "media_player.tv off",
    }.items():
        assert bare(f"いってきます → {answer}") == done, answer


def test_everything_is_the_whole_house_only_at_the_door(bare):
    assert bare("全部消して", "hall") == bare("家中全部消して") != ""
    assert "switch.tank" not in bare("全部消して", "hall")
    assert "switch.fridge" not in bare("全部消して", "hall")


def test_a_sentence_is_tried_without_the_name():
    for said in ("ねこ、お風呂わかして。", "ねえタマちゃんお風呂わかして", "お風呂わかして、ねこ"):
        assert wordings(said, "タマ")[0] == "お風呂わかして"
    assert wordings("猫にごはん", "タマ") == ["猫にごはん"]
    assert "おやすみ" in wordings("ねこ、おやすみなさーい", "タマ")


def test_no_mix_of_words_breaks_a_limit_or_runs_when_denied(routines):
    words = "水やり お湯張り 炊飯 アナウンス 5 45分 0分 41度 -3 7時 25時"
    words += " で を は 、 いや って 保温 なし"
    chance = random.Random(13)
    for _ in range(400):
        said = "".join(chance.choices(words.split(), k=chance.randint(1, 5)))
        script, _, fields = routines(said).partition(" ")
        if script == "script.water":
            assert 1 <= json.loads(fields)["minutes"] <= 30, said
        if not said.endswith("保温"):
            assert not routines(f"{said}しないで").startswith("script."), said
