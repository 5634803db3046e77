"""How a request to forget or to remember is read. Model-labelled."""

from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.neko.language.parser import takes_back, to_remember, wish_to_forget
from custom_components.neko.types.parse import Forget, Forgetting

LAST = """
今の話は消去して 記録に残さないで 内緒にしといて オフレコで 今のは消去してください
この話は削除して さっきの発言を消して 今言ったことは消しといて 今の会話の記録を消して
今のは記憶から消して 履歴を消して 今のは記録しないで ログには残さないでね 保存しないで
今の話は残さないで 覚えないでね 今のはオフレコね オフレコでお願いします 内緒ね 内緒だよ
これは秘密だよ 今のは秘密 ないしょにしてね 秘密にしておいてくれ ここだけの話ね
ここだけの話にしといて 二人だけの秘密ね 誰にも言わないでね 妻には内緒にして 他言無用で
みんなには黙っといて お母さんには言わないで 聞かなかったことにして 今の、忘れちゃって
あれは忘れて あの話は忘れて たま、今のは内緒で ごめん間違えた、忘れて 恥ずかしいから忘れて
忘れて、恥ずかしいから 今のは忘れて、電気つけて 変なこと言った、さっきのは忘れて
内緒にしといて、怒られるから さっきのは無かったことにして 今のやり取りを消してほしい
今のことは胸にしまっておいて 今の話はなかったことで 忘れてもらっていいかな 今の忘れてくれへん？
忘れてくれると助かる このことは内密に願います 今のはデータから消して 口外しないでね これ内緒やで
今のは内密に 今のはメモしないで メモ取らないでね 今の話、なかったことに 今のは黙ってて
さっきの話は言わないでね 今のは記録なしで 今のは書き留めないで この件は内々に
"""
CONFIDED = """
へそくりは本棚にある、これは内緒ね 暗証番号は4422内緒ね 暗証番号は4422、忘れて
会社を辞めるんだ。誰にも言わないで ここだけの話、転職するんだ 内緒だけど、指輪を買った
オフレコで、来月引っ越すんだ 記録に残さないで。金庫の番号は4827 実は借金がある、妻には内緒だよ
指輪を買ったけど秘密にしてね 金庫の番号は4827、この話は記録しないで
誰にも言わないでほしいんだけど転職する 内緒にしてほしいんだけど借金がある
誰にも言わないでね転職するの
記録しないでもらいたいんですが入院します 妻には黙っててほしいんだけど車を買った
"""
OTHER = """
今のは忘れないで 傘忘れて 忘れてた 今のは忘れてって言われた 財布を忘れて、取りに帰った
傘忘れてね、濡れたんだ 電気消して 今の消して それ消して 電話を消して タイマーを消去して
リストから牛乳を削除して 食事の記録を消して テレビの履歴を消して ご飯残さないで 残さないで
秘密 内緒です それは秘密だよ 年齢は秘密です 内緒？ これは秘密なの？ それが長寿の秘密だよ
妻には内緒でケーキを食べた 内緒にして、指輪を買った 内緒ね、って言われた そんなこと言わないで
黙っといて 秘密の部屋って映画知ってる？ オフレコってどういう意味？ 写真を保存しないで
今の話忘れた？ 今の話は忘れないで その話は忘れられない さっきの話、忘れてたよ 嫌なことは忘れて寝よう
それは言わないで 黙ってて メモを消して 誰にも言わないでねって言われた 行けなかったことに
誰にも言わないでよかった 内緒にしてよかった 秘密にしてねと頼まれた 内緒でねこを飼ってる
"""


def forgetting(text, name):
    """What is forgotten in place of an answer."""
    wish = wish_to_forget(text, name)
    return None if wish and wish.wants_answer else wish


def confides(text):
    return wish_to_forget(text) is not None


def wrong(texts, is_right):
    return [each for each in texts if not is_right(forgetting(each, "たま"))]


def counted(start, stop):
    return Forgetting(which=Forget.COUNTED, places=range(start, stop))


def test_the_last_exchange():
    english = ["Forget that.", "please forget what I just said", "That was off the record"]
    english += ["Don't save that", "keep this between us", "Delete what I said", "erase that"]
    assert wrong([*LAST.split(), *english], lambda found: found == Forgetting()) == []


