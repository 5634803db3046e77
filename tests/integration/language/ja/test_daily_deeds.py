"""Daily deeds, told and asked about, against the bare reflex. The sentences are model-labelled."""

from datetime import datetime
from zoneinfo import ZoneInfo

from custom_components.neko.language.ja.reflex import ReadingContext
from custom_components.neko.language.ja.reflex.meanings import EditList, Use

NOW = datetime(2026, 12, 23, 15, tzinfo=ZoneInfo("Asia/Tokyo"))
TABLE = """
薬飲んだよ | record 服薬
くすりのんだ | record 服薬
タマ、お薬飲みました | record 服薬
薬はもう飲んだからね | record 服薬
さっき薬飲んだで | record 服薬
薬飲んどいたよ、ねこちゃん | record 服薬
今日の薬飲んだ | record 服薬
今日はちゃんと薬を飲んだぞ | record 服薬
薬飲んだって記録して | record 服薬
朝の薬飲んだ | record 服薬 朝
血圧の薬を飲みましたよ | record 服薬 血圧
風邪薬飲んだ | record 服薬 風邪
今朝薬飲んだ | record 服薬 今朝
8時に薬飲んだ | record 服薬 2026-12-23T08:00
２時半に薬飲んだ | record 服薬 2026-12-23T14:30
30分前に薬飲んだ | record 服薬 2026-12-23T14:30
昨日の夜九時に薬飲んだ | record 服薬 2026-12-22T21:00
目薬さした | record 目薬
猫にごはんあげたよ | record 餌やり 猫
ねこ、金魚にエサやった | record 餌やり 金魚
餌やり終わった | record 餌やり
散歩行ってきた | record 散歩
犬の散歩してきました | record 散歩 犬
花に水あげた | record 水やり 花
水やりしといたよ | record 水やり
燃えるゴミ出してきた | record ゴミ出し 燃える
ゴミ出したよ | record ゴミ出し; remove ゴミ出し
歯磨いた | record 歯磨き
血圧測ったよ | record 血圧測定
薬飲んだよ>あ、間違えた | undo
薬飲んだよ>今のなし | undo
薬飲んだよ>間違えた、まだ飲んでない | undo
猫にごはんあげた>ごめん、あげてなかったわ | undo
薬飲んだよ>パパはまだ飲んでない | -
今日薬飲んだっけ？ | ask 服薬 2026-12-23 1
きょうくすりのんだっけ | ask 服薬 2026-12-23 1
薬飲んだ？ | ask 服薬 2026-12-23 1
わし、今朝は薬飲んだかのう | ask 服薬 2026-12-23 1
薬って今日飲んだかな | ask 服薬 2026-12-23 1
夜の薬もう飲んだっけ | ask 服薬 夜 2026-12-23 1
今日何回薬飲んだ | ask 服薬 2026-12-23 1
昨日薬飲んだか教えて | ask 服薬 2026-12-22 1
今週散歩行ったっけ | ask 散歩 2026-12-21 7
薬いつ飲んだっけ | ask 服薬
最後に水やりしたのいつ？ | ask 水やり
薬飲んだの何時だっけ | ask 服薬
猫にごはんあげた？ | ask 餌やり 猫 2026-12-23 1
今日ゴミ出したっけ | ask ゴミ出し 2026-12-23 1
薬飲んでない | -
まだ薬飲んでないよ | -
薬飲まなかった | -
薬飲み忘れた | -
薬飲むね | -
これから薬飲む | -
薬飲んで | -
薬飲んでる | -
毎日薬飲んでるよ | -
薬飲んだほうがいい？ | -
薬飲んだら眠くなった | -
薬飲んだのに治らない | -
薬飲んだつもり | -
薬飲んだかも | -
薬飲んだの | -
薬飲んだって | -
おばあちゃんが薬飲んだ | -
おばあちゃん薬飲んだ？ | -
太郎は薬飲んだよ | -
猫が薬飲んだ | -
昨日薬飲んだ | -
明日薬飲んだっけ | -
何の薬飲んだっけ | -
水飲んだ | -
ごはん食べた | -
赤ちゃんにごはんあげた | -
ごはんにした | -
散歩に行こうかな | -
散歩行きたい | -
ゴミ出して | -
"""


def describe(request):
    if isinstance(request, EditList):
        return f"{request.op} {','.join(request.items)}"
    if not (isinstance(request, Use) and request.call.tool == "daily_deed"):
        return getattr(request, "name", str(request)).lower()
    given = request.call.arguments
    told = (given.get("sort"), given.get("at", "")[:16], given.get("first"), given.get("days"))
    return " ".join(map(str, (given["op"], given["names"][0], *filter(None, told))))


def converse(reflex, turns):
    dialogue = None
    for turn in turns.split(">"):
        context = ReadingContext(
            None, lambda _: None, dialogue, today=NOW.date(), now=NOW, items=lambda _: ["ゴミ出し"]
        )
        if not (read := reflex.understand(turn, context)):
            return "-"
        dialogue = read.dialogue
    return "; ".join(map(describe, read.requests))


def test_what_is_said_of_daily_deeds(reflex):
    wanted = dict(line.split(" | ") for line in TABLE.strip().splitlines())
    read = {turns: converse(reflex, turns) for turns in wanted}
    assert {turns: each for turns, each in read.items() if each != wanted[turns]} == {}
