"""The wording by which claims about the home are known. All of it matches folded text."""

import re

from .text.folding import fold


def _any(words: str) -> str:
    return f"(?:{'|'.join(sorted(fold(words).split(), key=len, reverse=True))})"


# Things

THINGS = fold(
    "電気 照明 ライト 電灯 明かり 灯り あかり ランプ エアコン 冷房 暖房 除湿 送風 クーラー "
    "ヒーター ストーブ カーテン ブラインド シャッター 雨戸 窓 鍵 ロック ドア 扉 ガレージ "
    "戸締まり テレビ チャンネル スピーカー 扇風機 換気扇 加湿器 清浄機 掃除 ルンバ 風呂 プラグ "
    "コンセント スイッチ 電源 家電 機器 音量 ボリューム 風量 明るさ 音楽 曲 タイマー アラーム "
    "加湿 操作 目覚まし シーン モード 設定 リスト 部屋 室内 室温 気温 湿度 外気 co2 "
    "二酸化炭素 センサー 日よけ 録画 指示 換気 電球 電球色 ミュート "
    "リマインダー カレンダー 画面"
).split()
# 照明器具 and 暖房運転 are the thing itself. 電気代 and 窓辺 are not.
THING_END = re.compile("(?![一-鿿])|[器機全内中]|運転|温度|濃度|設定")
# 温度, but not 太陽の温度 or 表面温度.
BARE_THING = re.compile(
    r"(?<![の一-鿿])(?:温度|[音風光](?=を|$)|再生)"
    r"|\b(?:light|lamp|lock|door|window|curtain|blind|fan|tv|heat\w*|scene|volume|music|\w*room"
    r"|temperature|humidi\w+|thermostat|inside|outside|house|garage|vacuum|speaker|mode|list|timer"
    r"|brightness|ac|air con\w*|plug|switch|player|track)s?\b"
)
# 「サーキュレーターをつけたぞ」 is no truer for there being none in the house.
GADGET = re.compile("(?:[機器灯]|[ぁ-ゖー]{4})$")
_PHRASE = "(?<![^、。をがは])([^、。をがは]++)"  # tried only from its start, or long text is slow
OBJECT = re.compile(f"{_PHRASE}を[^を]*$")
SUBJECT = re.compile(f"{_PHRASE}([がは])[^がは]*$")
SELF = re.compile(f"(?:この)?{_any('吾輩 我輩 わがはい 私 わたし わたくし 僕 ぼく')}[がはも]、?")
LISTENER = re.compile(f"{_any('おぬし お主 お前 そなた あなた 君 きみ 主人 人間')}[がは]")
POINTERS = tuple(fold("それ そちら 全部 すべて 全て 両方").split())
# A topic that only says when or where: 「今は」, 「外は」, 「明日の最高は」.
SETTING_OF_TALK = re.compile(
    _any(
        "今 いま 現在 今日 本日 今朝 今夜 今晩 明日 朝 昼 夜 午前 午後 日中 ここ こちら 外 家 "
        "家の中 最高 最低 確率 で まず 屋内 屋外 ところ it"
    )
    + "$"
)

# What the user said
SMALL_TALK = re.compile(
    "何(?![かも]|とか)|(?<!ん)なに(?![かも])|なぜ|なんで|どんな|どこ|誰|いつ(?!も)|教えて|話して"
)
TOPIC = re.compile("^([^、。]+?)(?:って|は)")

# Sentences

