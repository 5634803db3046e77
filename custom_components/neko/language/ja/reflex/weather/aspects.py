"""Tells which aspects of the weather the words of a question are about."""

from collections.abc import Sequence

from ..covering import WordCut

# No forecast has these, so each is looked for among the sensors by these words.
NOT_FORECAST = {
    "pollen": ("花粉", "pollen"),
    "typhoon": ("台風", "typhoon"),
    "dust": ("黄砂",),
    "warning": ("気象警報", "注意報", "weather warning", "weather alert"),
}
OF_THE_SUN = ("sunrise", "sunset")

_SAYING = ("heading", "thing", "verb", "feeling")
_DEGREES = ("temperature", "feel")
# What the answer to the first makes needless.
_COVERS = {
    "laundry": ("rain", "sky", "umbrella", "humidity"),
    "umbrella": ("rain", "chance", "sky"),
    "coat": _DEGREES,
    "stop": ("rain", "snow"),
    "start": ("rain",),
    "snow": ("chance",),
    "thunder": ("chance",),
    "chance": ("rain",),
    "rain": ("sky",),
    "sky": ("chance",),
    "high": _DEGREES,
    "low": _DEGREES,
    "feel": ("temperature",),
}


def aspects_of(cuts: Sequence[WordCut]) -> list[str] | None:
    """Return them in the order said, or `None` if the words do not go together."""
    said = [cut.value[0] for cut in cuts if cut.kind in _SAYING]
    said += [cut.value[0] for cut in cuts if cut.kind == "asks" and cut.value]
    said += [cut.value.sun for cut in cuts if cut.kind == "time" and cut.value.sun and not said]
    marks = {(cut.kind, *cut.value) for cut in cuts if isinstance(cut.value, tuple)}
    if "fall" in said:
        said = [each for each in said if each != "fall"] + ["rain"] * ("snow" not in said)
    if ("washing",) in marks and "laundry" not in said:
        if ("predicate", "dry") not in marks and not {"all", "rain"} & {*said}:
            return None  # 「洗濯できる？」 and 「洗濯物ある？」 may be about the machine
        said.append("laundry")
    if ("predicate", "need") in marks and {"umbrella", "coat", "uv"}.isdisjoint(said):
        return None  # 「ゆきいる？」 asks after somebody
    if {mark for mark in marks if mark[0] == "predicate"} == {("predicate", "exists")} and (
        {"umbrella", "coat"}.issuperset(said)
    ):
        return None  # 「手袋ある？」
    wet = {"rain", "snow"}.intersection(said)
    if wet and (("when", "stop") in marks or ("predicate", "up") in marks):
        said.append("stop")
    elif "rain" in said and ("when",) in marks:
        said.append("start")
    if {"high", "low"} <= {*said}:
        said = ["temperature" if each in ("high", "low") else each for each in said]
    covered = {each for aspect in said for each in _COVERS.get(aspect, ())}
    covered |= {"start"} if "stop" in said else set()
    particular = [each for each in dict.fromkeys(said) if each not in {*covered, "all", "forecast"}]
    timed = {"start", "stop", "snow", "sky", *OF_THE_SUN}
    if any(mark[0] == "when" for mark in marks) and timed.isdisjoint(particular):
        return None  # 「何時が一番暑い？」
    if "all" in said and ("particle", "and") in marks:  # 「天気と気温」
        return ["all", *(each for each in particular if each in ("wind", "humidity", "uv"))]
    return particular or ["all"] * bool(said)
