"""What is said of lists, against the bare reflex. The sentences are model-labelled."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.neko.language.ja.reflex import ReadingContext
from custom_components.neko.language.ja.reflex.meanings import EditList, Missing, Read, Say, Use

from .conftest import AREAS

NOW = datetime(2026, 12, 23, 15, tzinfo=ZoneInfo("Asia/Tokyo"))
ITEMS = {
    "todo.shopping": ["納豆", "たまご1パック", "ナンプラー", "牛乳"],
    "todo.chores": ["年賀状を出す", "ゴミ出し", "歯医者の予約"],
}
# `>` parts turns. `?` is an offer, `@` the chores, and `-` is left to the model.
TABLE = """
牛乳を買い物リストに追加して | add 牛乳
買い物リストに卵と食パンとしょうゆ | add 卵,食パン,しょうゆ
買い物リストにさといもとはちみつを追加 | add さといも,はちみつ
買い物リストにもやしとトマトととうふ入れといて | add もやし,トマト,とうふ
買い物リストにんじん追加 | add にんじん
買い物リストににんじん | add にんじん
買い物リストにはちみつ | add はちみつ
かいものりすとにぎゅうにゅうをいれて | add ぎゅうにゅう
タマ、買い物リストに牛乳2本と卵を1パック | add 牛乳2本,卵1パック
ねこ牛乳買い物リストに入れて | add 牛乳
タマネギを買い物リストに入れて | add タマネギ
猫砂を買い物リストに入れて | add 猫砂
えーと、買い物リストに、あの、バナナ入れてくれる？ | add バナナ
買い物リストに牛乳、２本 | add 牛乳２本
お買い物リストにお豆腐を加えていただけますか | add お豆腐
買い物メモにわさび書いといてんか | add わさび
ショッピングリストへ単三電池を追加してください | add 単三電池
マヨネーズ入れといて、買い物リストに | add マヨネーズ
買い物リストに追加して、牛乳と卵 | add 牛乳,卵
買い物リストにラップ入れてねこちゃん | add ラップ
買い物リストに牛乳、いや豆乳を入れて | add 豆乳
牛乳じゃなくて豆乳を買い物リストに入れて | add 豆乳
買い物リストにパンお願い | add パン
パンも卵も買い物リストに入れて | add パン,卵
買い物リストに大根とあと白菜 | add 大根,白菜
リストに牛乳追加 | add 牛乳
牛乳リストに入れて | add 牛乳
醤油切れたから買い物リストに入れといて | add 醤油
明日のパンを買い物リストに入れて | add 明日のパン
買い物リストに午後の紅茶 | add 午後の紅茶
買い物リストに「おいしい牛乳」を追加 | add おいしい牛乳
買い物リストにコーヒーを入れて | add コーヒー
買い物リストに電球入れて | add 電球
買い物リストにケチャップを追加したい | add ケチャップ
買うものリストに洗剤足しといて | add 洗剤
トイレットペーパー買っといて | add トイレットペーパー
帰りに牛乳買ってきて | add 牛乳
ビール買うといてや | add ビール
シャンプーないから買っておいて | add シャンプー
カレー作るから人参とじゃがいも買っといて | add 人参,じゃがいも
みりん追加しといて | add みりん
やることリストに年賀状を出すを追加して | @add 年賀状を出す
やることリストに歯医者に電話するって入れて | @add 歯医者に電話する
銀行に行くことをToDoに追加 | @add 銀行に行く
タスクに窓拭きと草むしりを追加 | @add 窓拭き,草むしり
家の仕事に田中さんと打ち合わせを入れて | @add 田中さんと打ち合わせ
やることリストに布団を干す | @add 布団を干す
醤油切れた | ?add 醤油
あ、牛乳がもうないわ | ?add 牛乳
ティッシュなくなりそう | ?add ティッシュ
お味噌切らしちゃった | ?add お味噌
卵買わなきゃ | ?add 卵
あと味噌も | ?add 味噌
納豆買った | remove 納豆
なっとうはもう買ったよ | remove なっとう
卵と牛乳買ってきたで | remove 卵,牛乳
ナンプラー買いました | remove ナンプラー
納豆消して | remove 納豆
納豆買ったから消しといて | remove 納豆
牛乳は買わなくていい | remove 牛乳
買い物リストから牛乳を消して | remove 牛乳
買い物リストの納豆にチェックつけて | remove 納豆
パンを買い物リストから外してください | remove パン
リストから納豆削除 | remove 納豆
買い物リストの牛乳はいらない | remove 牛乳
年賀状出した | @remove 年賀状を出す
歯医者の予約終わった | @remove 歯医者の予約
歯医者の予約したよ | @remove 歯医者の予約
やることリストの年賀状を出すを完了にして | @remove 年賀状を出す
買い物リスト全部消して | clear
買い物リストを空にして | clear
買い物リストの中身をすべて削除してください | clear
買い物リストクリア | clear
買い物リストのもの全部買った | clear
買い物リスト消して | ?clear
買い物リストから買ったものを消して | purge
やることリストの終わったやつ全部消して | @purge
買い物リストのチェック済みを削除 | purge
買い物リスト何がある？ | read
買い物リストには何が入ってる | read
買い物リストを読み上げて | read
買い物リストの中身教えて | read
何買うんだっけ | read
買うものなんだっけ | read
やることリスト見せて | @read
買い物リストに納豆入ってる？ | has 納豆
買い物リストに納豆入ってる | has 納豆
牛乳って買い物リストにあったっけ | has 牛乳
買い物リストに卵入れたっけ？ | has 卵
リストにパンがあるか教えて | has パン
買い物リストにパンはありますか | has パン
買い物リストは何個ある？ | count
やることリスト何件残ってる | @count
買い物リストをスマホに送って | send
スマホに買い物リスト送っといて | send
買い物リスト、私の携帯に送信して | send
どんなリストがある？ | list.names
リストの一覧を教えて | list.names
新しいリストを作って | list.cannot_make
旅行リストを作成して | list.cannot_make
買い物リストを削除して | list.cannot_delete
買い物リストごと消して | list.cannot_delete
旅行リストにパスポートを追加して | missing 旅行リスト
買い物リストに入れて | ask.list_items.add
買い物リストに入れて>ナンプラーとパクチー | add ナンプラー,パクチー
買い物リストに入れて>やっぱりいい | no
買い物リストから消して>納豆 | remove 納豆
リストにパスポート追加して | ask.which_list
リストにパスポート追加して>家の仕事 | @add パスポート
リストにパスポート追加して>買い物リスト | add パスポート
牛乳を買い物リストに入れて>あとバターも | add バター
牛乳を買い物リストに入れて>それと卵 | add 卵
牛乳を買い物リストに入れて>さといもも | add さといも
牛乳を買い物リストに入れて>あとパクチーもお願い | add パクチー
牛乳を買い物リストに入れて>パンも入れて | add パン
牛乳を買い物リストに入れて>あとバターも>チーズも | add チーズ
牛乳を買い物リストに入れて>あと電球も | add 電球
牛乳を買い物リストに入れて>やっぱり牛乳はいい | remove 牛乳
牛乳を買い物リストに入れて>牛乳じゃなくて豆乳 | remove 牛乳; add 豆乳
牛乳を買い物リストに入れて>違う、豆乳 | remove 牛乳; add 豆乳
牛乳を買い物リストに入れて>今のなし | undo
牛乳を買い物リストに入れて>スマホに送って | send
買い物リスト読んで>あとバターも | add バター
買い物リスト読んで>納豆入ってる？ | has 納豆
買い物リスト読んで>全部消して | ?clear
買い物リストに納豆入ってる？>卵は？ | has 卵
納豆買った>牛乳も | remove 牛乳
醤油切れた>うん、入れといて | yes
醤油切れた>あと味噌も | ?add 醤油,味噌
牛乳を買い物リストに入れて>どうも | -
牛乳を買い物リストに入れて>私も | -
牛乳を買い物リストに入れて>あと明日の会議も | -
牛乳を買い物リストに入れて>牛乳おいしいよね | -
牛乳を買い物リストに入れて>コーヒー入れて | -
新しい靴買った | -
パン買った | -
納豆買った？ | -
納豆買ってない | -
納豆買わなかった | -
パパが納豆買ったって | -
納豆買ったら教えて | -
牛乳いらない | -
牛乳取って | -
ゲーム買って | -
アマゾンで水買って | -
牛乳買っといてって言われた | -
牛乳は買わないで | -
電話が切れた | -
集中力切れた | -
お金がない | -
醤油切れてない | -
醤油切れた？ | -
お茶入れて | -
牛乳を買い物リストに入れないで | -
牛乳を買い物リストに入れたよ | -
牛乳を買い物リストに入れた | -
買い物リストは消さないで | -
買い物リスト全部消しちゃった | -
買い物リストって便利だね | -
買い物リストに入れるの忘れた | -
買い物リストに書いたのに | -
買い物に連れて行って | -
やることに疲れた | -
電気つけて、牛乳を買い物リストに入れて | -
買い物リストの使い方を教えて | -
牛乳以外を買い物リストから消して | -
それを買い物リストに入れて | -
買い物リストをママに送って | -
買い物リストの最後の項目を消して | -
ねえねこ、買い物リストに豚こまと小松菜足して | add 豚こま,小松菜
ねこちゃん、おかいものリストにアイスいれて | add アイス
すまんが買い物リストに湿布を入れておくれ | add 湿布
買い物リストにな、たこ焼き粉入れといてくれへん？ | add たこ焼き粉
買い物リストにさ、片栗粉追加で | add 片栗粉
牛乳、買い物リストに | add 牛乳
牛乳と卵を買い物リストへ | add 牛乳,卵
買い物リスト、牛乳追加 | add 牛乳
買い物リスト 牛乳 卵 パン 追加して | add 牛乳,卵,パン
買い物リストに りんご 三個 | add りんご三個
買い物リストに鶏もも肉300グラム | add 鶏もも肉300グラム
買い物リストに水とうどん | add 水,うどん
買い物リストにいかとたこ入れて | add いか,たこ
買い物リストにおとうふとおあげ入れて | add おとうふ,おあげ
買い物リストにお父さんのビール入れて | add お父さんのビール
買い物リストに食器用洗剤の詰め替えを入れて | add 食器用洗剤の詰め替え
買い物リストに使い捨てカイロ追加 | add 使い捨てカイロ
買い物リストにからあげクン入れて | add からあげクン
買い物リストにいなり寿司入れて | add いなり寿司
買い物リストにはんぺん入れて | add はんぺん
買い物リストにはがき入れて | add はがき
買い物リストにもずく入れて | add もずく
買い物リストにもも入れて | add もも
買い物リストに切り干し大根を入れて | add 切り干し大根
買い物リストに冷たい麦茶を入れて | add 冷たい麦茶
買い物リストにエアコンのフィルター入れて | add エアコンのフィルター
買い物リストに扇風機を追加して | add 扇風機
買い物リストに加湿器 | add 加湿器
買い物リストに消しゴム | add 消しゴム
買い物リストに切手 | add 切手
買い物リストにメモ帳を追加 | add メモ帳
買い物のリストに梅干しを入れてもらえますか | add 梅干し
私の買い物リストにオレンジジュースを追加してください | add オレンジジュース
買い物リストに追加、牛乳 | add 牛乳
買い物リストに牛乳を入れてほしいんだけど | add 牛乳
買い物リストに卵も | add 卵
あと買い物リストにバターもね | add バター
買い物リストに牛乳を入れるのお願い | add 牛乳
やることリストにクリーニングの受け取りを入れて | @add クリーニングの受け取り
ToDoリストに「車検の予約」と追加して | @add 車検の予約
やることに税金を払うって書いといて | @add 税金を払う
やることリストに明日病院に行くを追加 | @add 明日病院に行く
TODOに電球交換 | @add 電球交換
やることリストに母と電話を追加して | @add 母と電話
マヨネーズがなくなった | ?add マヨネーズ
お米がそろそろなくなりそうだよ | ?add お米
もう卵ないやん | ?add 卵
しょうゆきれた | ?add しょうゆ
洗剤と柔軟剤切れてる | ?add 洗剤,柔軟剤
ごま油買っておいてください | add ごま油
今度スーパーでみりん買っといて | add みりん
ねこ、おむつ買っといて | add おむつ
納豆買ってきたよー | remove 納豆
牛乳こうてきたで | remove 牛乳
たまご買えた | remove たまご
納豆はもう買ったからリストから消して | remove 納豆
納豆をリストから消しといて | remove 納豆
買い物リストから納豆と牛乳を消して | remove 納豆,牛乳
買い物リスト、納豆消して | remove 納豆
納豆を購入済みにして | remove 納豆
買い物リストぜんぶけして | clear
買い物リストをリセットして | clear
買い物リストの全項目を削除 | clear
買い物リストを全部消去してちょうだい | clear
買い物リスト一回空っぽにして | clear
買い物リストってなんだっけ | read
買い物リストに何入れたっけ | read
買い物リストどうなってる？ | read
買い物リストを確認したい | read
買い物リストの残りは？ | read
今日何買えばいい？ | read
買い物リストに牛乳は？ | has 牛乳
買い物リストに牛乳ってもう入れた？ | has 牛乳
納豆リストに入ってたっけ | has 納豆
買い物リストに牛乳と卵載ってますか | has 牛乳,卵
買い物リストにいくつ入ってる | count
買い物リストの数を教えて | count
買い物リストを携帯に送ってくれる？ | send
買い物リスト送って | send
買い物リストを作って | list.cannot_make
どんなリストを持ってる？ | list.names
リストは何がある？ | list.names
牛乳を買い物リストに入れて>あ、あとパンと卵も | add パン,卵
牛乳を買い物リストに入れて>ついでにヨーグルト | add ヨーグルト
牛乳を買い物リストに入れて>それからチーズも追加して | add チーズ
牛乳を買い物リストに入れて>やっぱ牛乳いらない | remove 牛乳
牛乳を買い物リストに入れて>やっぱり消して | undo
牛乳を買い物リストに入れて>それ消して | undo
牛乳を買い物リストに入れて>あと歌も歌って | -
牛乳を買い物リストに入れて>子供も | -
牛乳を買い物リストに入れて>かもしれないかも | -
牛乳を買い物リストに入れて>牛乳飲みたい | -
牛乳を買い物リストに入れて>お水もお願い | add お水
買い物リストに牛乳って書いてあるよ | -
買い物リストに牛乳入れなくていい | -
買い物リストに牛乳入れようかな | -
買い物リストに牛乳入れたほうがいい？ | -
買い物リストに牛乳入れてって言ったよね | -
買い物リストに牛乳入れといたから | -
買い物リストから牛乳消した | -
買い物リストから牛乳消したの誰 | -
買い物リスト全部消したら困る | -
納豆買ったっけ | -
納豆買ったのに | -
昨日納豆買った | -
納豆買ったつもりだった | -
納豆買おうかな | -
猫に水がない | -
魚じゃない | -
ケーキはいらない | -
電話してきて | -
早く帰ってきて | -
宝くじ買ってきて | add 宝くじ
なんか買ってきて | -
好きなもの買っといて | -
肩が痛くてしょうがない | -
ナッツが切れない | -
包丁が切れた | -
リストラされた | -
アーティストのリストを教えて | -
卵とか牛乳とかを買い物リストに入れて | add 卵,牛乳
ねこー、買い物リストにかいわれ大根ついかしてー | add かいわれ大根
買い物リストにさあ、えのきとしめじ入れといて | add えのき,しめじ
あのね、おかいものリストにぐみいれて | add ぐみ
パン粉を買い物リストに載せておいて | add パン粉
買い物リストに台所用スポンジをお願いします | add 台所用スポンジ
買い物リストに牛乳を二本追加 | add 牛乳二本
買い物リストにビール6缶と枝豆 | add ビール6缶,枝豆
買い物リストにプロテインも入れといてな | add プロテイン
買い物リストにもち米入れて | add もち米
買い物リストにいちごとぶどうとなし入れて | add いちご,ぶどう,なし
買い物リストにカレーのルー入れてくれるか | add カレーのルー
今度の買い物リストに小麦粉入れて | add 小麦粉
ゴミ袋、買っといてくれる？ | add ゴミ袋
ラップ切れてるから追加しといて | add ラップ
洗剤がもう残り少ないな | ?add 洗剤
トイレットペーパーがあと少しだ | ?add トイレットペーパー
コーヒー豆きらしてもうた | ?add コーヒー豆
やることリストに粗大ゴミの申し込みを入れて | @add 粗大ゴミの申し込み
やることリストに「保険の更新」を追加 | @add 保険の更新
ToDoに本を返すって追加して | @add 本を返す
納豆はこうたで | remove 納豆
牛乳もう買ってあるよ | remove 牛乳
ナンプラー、買い物リストから取っといて | remove ナンプラー
買い物リストの卵は買ったよ | remove 卵
買い物リストの納豆、消していいよ | remove 納豆
やることリストから歯医者の予約を削除してください | @remove 歯医者の予約
買い物リストの中ぜーんぶ消して | clear
買い物リストを初期化して | clear
買い物リスト言って | read
買い物リストに残ってるもの教えて | read
買い物リストって今どうなってたっけ | read
買い物リストにさといも入ってたかな | has さといも
卵ってリストにある？ | has 卵
買い物リストにしらたきは入ってますか | has しらたき
買い物リストをiPhoneに送って | send
買い物リスト、スマホに飛ばしといて | send
牛乳を買い物リストに入れて>あとね、ハムも | add ハム
牛乳を買い物リストに入れて>そうだ、お酢も | add お酢
牛乳を買い物リストに入れて>あと卵とパン | add 卵,パン
牛乳を買い物リストに入れて>牛乳は取り消して | remove 牛乳
買い物リストに書くの面倒 | -
牛乳買いに行ってくる | -
卵買ってくるね | -
納豆買ったほうがいいかな | -
醤油切れたって言ってた | -
牛乳買っといた？ | -
買い物リストにお母さんが牛乳入れてた | -
"""


def describe(request):
    match request:
        case EditList(device, op, items, offer):
            entity_id, told = device.entity_id, f"{'?' * offer}{op} {','.join(items)}"
        case Use(call) if call.tool == "todo":
            asked = call.arguments
            entity_id, told = asked["entity_id"], f"{asked['op']} {','.join(asked['items'])}"
        case Read((device,)):
            entity_id, told = device.entity_id, "read"
        case Say(fact):
            return fact.key
        case Missing(name):
            return f"missing {name}"
        case _:
            return getattr(request, "name", str(request)).lower()
    return "@" * (entity_id == "todo.chores") + told.strip()


def converse(reflex, turns):
    dialogue, asked = None, ""
    for turn in turns.split(">"):
        context = ReadingContext(
            AREAS["kitchen"],
            lambda _: None,
            dialogue,
            confirming=asked == "ask.list_offer",
            today=NOW.date(),
            now=NOW,
            asked=asked,
            items=ITEMS.__getitem__,
        )
        if not (read := reflex.understand(turn, context)):
            return "-"
        dialogue, told = read.dialogue, "; ".join(map(describe, read.requests))
        asked = "ask.list_offer" if told[0] == "?" else told if told.startswith("ask.") else ""
    return told


def test_what_is_said_of_lists(reflex):
    wanted = dict(line.split(" | ") for line in TABLE.strip().splitlines())
    read = {turns: converse(reflex, turns) for turns in wanted}
    assert {turns: each for turns, each in read.items() if each != wanted[turns]} == {}


GOODS = [
    *("さといも", "はちみつ", "とうふ", "もやし", "トマト", "牛乳2本"),
    *("にんじん", "なっとう", "やきそば", "卵", "きゅうり"),
]
PIECES = (
    "買い物リスト リスト に を から と も 、 ？ 「 」 牛乳 あと"
    " 入れて 消して 買った 全部 じゃなくて ー ﾞ"
)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(GOODS), min_size=1, max_size=4), st.sampled_from("と、や "))
@pytest.mark.parametrize("frame", ["買い物リストに{}", "{}買っといて"])
def test_joined_items_come_apart(reflex, frame, items, link):
    assert converse(reflex, frame.format(link.join(items))) == f"add {','.join(items)}"


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=8).map("".join))
def test_no_jumble_raises(reflex, text):
    converse(reflex, text)
    converse(reflex, f"買い物リストに入れて>{text}")
