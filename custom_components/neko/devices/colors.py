"""Colours as people name them."""

import re

from homeassistant.util import color as color_util

from ..language.ja.text.folding import fold

type Rgb = tuple[int, int, int]

WHITE_KELVIN = 5000
_NAMES: dict[str, Rgb | int] = {
    "赤 あか レッド": (255, 0, 0),
    "橙 だいだい オレンジ": (255, 128, 0),
    "黄 き きいろ イエロー": (255, 255, 0),
    "黄緑 きみどり": (128, 255, 0),
    "緑 みどり グリーン": (0, 255, 0),
    "水色 みずいろ シアン": (0, 200, 255),
    "青 あお ブルー": (0, 0, 255),
    "紫 むらさき パープル": (160, 0, 255),
    "ピンク 桃色 ももいろ": (255, 100, 180),
    # The whites of Japanese lamps, in kelvin (JIS Z 9112).
    "電球色 暖色 warmwhite warm": 2700,
    "温白色": 3500,
    "白 しろ ホワイト 昼白色 white": WHITE_KELVIN,
    "昼光色 寒色 daylight coolwhite": 6500,
}
_COLORS = {fold(name): color for names, color in _NAMES.items() for name in names.split()}


def parse_color(text: str) -> Rgb | int | None:
    """Return RGB or kelvin for a Japanese or CSS name, `#rrggbb` or `2700K`."""
    name = "".join(fold(text).split())
    if match := re.fullmatch(r"([0-9]{3,5})k?", name):
        return int(match[1])
    if match := re.fullmatch(r"#([0-9a-f]{6})", name):
        red, green, blue = bytes.fromhex(match[1])
        return red, green, blue
    for spelling in (name, name.removesuffix("色"), name.removesuffix(fold("い"))):
        if spelling in _COLORS:
            return _COLORS[spelling]
    try:
        return color_util.color_name_to_rgb(name)
    except ValueError:
        return None