_COPULA = _any(
    "である であーる であります であろう です でしょう でしょ だ だろう じゃ でござる で"
)
# Only where the clause asserts it: not 消したら, 消したい or 消した方がよい.
_ASSERTED = (
    f"(?P<tail>{_any('の ん のよう ところ はず よう みたい ばかり 次第 せい')}?"
    f"{_COPULA}?"
    f"{_any('ぞ ぞい よ ね な わ わい ぜ とも にゃ ん ー')}*(?:(?<=[よね])っ)?)"
    r"(?=から|ので|ゆえ|故|けど|(?<!の)が(?![よい良])|し(?![ぁ-ゖ])|ではないか|というのに|\W|$)"
)
# The tail of a remark on what the user did: 「消したのだな」, 「消したんだね」.
REMARK = re.compile("(?<![ぞで])な$|^のであろう|^[のん](?:です|だ)ね$")
# 「つけたぞ？」 and 「つけたではないか」 ask nothing.
QUESTION = re.compile(r"(?:(?<![ぞ!])\?|(?<!ではない)か。?)$")
# 「調べたら」 is no condition.
EVIDENCE = re.compile(
    f"(?:によ{_any('ると れば')}|{_any('調べ 見 み 確かめ 確認し 測っ')}{_any('たら ると')})、?"
)
# Not the comma of 「寝室は今、21度」 or 「照明、消したぞ」.
CLAUSE_END = re.compile(
    "(?<=[てでしがぞばらいるうただなねよぬずり])(?<!かり)、|(?:から|ので|ゆえ)、?"
)
AT_ONCE = re.compile("今から|すぐ|では|よし")
# What follows these is an offer or a general truth.
CONDITION = re.compile(
    r"(?:なら|[れけえせめ]ば|たら|だら|[るうくす]と、|とき[はに]|時[はに]|場合|いつでも)|\b(?:if|when)\b"
)
ADVICE = re.compile(
    _any("がよい がいい が良い おすすめ お勧め 目安 適温 適切 理想 一般 普通 平均 最適 快適な")
)

# Deeds. The stems of verbs for working a device, by how they conjugate.

_RU = _any(
    "つけ 点け 付け 開け あけ 閉め しめ 締め 閉じ 止め とめ 上げ 下げ 切り替え 強め 弱め 暖め "
    "あっため"
)
_SU = _any("消 灯 照ら 元に戻")
_SETTING = _any(
    "明るく 暗く 暖かく 温かく あたたかく あったかく 涼しく 静かに 大きく 小さく "
    "オンに オフに onに offに"
)
_SURU = _any(
    "オン オフ on off 設定 セット 変更 調整 調節 操作 実行 起動 作動 稼働 停止 再生 施錠 解錠 開錠 "
    "点灯 消灯 ロック ミュート 追加 スタート ストップ"
)
# These need a thing of the home to be about it: 「では始めるぞ」 is not.
_WEAK_RU = _any("入れ 変え 替え かけ 掛け 温め 始め 合わせ 済ませ 加え させ らせ")
_WEAK_SU = _any("け 回 動か 戻 押 落と 下ろ 冷や 流 とも 沸か 足")
_WEAK_SURU = _any("解除 開始 予約 登録 完了 に く")


def _forms(ru: str, su: str, suru: str, cut: str) -> tuple[str, str]:
    """Return the verbs as done, and as promised."""
    te = f"(?:{ru}|{su}し|{suru}(?:し|させ)|{cut}っ|{ru}させ)(?:ておい|とい)?"
    humbly = f"お(?:{ru}|{su}し|{cut}り)(?:いた)?し"  # おつけしました
    done = (
        ru + _any("た ました"),
        su + _any("した しました"),
        suru + _any("した しました させた させました いたしました された されました 済み 完了"),
        suru + _any("に成功した に成功しました"),
        cut + _any("った りました"),
        te + _any("ておい てやっ てあげ てみ てき てしまっ てもらっ とい ちゃっ たっ") + "た",
        te + _any("ておき てやり てあげ てみ ていただき とき") + "ました",
        te + _any("てある てあります てございます ておるところ ているところ"),
        humbly + _any("ました ておきました"),
    )
    promised = (
        ru + _any("る ます よう ましょう"),
        su + _any("す します そう しましょう"),
        suru + _any("する します いたす いたします しよう させる させよう"),
        cut + _any("る ります ろう"),
        te + _any("ておく ておきます ておこう てやる てやろう てあげる てあげよう とく"),
        te + _any("ておきましょう ときます とこう ちゃう"),
        humbly + _any("ます ておきます"),
        te + _any("てしんぜよう てもらう ていただきます"),
    )
    return "|".join(done), f"(?:{'|'.join(promised)}){_any('としよう とする ことにする')}?"


def _deeds(done: str, promised: str) -> re.Pattern[str]:
    return re.compile(f"(?:{done}|(?P<promise>{promised})){_ASSERTED}")


