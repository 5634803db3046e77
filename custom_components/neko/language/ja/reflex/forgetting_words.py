"""The ways to ask the cat to forget, to keep a secret, or to remember. They match spelt text."""

import re

from ..text.patterns import any_of
from ..time import other_times

PLEASE = (
    any_of(
        "おいて ください 下さい くれ くれる くれない くれますか ちょうだい ほしい 欲しい いい "
        "もらえる もらえない もらえますか いただけますか"
    )
    + "{0,2}"
    + any_of("ですか です かな んだけど ね よ な や わ")
    + "{0,2}"
)
OPENER = (
    any_of("あ あっ えっと ええと あの ねえ ごめん ごめんね やっぱり やっぱ いや じゃあ もう") + "*"
)
_TALK = any_of("こと 事 話 お話 はなし 会話 やつ 内容 件 記憶 発言 やりとり やり取り")
_MOMENTS = any_of(f"今 いま たった今 直前 最後 {other_times.JUST_NOW}")
_SAID = any_of("の 言った いった 話した 教えた 聞いた 伝えた 打った 書いた")
JUST_NOW = f"(?:{_MOMENTS}{_SAID}|{any_of('それ これ その この')})(?:{_TALK}|の)?"

_DO = any_of("して しといて しておいて しとけ しておけ しろ せよ しなさい してて しちゃって しよう")
_DO_NOT = any_of("ないで ないでおいて ないどいて なくていい なくていいから んといて んでいい")
_FAVOUR = (
    f"{any_of('くれると くれたら もらえると もらえたら いただけると')}"
    f"{any_of('助かる 助かります ありがたい 嬉しい うれしい')}"
    f"|{any_of('もらって もらっても もらいたい いただきたい')}"
    f"|{any_of('くれへん くれん くれませんか くださる')}"
)
_KINDLY = (
    f"(?:おいて)?(?:{_FAVOUR})?{PLEASE}"
    f"{any_of('お願い お願いね お願いします 願います 頼む 頼むよ よろしく')}?"
)
_ERASE = (
    f"(?:{any_of('消 け')}(?:{_DO}|せ)|{any_of('削除 消去 抹消 破棄 クリア リセット')}"
    f"(?:{_DO}|お願い|$))"
)
_RECORD = any_of("記録 きろく 記憶 きおく 履歴 ログ メモリ データ")
EVERYTHING = any_of("全部 ぜんぶ すべて 全て 何もかも")
_ADVERB = any_of("もう 絶対 絶対に ちゃんと きれいに 完全に すぐ 一応 まだ")
_WHOLLY = f"(?:{EVERYTHING}[をの]?|{_ADVERB}){{0,3}}"
_NOUN = any_of("内緒 ないしょ 内証 秘密 ひみつ")
_SECRET = f"(?:{_NOUN}|{any_of('内密 内々 極秘 オフレコ 他言無用 ここだけの話 ここだけのはなし')})"
_FROM_WHOM = (
    f"(?:{any_of('誰にも だれにも')}"
    f"|(?:{any_of('他の ほかの うちの')})?(?:お?[一-鿿]{{1,3}}(?:さん|ちゃん|くん|たち)?"
    f"|{any_of('みんな ママ パパ こども 子ども')})に[はも])"
)
_A_SECRET = f"{_FROM_WHOM}?{_WHOLLY}{any_of('二人だけの ふたりだけの ここだけの')}?{_SECRET}"
_FORGET = (
    f"{any_of('忘れ わすれ')}"
    f"{any_of('て といて とけ ておけ ろ なさい ちゃって てしまって るように')}"
    f"|{any_of('なかった 無かった 聞かなかった 言わなかった')}(?:こと|事)(?:に{_DO}|で)"
    f"|(?:聞か|言わ|(?:^|(?<=[のはも話れと])))(?:な|無)かった(?:こと|事)に"
)
_ERASE_TALK = (
    f"(?:{any_of('記憶 きおく 会話')}"
    f"|(?:^|(?<=[のた])){any_of('話 お話 はなし 発言 やりとり やり取り')}"
    f"|(?<=った|した|えた)(?:こと|事|内容)|(?:{_RECORD}|頭)(?=から))"
    f"(?:の?{_RECORD})?(?:から)?[をはも]?{_WHOLLY}{_ERASE}"
)
_DO_NOT_KEEP = (
    f"(?:{any_of('覚え おぼえ 覚えておか 覚えとか')}|{_RECORD}(?:[はを]?し"
    f"|[にはをも]{{0,2}}{any_of('残さ のこさ 取ら とら つけ 入れ 保存し')})"
    f"|(?P<unsaved>{any_of('保存し 録音し 残さ のこさ 書き留め 書き残さ メモら')}"
    f"|{any_of('メモ')}[にはを]{{0,2}}{any_of('し 取ら とら 残さ 書か')})){_DO_NOT}"
    f"|{_RECORD}(?:に?残すな|するな|は?{any_of('なし 無し 禁止 不要')}で?)"
)
_KEEP_QUIET = f"{any_of('黙っ だまっ')}(?:といて|ておいて|とけ)"
_SAY_NOTHING = (
    f"(?:{any_of('言わ いわ 話さ 教え ばらさ 漏らさ しゃべら 喋ら')}{_DO_NOT}"
    f"|{any_of('言うな 話すな 言っちゃだめ 言っちゃだめだ')}"
    f"|{_KEEP_QUIET}|{any_of('黙っ だまっ')}てい?て)"
)
_DO_NOT_TELL = (
    f"{_FROM_WHOM}{_WHOLLY}{_SAY_NOTHING}"
    f"|{_A_SECRET}(?:(?:ということ|ってこと)?(?:に{_DO}|で)|に(?=お?願い|頼む|[ねな]?$))"
    f"|(?:口外|他言)(?:は?し{_DO_NOT}|するな)|{_NOUN}[はを]?守って|胸に(?:しまっ|留め)(?:て|といて)"
)
# Each ends a clause. `vague` ones are about the cat's memory only if they name no topic.
REQUEST = re.compile(
    f"(?:(?P<forget>{_FORGET})|{_ERASE_TALK}"
    f"|(?P<vague>{_RECORD}[をはも]?{_WHOLLY}{_ERASE}|{any_of('消去 抹消')}{_DO})"
    f"|(?P<hush>{_DO_NOT_KEEP}|{_DO_NOT_TELL}|(?P<quiet>{_SAY_NOTHING}))){_KINDLY}$"
    f"|(?P<noun>{_A_SECRET}(?:だから|だぞ|だ|です|やで|や)?[よねな]{{0,2}})$"
)
# An answer to the cat's question, which asks for nothing.
DECLINES = re.compile(f"(?:それは{_NOUN}(?:だ|です)?よ?|{_NOUN}(?:だ|です)?)")
# 「内緒だけど、…」
PREFACE = re.compile(
    f"{_SECRET}(?:の話)?(?:なん)?(?:だけど|ですけど|ですが|だが|やけど)"
    f"|^{OPENER}(?:これは?)?{any_of('ここだけの話 ここだけのはなし')}(?![っとをがのは])"
    # A recogniser may put no comma between the request and the secret.
    f"|(?:{_DO_NOT_KEEP}|{_DO_NOT_TELL})"
    f"{any_of('ほしい 欲しい もらいたい いただきたい')}(?:ん|の)?(?:だ|です|や)?(?:けど|けれど|が)"
    f"|^{OPENER}(?:これは?)?(?:{_DO_NOT_TELL})"
    f"(?:ください|下さい|(?<![緒密]で)ね|(?=実は))(?![ねよ]?(?:って|と[言い頼]|なんて))."
)
_EXCUSE = (
    f"(?:{any_of('なし 無し 内緒 秘密 嘘 うそ 冗談 間違い 独り言')}"
    f"{any_of('だ だから だよ ね で')}?"
    f"|{any_of('間違えた まちがえた 言い間違えた 恥ずかしい 頼む お願いだ お願い')}(?:から)?"
    f"|{any_of('悪いけど すまん すみません')})"
)
_ABOUT = f"(?:について|だけど)?(?:の{_TALK}?)?[はをもわ]?"
# All that stands before a request about the last exchange: 「ごめん、今のは冗談だから」.
LAST = re.compile(
    f"{OPENER}{_EXCUSE}?{OPENER}(?P<pointer>{JUST_NOW}|{_MOMENTS}|あれ|{_TALK})?"
    f"{_ABOUT}{_EXCUSE}?{OPENER}{_WHOLLY}"
)
POINTER_AT_END = re.compile(f"(?:{JUST_NOW}|あれ){_ABOUT}{_WHOLLY}$")
TOPIC = re.compile(
    f"{OPENER}(?P<topic>.*?)(?P<particle>(?:について)?(?:の{_TALK}?)?[はをもわ]?){_WHOLLY}"
)
EVER = re.compile(f"{OPENER}(?:{any_of('今まで これまで')}{_SAID}?)?{_TALK}?[はをもの]?{_WHOLLY}")
AHEAD = re.compile(f"{any_of('これから 今から いまから ここから この先 次に 次の')}(?!の?予定)")
LATELY = re.compile(f"{_MOMENTS}{_SAID}")
EARLIER = re.compile(f"さっき|先|さきほど|あれ|話|はなし|{_SECRET}|言わ")
_HOW_MANY = "[1-9一二三四五]|ひと|ふた|みっ"
NUMBERS = {
    word: number
    for number, spellings in enumerate(("1 一 ひと", "2 二 ふた", "3 三 みっ", "4 四", "5 五"), 1)
    for word in spellings.split()
} | {digit: int(digit) for digit in "6789"}
# Exchanges named by their place: 「その前の話」, 「2つ前の」, 「今の2つとも」, 「今のとその前の」.
COUNTED = re.compile(
    f"{OPENER}(?P<also>{JUST_NOW}[とも])?(?:{JUST_NOW}[はをの]?|{_TALK}[はを]?)??"
    f"(?:(?:もう|より)?(?:(?P<back>{_HOW_MANY})[つ個件回こ])?(?P<before>前|まえ)(?:の|に{_SAID})"
    f"|(?:一番)?(?P<first>最初|はじめ|初め)(?:の|に{_SAID})"
    f"|(?:(?P<count>{_HOW_MANY})[つ個件こ]|{any_of('両方 どっちも どちらも')})(?:とも)?)"
    f"(?:の?{_TALK}|の)?[はをも]?(?:両方)?{_WHOLLY}"
)
# A topic that points at the talk, whatever it calls it: 「さっきの数字」, 「例の件」.
POINTS_BACK = re.compile(f"(?:{_MOMENTS}{_SAID}|{any_of('その あの この 例の')}).|例$|こないだ$")
STATEMENT = re.compile(f".[はが].|{any_of('けど から ので だ よ ね です ます た る ない')}$")
REASON = re.compile(f"{_EXCUSE}|.*(?:から|ので)[ねさ]?")
REPORT = re.compile("って|と[言い頼]|なんて")
FIRM = re.compile(any_of("ください 下さい くれ ほしい 欲しい といて おいて"))
GOES_ON = re.compile(f"(?:して|{any_of('内緒 ないしょ 秘密 ひみつ')}で)$")
# Any other way to speak of being rid of what was said, but not a story or its opposite.
ABOUT_FORGETTING = re.compile(
    f"(?:{_MOMENTS}{_SAID}|この|その){any_of('話 お話 はなし 会話 発言 こと やりとり やり取り')}"
    f".{{0,10}}?(?:{any_of('忘れ わすれ 消し 消せ 消す 削除 消去 抹消 撤回 なし 無し')}|{_SECRET})"
    "(?!.{0,4}(?:た(?!い)|ないで|てる|てい[るたま])|ない$|られ|るな|ず|そう).{0,14}$"
)
# It could as well be about a list, a light or the cat's chatter. 今の also sounds like 居間の.
TAKE_BACK = re.compile(
    f"{OPENER}{_EXCUSE}?{OPENER}(?:(?:{_MOMENTS}{_SAID}(?:の|やつ)?"
    f"|前言)[はをもわ]?{OPENER}{_WHOLLY}"
    f"(?:{_ERASE}|(?P<cancel>{any_of('なし 無し 取り消し とりけし 撤回 キャンセル 無視 ノーカン')}+"
    f"(?:に?{_DO}|て|といて|ます|します|する|で|だ|です|ってことで)?))"
    f"|(?P<quiet>{_KEEP_QUIET})){_KINDLY}{_EXCUSE}?"
)