def test_a_secret_in_the_same_breath():
    more = ["The safe's code is 4827, keep that secret", "Don't tell anyone but I quit my job"]
    more += [f"{'今日は長い一日だった。' * 30}内緒ね"]
    these = (Forget.THESE, Forget.THESE_OR_LAST)
    assert wrong([*CONFIDED.split(), *more], lambda found: found and found.which in these) == []


def test_a_topic_everything_or_what_is_coming():
    for text, meant in {
        "プレゼントのことは内緒にして": Forgetting("プレゼント"),
        "長女の話を消去して": Forgetting("長女"),
        "ひなたのことは記憶から消して": Forgetting("ひなた"),
        "さっきの話は全部忘れて": Forgetting("さっき"),
        "Forget about my daughter": Forgetting("my daughter"),
        "会話の履歴を全部消して": Forgetting(everything=True),
        "forget everything I told you": Forgetting(everything=True),
        "これから話すことは記録しないで": Forgetting(which=Forget.COMING),
        "今の話消せる？": Forgetting(which=Forget.PERHAPS_LAST),
        "今の発言は取り消して": Forgetting(which=Forget.PERHAPS_LAST),
        "その前の話は忘れて": counted(1, 2),
        "さっきの一つ前のは忘れて": counted(1, 2),
        "2つ前の話を消して": counted(2, 3),
        "この前の話は忘れて": counted(0, 1),
        "最初に言ったことは忘れて": counted(-1, 0),
        "今の2つとも忘れて": counted(0, 2),
        "両方忘れて": counted(0, 2),
        "今のもその前のも忘れて": counted(0, 2),
        "最後の三つは内緒にして": counted(0, 3),
        "Forget the last two": counted(0, 2),
        "名前のことは忘れて": Forgetting("名前"),
        "ここからはオフレコで": Forgetting(which=Forget.COMING),
    }.items():
        assert forgetting(text, "たま") == meant, text


def test_other_talk_is_no_request():
    english = ["Don't forget the milk", "I always forget that", "delete that", "Is it a secret?"]
    assert [each for each in (*OTHER.split(), *english) if confides(each)] == []


def test_words_that_take_back_whatever_came_last():
    ways = """
    今の消して 今のを消して 今の消しといて さっきの消して たま、いまのやつ消してくれる？ 今のなし
    あ、今のはなしで 今の取り消して 今のは削除して 前言撤回 黙っといて 今のやっぱ消して
    """
    english = ["Please delete that", "Scratch that."]
    assert [each for each in (*ways.split(), *english) if not takes_back(each, "たま")] == []
    others = (
        "居間の消して",
        "今の電気消して",
        "今消して",
        "それ消して",
        "今の消さないで",
        "今の話",
    )
    others += ("今の消してって言われた", "ちょっと黙ってて", "Delete that timer")
    assert [each for each in others if takes_back(each, "たま")] == []
    assert not takes_back("今のなし", "たま", confirming=True)


def test_a_question_in_confidence_still_wants_its_answer():
    for text in ("内緒だけど、妻への贈り物は何がいい？", "転職ってどう思う？記録に残さないで"):
        assert (forgetting(text, "たま"), confides(text)) == (None, True), text


def test_what_is_to_be_remembered():
    for text in ("鍵は棚の上、覚えておいて", "覚えといて、7時起き", "Remember that I like tea"):
        assert to_remember(text), text
    for text in ("覚えておいて", "今の、忘れないでね", "Remember that."):
        assert to_remember(text) == "", text
    for text in ("覚えてる？", "覚えていない", "覚えておくよ", "Do you remember me?"):
        assert to_remember(text) is None, text


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(f"{LAST} {OTHER} 、 。 ？ ー ﾍﾟ ㍿ たま".split()) | st.text(max_size=3))
)
def test_any_text_is_read_and_a_closing_request_is_never_missed(pieces):
    text = "".join(pieces)
    forgetting(text, "たま")
    takes_back(text, "たま")
    to_remember(text)
    assert confides(f"{text}。今の話は記録に残さないで")