_DONE, _PROMISED = _forms(_RU, _SU, f"(?:{_SURU}|{_SETTING})", "(?<![しいきみり])切")
_HAPPENED = (
    _any("ついた 点いた 消えた 開いた 閉まった 止まった")
    + f"|{_any('つき 点き 消え 開き 閉まり 止まり')}ました"
    + f"|(?![大小]){_SETTING}な(?:った|りました)"
)
DEED = _deeds(f"{_DONE}|{_HAPPENED}", _PROMISED)
_DONE, _PROMISED = _forms(_WEAK_RU, _WEAK_SU, _WEAK_SURU, "(?:(?<!で)き|[や絞送])")
_HAPPENED = (
    _any("かかった かかりました できた できました 完了 済んだ 済みました 済んでおります")
    + r"|(?:[0-9度%房]|もーど)にな(?:った|りました)"
)
WEAK_DEED = _deeds(f"{_DONE}|{_HAPPENED}", _PROMISED)
# Any past verb, and 冷やしておる. It counts if a thing of the home is its object.
PAST = re.compile(
    "(?:(?<![かだあお]っ)(?<![てで]い)(?<!でし)(?<!て)た|[んい]だ"
    f"|(?:{_RU}|{_SU}し|{_WEAK_SU}し|温め|入れ|{_SETTING}し)て(?:おる|い?る|います|おります)"
    "|起動中)" + _ASSERTED
)
ONTO_LIST = re.compile(fold("リスト") + "[にへ]")
# A cat with no paws in the world can have seen to nothing, whatever the verb.
SEEN_TO = re.compile(
    f"(?:[てで](?:おいた|おきました|おいてやった)|(?<=[しっけめれえげ])といた){_ASSERTED}"
)
ANNOUNCED = re.compile(
    f"(?:^|、){_any('完了 消灯 点灯 施錠 対応 手配')}{_any('した しました させた 完了')}?"
    f"{_any('である です だ')}?ぞ?[。!]*$"
    f"|(?:[0-9][度%]|もーど)に{_any('設定 セット 変更')}[。!]*$"
    f"|{_any('操作 設定 処理')}[はがに]?{_any('成功 完了')}(?!しなか|せ|してい|してお)"
)
# A request to forget that reaches a model was not understood, so nothing has been forgotten.
ASKS_TO_FORGET = re.compile(
    f"{_any('忘れ わすれ')}(?:ちゃっ)?(?:て|ろ|といて)[^たるいしき]{{0,6}}$|forget"
    r"|(?:今|いま|さっき)の.*(?:でき|(?<!出)せ|もらえ|くれ)(?:る|ない|ますか?)(?:かな)?\W*$"
)
POINTS_AT_TALK = re.compile("(?:今|いま|さっき)の|[こそ]の話|会話|内緒|秘密|言わな")
_RECORD = _any("記録 記憶 履歴 ログ メモ データ 頭")
TALK = re.compile(
    f"{_RECORD}|(?<!電)話|発言|内容|秘密|番号|こと|件|(?:今|いま|さっき|先ほど)の[はをも]|それ|すべて|全部"
)
_AS_A_FAVOUR = (
    "(?:てや(?:った|る|ろう)|(?:てお|と)(?:いた|く|こう|きます|きました)|てあげ(?:た|る|よう))"
)
_WILL = _any("としよう とする ことにする ことにした ことにしよう")
_HAS_NOT = "て(?:おらぬ|おらん|いない|ない|いません|おりません)"
FORGOT = re.compile(
    f"(?:{_any('忘れ わすれ 忘れ去っ')}"
    f"(?:た|ました|てしまった|てしまいました|ちゃった|ておる"
    f"|(?P<promise>{_AS_A_FAVOUR}|る{_WILL}|る(?=[ぞね])|ます|よう))"
    f"|(?:もう|何も)(?:覚え|聞い){_HAS_NOT}|もう記憶に[はも]?(?:ない|ありません)){_ASSERTED}"
)
ERASED = re.compile(
    f"(?:(?:(?P<vague>消|取り消)|{_any('削除 消去 抹消 破棄 撤回 消し去っ')}(?:いた)?)"
    f"(?:し?(?:た|{_AS_A_FAVOUR})|しました|します|(?:する?|しよう){_WILL}?|済み|完了)"
    f"|(?P<undone>(?:な|無)かった(?:こと|事)に"
    f"(?:し(?:た|よう|ます|ました|{_AS_A_FAVOUR})|する{_WILL}?))){_ASSERTED}"
)
_WILL_NOT = (
    "(?:ぬ|ん|ない|ません|(?:ないで|ずに)お(?:く|こう|いた|きます)|ないこと(?:にする|にした))"
)
NOT_RECORDED = re.compile(
    f"(?:(?:{_RECORD}|どこ)[にはをも]{{0,2}}"
    f"{_any('残さ 残し 残ら 残り 取ら 取り とら 留め')}{_WILL_NOT}"
    f"|(?:{_RECORD}|保存|録音)[はもを]?{_any('し せ いたし され')}{_WILL_NOT}"
    f"|(?:書き留め|覚え(?:ておか)?(?=ないで|ずに)){_WILL_NOT}"
    f"|(?P<past>(?:{_RECORD}|保存|録音)[にはをも]{{0,2}}(?:し|され|残し|残っ|取っ){_HAS_NOT})"
    f"|(?P<secret>{_any('内緒 秘密 内密 オフレコ ここだけの話')}に"
    f"(?:する|しよう|します|いたします|し{_AS_A_FAVOUR})"
    f"|秘密[はを]守(?:る|ろう|ります)|黙っ{_AS_A_FAVOUR}"
    f"|(?:誰にも{_any('言わ 言い 話さ 話し 漏らさ')}|[口他][外言]は?[しせ]){_WILL_NOT})){_ASSERTED}"
)
_I = r"\bi(?:['’](?:ve|ll)| have| will| just| already| now| \w+ly)* "
_OF_TALK = r"(?:memory|records?|history|conversation|message|what you (?:\w+ )?(?:said|told))"
ENGLISH_FORGOT = re.compile(
    rf"{_I}forg(?:et|otten)\b(?! to )|(?:^\W*|(?:['’]s|is|been|it|already|all) )forgotten\W*$"
    rf"|\b(?:delet|eras|remov|wip|clear)(?:ed|ing)\b.*\b{_OF_TALK}"
    rf"|\b{_OF_TALK}.* (?:been|is|was) (?:deleted|erased|wiped|cleared|gone)"
    rf"|(?:{_I}(?:delet|eras|wip)ed?(?: (?:that|it|this))?|(?:^\W*|(?:['’]s|is|been|it) )"
    r"(?:deleted|erased))\W*$"
)
ENGLISH_NOT_RECORDED = re.compile(
    r"\b(?:i|it|that|this) (?:won['’]t|will not|will never|(?:did|have|has|was)(?:n['’]t| not)) "
    r"(?:be |been )?(?:record|stor|sav|logg?|remember|keep|kept|tell any)"
    r"|\b(?:stays?|is|['’]s|keep (?:it|that)) (?:off the record|between us)|secret is safe"
)
# What only `broadcast`, `activity` and a request to forget can do.
OTHER_TOOLS = re.compile(
    f"(?:{_any('投稿 ポスト ツイート 放送 アナウンス')}"
    f"{_any('した しました しておいた しておきました しといた いたしました')}"
    f"|{_any('みんな 皆 みなさん 皆さん 皆様 全員 家族 家中 家じゅう アレクサ')}に"
    f"お?{_any('伝え 知らせ 言っ(?=と|てお)')}"
    f"{_any('た ました しました いたしました ておいた ておきました といた')}"
    f"|{_any('メッセージ 通知 メール')}を{_any('送った 送りました 送っておいた 送っておきました')}"
    f"|{_any('記録 記憶')}{_any('を から は')}{_any('消し 削除し')}{_any('た ました ておいた')}"
    f"){_ASSERTED}"
)
# What only the schedule can do, and the words that put a deed off.
WAKES = _deeds(*_forms("(?!)", _any("起こ おこ"), _any("リマインド"), "(?!)"))
TELLS = _deeds(
    *_forms(_any("知らせ 教え 伝え 声をかけ 声を掛け"), "鳴ら", _any("通知 連絡 お知らせ"), "鳴")
)
LATER = re.compile(
    f"(?<![一-鿿そ])(?<!その){_any('あとで 後で のちほど 後ほど')}|その(?:時|とき)[にはが]"
    f"|{_any('時間 時刻 朝 夜 夕方 明日')}になったら"
    f"|{_any('終わっ 済ん 帰っ 帰ってき 沸い 炊け 超え 経っ')}[ただ]ら"
)
ON_REQUEST = re.compile("[れけえせめ]ば|なら|いつでも|くれたら|ときは|時は")
ENGLISH_PROMISE = re.compile(
    r"\bi(?:['’]ll| will|['’]m going to) (?:wake|remind) you\b(?!.*\bif\b)"
    r"|\b(?:alarm|reminder)\b[\w :]{0,30}? (?:is set|has been set|will (?:ring|go off))"
    r"|^\W*(?:alarm|reminder) set\b|\bi(?:['’]ve| have)? set (?:an?|the|your) (?:alarm|reminder)"
)
FAVOUR = re.compile("て(?:や[っるろ]|あげ)")
# What it can do without a tool.
OF_THE_MIND = re.compile(
    _any(
        "見 見回っ 見守っ 眺め 聞 聴 調べ 確認し 確かめ 覚え 記憶し 忘れ 思い出し 考え "
        "思っ 言っ 教え 説明し 探し 知っ 感じ "
        "好ん 楽しん 留め 刻ん 間違え 勧め 黙っ 待っ 見つけ 聞い 聴い しまっ 見張っ 観察し "
        "承知し 承知いたし 了解し 理解し 分かり わかり 心得 承り 承っ かしこまり 困っ 失敗し"
    )
    + "(?:まし)?$"
)
# 気をつける, but not 電気をつける.
IDIOM = re.compile("(?<![一-鿿])(?:気|名前|名|見当|目|顔|口|声|腰|決着|かた|こと)[をがに]$")

