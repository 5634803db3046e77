"""Thanks, games and questions about the cat. `manners.tsv` is model-written and model-labelled."""

import csv
import random
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from custom_components.neko.language.en.parser import EnglishParser
from custom_components.neko.language.ja.parser import JapaneseParser
from custom_components.neko.types.facts import Fact
from custom_components.neko.types.parse import Pending, Situation
from tests.integration.language.ja.conftest import AREAS, DEVICES

TOOLS = {
    **dict.fromkeys(("greeting", "thanks", "never_mind"), "greet"),
    **dict.fromkeys(("dice", "count", "riddle"), "play"),
    "help": "abilities",
    "why": "explain",
    "call": "phone_call",
}
with Path(__file__).with_name("manners.tsv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
NOT_READ = [
    "おやすみなさい",  # a scene of the tests' flat
    "ルンバ動かして>なんで掃除始めたん",
    "追い焚きして>今の操作の理由を教えて",  # the flat has no bath
    "こたつ入れて>誰がこたつつけろって言った？",  # nor a kotatsu
    "タイマーかけて>やっぱいいや",
    "あれつけて>いえ、結構です",
    "いーち、にーいって8まで数えて",
    "おっはー、今日もよろしく",
    "もう寝るね、おやすみ",
    "よう、元気か",
    "Hi there, I'm home",
    "使い方がさっぱりわからんのじゃが",
    "初めて使うんだけど、どうすればいい",
    "電気つける以外に何かやれる？",
    "ブラインド開けて>あれ、なんで開いたの",
    "床暖つけて>床暖が入ったのはどうして",
    "エアコン25度にして>なんで温度変えた",
    "ジャズかけて>なして音楽鳴らしたの",
    "寒いからなんとかして>なんでそれ選んだの",
    "ですくらんぷつけて>どうしてぴかってしたの",
    "浴室乾燥つけて>今のは何でやったん",
    "テレビつけて>音量10にして>どうして音下げたの",
    "あー、いいのいいの",
    "今の聞かなかったことにして",
    "Oh, forget it",
    "さいころやってー、なにがでるかな",
    "ビンゴの番号、1から75でひとつ引いて",
    "50までの数なんでもええから言うて",
    "でたらめな数字をひとつ",
    "3、2、1ってカウントして",
    "なぞなぞたいかいはじめるよ、もんだいだして",
    "なぞなぞクイズして>もう一回問題言って",
    "パンはパンでもみたいな問題出してよ",
    "ケアマネさんを電話で呼んでもらえんかね",
    "じいじともしもししたい",
    "管理会社にかけてほしい",
    "嫁の声が聞きたいから電話して",
]


@pytest.fixture(scope="module")
def last_call(names):
    """Say the turns of `a>b`, and return the first call of the last."""
    japanese, english = JapaneseParser(names, "タマ", str), EnglishParser(names, "Tama")
    now, states = datetime(2026, 12, 23, 12, tzinfo=UTC), {row[0]: row[3] for row in DEVICES}
    start = Situation(here=AREAS["living"], today=now.date(), now=now, state=states.get)

    def say(turns, *, overheard=False):
        situation = replace(start, overheard=overheard)
        for turn in turns.split(">"):
            parse = (english if turn.isascii() else japanese).parse(turn, situation)
            call = next(iter(parse.calls), None)
            asks = Fact("ask.riddle") if call and "riddle" in call.arguments else None
            asks = next((each for each in parse.facts if each.asks), asks)
            situation = replace(situation, topic=parse.topic, pending=Pending(question=asks))
        return call

    return say


def is_right(row, call):
    tool = call and call.tool
    return tool not in TOOLS.values() if row["kind"] == "not" else tool == TOOLS[row["kind"]]


def test_the_corpus_is_read_but_for_its_known_failures(last_call):
    failed = [row["said"] for row in ROWS if not is_right(row, last_call(row["said"]))]
    assert failed == NOT_READ, "\n".join(failed)


def test_none_of_it_is_answered_when_overheard(last_call):
    said = [row["said"] for row in ROWS if row["kind"] in TOOLS and "ねこ" not in row["said"]]
    calls = (last_call(each.split(">")[-1], overheard=True) for each in said)
    assert [each for each in calls if each and each.tool in TOOLS.values()] == []


@pytest.mark.parametrize(
    ("said", "arguments"),
    [
        ("二十面のダイスをふたつ振って", {"count": 2, "sides": 20}),
        ("一緒に数えて", {"first": 1, "last": 10}),
        ("じゅうから逆に数えて", {"first": 10, "last": 1}),
        ("5から50の間で数字を選んで", {"first": 5, "last": 50}),
        ("count down from ten", {"first": 10, "last": 1}),
        ("なぞなぞ出して>あいす？", {"verdict": "right"}),
        ("なぞなぞ出して>机", {"verdict": "wrong"}),
        ("相撲をつけておくれ", {"entity_ids": ["media_player.tv"]}),
        ("なぞなぞ出して>電気消して", {"action": "off"}),
        ("ねえ、なんで寝室のエアコン消したの", {"entity_ids": ["climate.bed"], "active": False}),
        ("why did you turn on the Roomba?", {"entity_ids": ["vacuum.robot"], "active": True}),
    ],
)
def test_the_details_are_read(last_call, said, arguments):
    assert arguments.items() <= last_call(said).arguments.items()


def test_the_examples_of_what_it_can_do_are_orders_that_it_reads(last_call):
    examples = last_call("何ができるの？").arguments["examples"]
    assert [last_call(each).tool for each in examples] == ["control_device"] * 2


def test_the_script_that_it_is_written_in_changes_nothing(last_call):
    chance, katakana = random.Random(15), {code: code + 0x60 for code in range(0x3041, 0x3097)}
    said = [row["said"] for row in ROWS if row["kind"] in ("thanks", "dice", "count", "help")]
    for text in chance.sample(said, 25):
        assert last_call(text.translate(katakana)) == last_call(text), text
