"""What is said for the names that integrations give. The examples are model-labelled."""

import random
import re
from pathlib import Path

import pytest

from custom_components.neko.devices.kinds import KINDS
from custom_components.neko.language.ja.names import given_names
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.names.spoken_names import respeak
from custom_components.neko.types.catalog import Area, Catalog, Device

LIVING = Area("living", ("リビング",))
# The domain, the given name, and what is said, with * for a setting.
NAMES = """
cover | Curtain 3 1A2B | カーテン
cover | カーテン3 B2 | カーテン
cover | Blind Tilt 9090 | ブラインド
light | RGBICWW Strip Light 77E1 | テープライト
light | Desk Lamp | デスクライト
light | Hue color lamp 1 | ランプ1
light | Tapo L530 | 電球
light | Nature Remo 寝室 | 寝室の照明
light | Remo mini Nature Remo 居間 | リビングの照明
light | Air Purifier 4A5B 照明 | *空気清浄機のランプ
climate | Nature Remo リビング | リビングのエアコン
climate | DaikinAP12345 | エアコン
lock | SESAME 5 Pro | 鍵
vacuum | K10+ Pro Combo Vacuum 1A2B | ロボット掃除機
vacuum | Roborock S7 MaxV | ロボット掃除機
sensor | Hub 2 A1 Temperature | ハブの温度
sensor | ハブ２ 4F 温度 | ハブの温度
sensor | Meter Pro CO2 1A2B Carbon dioxide | 温湿度計の二酸化炭素濃度
sensor | Hub 2 C3 Temperature 2 | ハブの温度
sensor | Hub 2 C3 Humidity_2 | ハブの湿度
sensor | Remo 3 Illuminance sensor | リモの照度
light | Remo mini 和室 照明 | 和室の照明
binary_sensor | Keypad Vision 1A2B Lockout alarm | *キーパッドの締め出し警報
switch | 電気錠 Auto Lock setting | *電気錠のオートロック
sensor | Guest Room Temperature | 客間の温度
sensor | エアコン Measured outdoor air temperature | 外の気温
sensor | スマートメーター Measured instantaneous electric power | スマートメーターの消費電力
binary_sensor | 勝手口のドア Contact Sensor 44A0 | 勝手口のドア
binary_sensor | Lock Pro 1A2B Door | ドア
binary_sensor | Contact Sensor 1A2B Light | *開閉センサーの明るさ検知
switch | プラグミニ（JP） 3A | プラグ
switch | Floor heater Operation status | 床暖房
switch | 冷蔵庫 Operation status | *冷蔵庫の主電源
switch | 浴室乾燥機 “ON timer-based reservation” setting 1 | *浴室乾燥機の入タイマー予約
switch | エアコン Thermostat setting override function | *エアコンのその他の設定
switch | 玄関 Lock setting 1 | 玄関の鍵
switch | 電気錠 Auto lock mode setting | *電気錠のオートロック
switch | 給湯器 Bath additional boil-up operation setting | 追い焚き
number | 給湯器 Set value of bath temperature | お風呂の温度
select | エアコン Special state | *エアコンのその他の設定
light | ライト 2 | ライト 2
light | Bob's lamp | Bob's lamp
cover | カーテン3 | カーテン3
lock | 勝手口 | 勝手口
media_player | Sonos Beam | Sonos Beam
scene | Ceiling Light 5E6F | Ceiling Light 5E6F
"""


def device(domain, *names, **fields):
    return Device(f"{domain}.it", KINDS[domain].name, names, LIVING, **fields)


@pytest.mark.parametrize("row", NAMES.strip().splitlines())
def test_what_is_said(row):
    domain, given, said = row.split(" | ")
    named = respeak(device(domain, given)).device
    assert "*" * bool(named.setting) + named.names[0] == said
    assert Names(Catalog((LIVING,), (named,))).find(given) == (named,)


def test_an_alias_comes_first_and_a_model_says_what_a_name_does_not():
    aliased = respeak(device("switch", "Plug Mini 3C4D", "Tank", "水槽のポンプ")).device
    assert aliased.names[0] == "水槽のポンプ"
    assert aliased.as_given().names == ("Plug Mini 3C4D", "Tank", "水槽のポンプ")
    by_host = device("switch", "192.0.2.5 Operation status", model="Floor heater")
    assert respeak(by_host).device.names[0] == "床暖房"
    assert respeak(device("fan", "うるる", model="Air cleaner")).device.names == (
        "うるる",
        "空気清浄機",
    )


def test_any_name_is_kept_and_still_finds_its_device():
    listed = Path(given_names.__file__).with_suffix(".txt").read_text(encoding="utf-8")
    phrases = re.findall(r"(?<=[:|] )[^|\n]+", listed)
    odd = ["1A2B", "3F", "2", "寝室", "の", "()", "_", "“", "Nature Remo", "ON", "　", "+"]
    rng = random.Random(1)
    for _ in range(1500):
        given = " ".join(rng.choice(rng.choice((phrases, odd))) for _ in range(rng.randint(1, 4)))
        hardware = rng.choice((None, given, given.split(" ")[0], rng.choice(phrases)))
        domain = rng.choice(("light", "switch", "sensor", "binary_sensor", "lock", "number"))
        naming = respeak(device(domain, given, hardware=hardware), auxiliary=rng.random() < 0.2)
        for named in filter(None, (naming.device, naming.beside_main)):
            assert given in named.names, given
            assert all(named.names), given
            assert named.given_names == (given,)
            if rng.random() < 0.1:
                found = Names(Catalog((LIVING,), (named,))).find(given)
                assert found or not any(map(str.isalnum, given)), given
