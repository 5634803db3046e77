"""What an entity is for, where its domain and class mislead. No Home Assistant imports."""

import re
from collections.abc import Collection
from functools import lru_cache

from ....types.catalog import Device, Kind
from ..text.folding import fold
from ..text.patterns import any_word
from .entrances import is_inner_lock

AIR_MEASURES = frozenset({"temperature", "humidity"})


def _any(japanese: str, english: str = "") -> str:
    return any_word(fold(japanese), english)


_MEASURES = {
    "temperature": "温度",
    "humidity": "湿度",
    "carbon_dioxide": "二酸化炭素濃度",
    "illuminance": "照度",
    "pm25": "PM2.5",
}
_NOT_A_ROOM = fold("(?!側|室|部屋|ルーム)")
_OUTDOORS = re.compile(
    _any(
        "(?<!家)庭 屋外 室外 戸外 外気 外[灯壁構] 街灯 門[灯柱] 屋上 軒[下先] 玄関[先前] "
        "(?<!室内)物干し ベランダ バルコニー テラス ウッドデッキ ポーチ ガーデン カーポート "
        r"駐車場 アプローチ (?:^|[のお\s])外(?:$|[の\s_温湿照電]|ライト) ^そとの",
        "outdoors? outside exterior garden (?:back)?yard porch patio balcony terrace driveway",
    )
    + _NOT_A_ROOM
)
# The name of a SwitchBot product, which is where its area says.
_WEATHERPROOF = re.compile("outdoor meter", re.IGNORECASE)
_NOT_THE_AIR = re.compile(
    _any(
        "本体 内部 機器温 装置 基板 リレー プラグ コンセント バッテリー 電池 (?<!防)水温 "
        "湯 給水 体温 体感 土壌 地温 床温 床暖 露点 設定 目標 吹き?出 吸い?込 熱交換 配管 "
        "(?<![倉車品])庫内 冷[蔵凍] 水槽 ボイラー ケトル ポット オーブン "
        "パソコン ルーター プリンター サーバー 最[高低大小]",
        "device_temperature internal cpu gpu core chip processor soc mcu board disk drive ssd hdd "
        "nvme nas battery relay plug outlet water coolant boiler oven fridge refrigerator freezer "
        "soil dew_point feels_like apparent set_(?:value|point|temperature) setting target coil "
        "pipe compressor discharge supply exhaust nozzle extruder router pc "
        "max maximum min minimum",
    )
    + _NOT_A_ROOM
)
_BY_AN_APPLIANCE = re.compile("の室温$|外の気温$")
_LAMP_OF = re.compile(
    _any(
        "清浄[機器] 空清 [加除]湿[機器] エアコン 扇風機 サーキュレータ 掃除機 ディフューザ "
        "カメラ 冷蔵庫 洗濯機 プリンタ 表示灯 表示ランプ インジケータ ステータス "
        "ルータ アクセスポイント 中継[機器] 水槽 アクアリウム テラリウム ケージ 飼育 育成",
        "purifier (?:de)?humidifier air_conditioner (?:standing|circulator|tower)_fan vacuum "
        "diffuser camera printer indicator status led_ring router access_point aquarium fish_tank "
        "terrarium vivarium grow",
    )
    + _NOT_A_ROOM
    + fold("(?!ー?の?(?:[横裏側前脇上下奥]|そば|近く|付近))")
)
# Home Assistant names an indicator after its device, which is mostly a model: 「U6 Lite LED」.
_LED = re.compile(r"(?<![a-z])leds?$")
_GEAR = re.compile(
    r"[a-z][- ]?\d+[a-z]|[a-z]-?\d|"
    + _any(
        "ハブ プラグ スイッチ センサ",
        "ap uap usw udm unifi omada deco mesh wi_?fi gateway hub bridge nas switch plug sensor "
        "doorbell dream_machine",
    )
)
_LIGHTING = re.compile(
    _any(
        "照明 ライト テープ 電球 シーリング",
        "light lamp strip tape bulb ceiling rgb[a-z]* govee wled hue "
        r"(?:ws|sk)\d+b? e[12]\d gu10 a19 a60",
    )
)
_OF_A_CAR = re.compile(
    _any(
        "充電(?:ケーブル|ポート|口) ボンネット 運転席 助手席 走行距離",
        "charg(?:e|ing)_(?:cable|port) frunk odometer (?:driver|passenger)_(?:door|window)",
    )
)
_CHATTEL = re.compile(
    _any(
        "(?<!駐)車(?![庫寄道椅い]) クルマ マイカー テスラ バイク トランク 充電 "
        "金庫 宅配 ポスト 郵便受 ロッカー キャビネット 引き?出し",
        "car(?!_port) vehicle tesla model_[3sxy] trunk tailgate bike charger wallbox cable_lock "
        "safe mailbox parcel locker cabinet drawer",
    )
    + _NOT_A_ROOM
    + fold("(?!置|小屋|用?の?(?:門|ゲート|ガレージ|シャッター|[横前脇]|出入))")
    + "(?! ?(?:shed|garage|room|gate))"
)
_SHUT_KINDS = (Kind.LOCK, Kind.COVER, Kind.BINARY_SENSOR)
_DOORWAY = _any(
    "玄関 勝手口 裏口 通用口 入り?口 ドア 扉 門 スマート 電[気子磁]", "door gate smart electric"
)
_LOCK = re.compile(
    "(?:"
    + _any(
        "鍵 かぎ (?<![解開])錠前? セサミ キュリオ スマートキー", "sesame qrio lock_setting doorlock"
    )
    + f"|(?:^|{_DOORWAY}[の ]?){_any('ロック', 'lock')})"
    + _any("[\\d_の上下左右()\\s] スイッチ ボット ボタン 設定", "switch bot button pro")
    + "*$"
)