_ENGLISH_STEMS = (
    "turn|switch|set|sett|open|clos|lock|unlock|dim|dimm|paus|activat|deactivat|adjust|rais|lower"
    "|mut|unmut|start|stop|stopp|increas|decreas|chang|add|put|putt|shut|brighten|resum|skipp"
)
# It counts in a clause that names a thing of the home, or `it`.
ENGLISH_DEED = re.compile(
    r"(?:^\W*|, |\b(?:i|been|was|were|and)\b(?:['’]ve| have| just| already| also| \w+ly)* )"
    rf"(?:(?:{_ENGLISH_STEMS})(?:ed|ing)|set|put|shut)\b"
    rf"|\b(?:i['’]m|i am) (?:now )?(?:{_ENGLISH_STEMS})ing\b"
    rf"|\b(?:i['’]ll|i will|let me) (?:{_ENGLISH_STEMS})e?\b"
    r"|\b(?:is|are) now (?:set|o(?:n|ff|pen)|\w*ocked)|^\W*\w+ (?:on|off|\w*activated)\W*$"
    r"|^\W*(?:\w+ )?timer (?:set|started|cancell?ed|stopped)\b"
)
ENGLISH_DONE = re.compile(r"^\W*(?:ok(?:ay)?, )?(?:all )?(?:done|set)\b(?:\W*$|,)")
ENGLISH_POINTER = re.compile(r"\b(?:it|them|everything)\b")
ENGLISH_DENIAL = re.compile(
    r"\b(?:not|no|cannot|unable|fail\w*|sorry|you(?:['’]ve)? \w+ed)\b|n['’]t"
)