_MEMORISE = (
    f"(?:{any_of('忘れずに 忘れないように')}?"
    f"{any_of('覚え おぼえ 憶え 記憶し 記録し メモし メモっ')}"
    f"|{any_of('記憶に 記録に 頭に 心に')}{any_of('残し 入れ 留め とどめ')})"
)
_FIRMLY = f"{_MEMORISE}{any_of('といて ておいて とけ ておけ とって てください')}"
_ASKS_TO_REMEMBER = (
    f"(?:{_FIRMLY}|{_MEMORISE}{any_of('て てて ていて ろ なさい')}"
    f"|{any_of('忘れないで わすれないで 忘れるな 忘れんといて 忘れないように 忘れないようにして')})"
)
# For the words between two pauses. Only a firm form may run on into what is to be remembered:
# 「単語を覚えてから」 and 「覚えててくれたの」 ask for nothing.
REMEMBER = re.compile(
    f"(?:{_ASKS_TO_REMEMBER}{{1,3}}(?:あげて)?{_KINDLY}(?:ねんけど"
    f"|ことがある(?:の|んだ|んです)?(?:けど)?)?"
    f"|^めも(?:お願い(?:します)?)?|^記憶お願い(?:します)?)$"
    f"|{_FIRMLY}(?!{any_of('くれ も よか から い は た る ま あげ ほし')})(?:ください)?"
    f"|{_ASKS_TO_REMEMBER}(?:(?:ください)?ね|ほしいん[だや]けどさ?)(?![ぁ-ゖ])"
    f"|^{_ASKS_TO_REMEMBER}(?=[^ぁ-ゖ])"
)
REMEMBERED = re.compile(
    f"{any_of('覚え おぼえ 記憶し 記録し')}(?:た|ました|てお[くきいこ]|と[くい])"
    "|忘れ(?:ぬ|ない|ません)|i(?:['’]ll|will)remember|noted"
)