def _own(device: Device) -> tuple[str, ...]:
    """Return what is said for it and its name in Home Assistant, without other aliases."""
    return device.names[:1] + device.given[:1]


@lru_cache(maxsize=65536)
def _says(pattern: re.Pattern[str], names: tuple[str, ...]) -> bool:
    return any(pattern.search(fold(name)) for name in names)


def stands_outdoors(device: Device) -> bool:
    """Return whether its area is out of doors."""
    return device.area is not None and _says(_OUTDOORS, device.area.names)


def is_outdoors(device: Device) -> bool:
    """Return whether it is out of doors, though it may be filed under a room, as 門灯 often is."""
    names = tuple(_WEATHERPROOF.sub("", name) if device.area else name for name in device.names)
    return stands_outdoors(device) or _says(_OUTDOORS, names)


def measures_air(device: Device) -> bool:
    """Return whether a thermometer reads the air, and not water or a machine's insides."""
    assigned = device.area is not None and device.entity_id in device.area.meters
    if assigned or device.minor:
        return assigned
    return is_an_appliances_air(device) or not _says(_NOT_THE_AIR, _own(device))


def is_an_appliances_air(device: Device) -> bool:
    """Return whether it is the air as an air conditioner or a floor heater measures it."""
    return device.coded and _says(_BY_AN_APPLIANCE, device.names)


def measures_its_room(device: Device) -> bool:
    """Return whether a thermometer reads the air of its own area."""
    return measures_air(device) and is_outdoors(device) == stands_outdoors(device)


def measure_of(device: Device) -> str:
    """Return the word for what a meter's class reads, if that is a property of a room."""
    return _MEASURES.get(device.device_class or "", "")


def names_its_measure(device: Device) -> bool:
    """Return whether a meter's name says what its class does, as 「温湿度計 温度」 does."""
    return bool(measure := measure_of(device)) and measure in device.names[0]


def speaks_for_its_room(device: Device) -> bool:
    """Return whether it may be called its room's 温度 or 湿度."""
    return names_its_measure(device) and measures_its_room(device)


def is_pilot_lamp(device: Device) -> bool:
    """Return whether every name of a light says that it belongs to an appliance or a tank."""

    def is_indicator(name: tuple[str]) -> bool:
        of_gear = device.minor or _says(_GEAR, name)
        return of_gear and _says(_LED, name) and not _says(_LIGHTING, name)

    return all(_says(_LAMP_OF, (name,)) or is_indicator((name,)) for name in device.names)


def is_bare_led(device: Device) -> bool:
    """Return whether it is called only something's LED, so that it is no room's main light."""
    return _says(_LED, _own(device)) and not _says(_LIGHTING, device.names)


def is_of_a_car(device: Device) -> bool:
    """Return whether only a car has such a part."""
    return _says(_OF_A_CAR, _own(device))


def is_chattel(device: Device, cars: Collection[str]) -> bool:
    """Return whether it shuts a car, a safe or a box, and not the house. `cars` are hardware."""
    if not (device.kind in _SHUT_KINDS or is_lock_switch(device)):
        return False
    if device.device_class in ("garage", "garage_door", "gate"):
        return False
    return device.hardware in cars or is_of_a_car(device) or _says(_CHATTEL, _own(device))


def is_lock_switch(device: Device) -> bool:
    """Return whether it is a door's lock that Home Assistant has as a switch or a button."""
    plain = device.kind in (Kind.SWITCH, Kind.BUTTON) and not device.setting
    return plain and _says(_LOCK, device.names) and not any(map(is_inner_lock, _own(device)))


def locks_a_door(device: Device) -> bool:
    """Return whether 鍵 may mean it, as it never does a child lock."""
    if device.kind in (Kind.LOCK, Kind.BINARY_SENSOR, Kind.SENSOR):
        return not any(map(is_inner_lock, _own(device)))
    return is_lock_switch(device)