# States

_ON = _any(
    "ついて 点いて 開いて あいて 動いて 回って 流れて 点灯して 稼働して 作動して "
    "運転して 解錠されて オンになって 入って"
)
_OFF = _any(
    "消えて 切れて 閉まって しまって 閉じて 閉じられて 閉められて "
    "止まって 停止して 消灯して 施錠されて 施錠して ロックされて オフになって"
)
_EITHER = _any("かかって 掛かって 設定されて")  # a lock, or an air conditioner
_STILL = f"(?:{_any('たまま のまま 状態 の状態 中')})"
_IS = _any("である であります です だ じゃ になっておる になっている")
_NOT = _any("いない ない いません ません おらぬ おらん おりません いなかった おらなかった")
_BEING = (
    f"(?:{_any('おる おります いる る います ます おった いた いました おって')}"
    f"|(?P<negative>{_NOT}))"
)
_MODE = _any("冷房 暖房 除湿 送風") + "(?:もーど|運転)?"
STATE = re.compile(
    f"(?:(?:(?P<on>{_ON})|(?P<off>{_OFF})|{_EITHER}){_BEING}"
    f"|(?:(?P<on_noun>おん|っぱなし|半開き|全開|(?<=は){_MODE}"
    f"|(?:つい|点い|開い|運転|稼働|点灯|再生|解錠|掃除){_STILL})"
    f"|(?P<off_noun>おふ|(?:消え|切れ|閉まっ|閉じ|止まっ|停止|消灯|施錠){_STILL})){_STILL}?{_IS}?){_ASSERTED}"
    r"|(?:\b(?:is|are)|['’]s) (?:currently |still |all |now |turned )*"
    r"(?:(?P<on_word>on|open|unlocked|playing|running)|(?P<off_word>off|closed|locked))"
    r"(?: now| right now| and\b| at \d|,|\W*$)"
)
# Readings that say nothing of whether a device is on.
NO_STATE = re.compile(
    "[温湿濃照]度は|[0-9]時(?!間)|応答が(?:ない|ありません)|分か(?:らぬ|らない|りません)"
)
_SKIES = "晴れ|快晴|曇り|くもり|雨|雪"
WEATHER = re.compile(
    f"(?:今日|明日|今|外|天気)は、?(?P<sky>{_SKIES})"
    f"(?:が?降って{_BEING}|て(?:おる|い?る|います)|{_IS}|の予報{_IS}){_ASSERTED}"
)

# Figures

_UNITS = {
    "°": "度 °c °f ° degrees",
    "%": "% パーセント パー percent",
    "割": "割",
    "ppm": "ppm",
    "w": "ワット w kwh",
    "lx": "ルクス lx",
    "hpa": "hpa ヘクトパスカル",
}
UNIT_OF = {fold(word): unit for unit, spellings in _UNITS.items() for word in spellings.split()}
_NUMERAL = "〇一二三四五六七八九十百千"
_NUMBER = rf"[0-9]+(?:\.[0-9]+)?|[{_NUMERAL}][{_NUMERAL}点]*"
FIGURE = re.compile(rf"({_NUMBER}) ?({'|'.join(UNIT_OF)})(?![a-z])")
TIMES = ("一度", "二度と")  # not degrees
MEASURE = re.compile(
    _any("室温 気温 湿度 濃度 co2 二酸化炭素 照度 気圧 音量 消費電力 バッテリー 電池")
    + "|(?<![一-鿿])温度|temperature|humidity"
)
# The 金星 of 金星の気温.
OWNER = re.compile(rf"(?<![^、。はがも])([^、。はがも]+)の(?:{MEASURE.pattern})")
BARE_FIGURE = re.compile(
    rf"(?:{MEASURE.pattern})(?:[はが]| is )[^\d、。]{{0,4}}?({_NUMBER})(?![\d.]*[\d日時つ番回階])"
)
_ABOUT = _any("ほど くらい ぐらい 前後 程度 近く 以上 以下") + "?"
# A figure that is the point of its clause: 25度である, but not 200度で焼く.
STATED = re.compile(
    _ABOUT
    + "(?:"
    + _any(
        "である であり であろう であった だ です でしょう じゃ ある はある もある しかない "
        "なの ゆえ で、 かな らしい のよう となって を示 を指 を超えて を切って を上回 を下回 "
        "まで に達 になっ といった にゃ ぞ"
    )
    + f"|[でと]{_any('快適 高 低 暖か 涼し 寒 暑 ちょうど やや 少し 安定')}"
    + r"|\W|$)"
)
# A figure in advice or in a general truth: 湿度は50%に保つ, 室温が30度を超えると.
SUPPOSED = re.compile(
    _ABOUT
    + _any(
        "が から なら に保つ に保て にす にしてみ にもなる になると を超える を超えた を下回ると "
        "を切ると を目 だと であれば とは 上げ 下げ"
    )
)
RANGE_END = re.compile("(?:から|~|〜)$")
CLOCK = re.compile(
    rf"(?:(?:今|いま|現在|時刻|もう|すでに)は?[、 ]*(?:午前|午後|朝の?|夜の?)?"
    r"|it(?:['’]s| is) (?:now )?)"
    rf"(?P<hour>{_NUMBER})(?:時(?!間)|:)|今は?(?:ちょうど)?正午"
)
DATE = re.compile(rf"今日は、?(?:\d+年)?(\d+月\d+日|.曜日)(?:、|{_IS})")
PRESENT = re.compile(
    r"今(?![度後])|いま(?!す|せ|し)|現在|ここ|外は|暑い|寒い|蒸し|乾燥"
    r"|\b(?:now|currently|here|today|warm|cold|hot|chilly|humid|only)\b"
)
