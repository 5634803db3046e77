"""The parts of a clause that `backstop.py` reads. The verbs are the grammar's own."""

import re

from .home_words import LEXICON, one_of
from .ja.reflex.conjugation import conjugate


def _stems(meanings: str) -> str:
    """Return the grammar's verbs for these, up to their tense: 消し, 消 and 施錠し."""
    stems = set()
    for line in (each for each in LEXICON if {*each.labels[:1]} & {*meanings.split()}):
        for word in map(str.casefold, line.written):
            if line.kind == "act" or line.labels[1:] == ("noun_suru",):
                stems |= {word + each for each in ("", "に", "され")}
            elif line.kind == "verb":
                forms = dict(conjugate(word, line.labels[1]))
                stems |= {forms.get("root", ""), forms.get("stem", ""), forms.get("plain", "")[:-1]}
    return f"(?:{one_of(each for each in stems if not re.fullmatch('[ぁ-ゖ]?', each))}){_DO}$"


# What was said to the cat
ASKS = re.compile(r"\?|よね|かな\W*$|っけ")
ASKS_TO_KNOW = re.compile(
    "何(?![かも]|とか)|なに(?!か)|なぜ|なんで|どう[やしす思い]|どれ|どの|どっち"
    "|どんな(?!感じ)|について|教えて"
    r"|こつ|コツ|方法|[りきしれめびえけい]方|相談|本当|は\W*$|て\?|って$"
    r"|\b(?:how(?!'s| is)|what(?! (?:i|you) )|why|which|tips?|explain|advice)\b"
)
ASKS_FOR_A_TALE = re.compile(
    "(?<![電会世の])話(?:を?[し聞]|ない|ある|$)|はなし[しを]|(?:何|どんな)の?話|つづき|読んで"
    "|物語|小説|続き|歴史|あらすじ|俳句|詩|訳して"
    "|例文|story|tale|joke|poem|translate"
)
ASKS_OF_MEMORY = re.compile(r"(?:覚えて|忘れて?[たる]|remember).*\?")
OPENS_A_TALE = re.compile(
    "昔々|むかし|お[じば][いあ]さん[はが]|(?:太郎|姫|王|少[年女]).?[はが]|ある[日晩夜朝]|once upon"
)

# A clause, and whose it is
NOT_ASSERTED = re.compile(  # a question, or a sentence in quotes
    r"(?<![^、,])[^、,]*+(?:(?<=[^ぞ!]\?)|(?<=か)|(?<=か。)|(?<=かな。))(?<!ではないか。)$"
    "|「[^「」]*[はがを][^「」]*」"
)
CLAUSE_END = re.compile(
    "(?<=[てでしがぞばらいるうただなねよぬずりわんす])(?<!かり)、|(?<=[たるだすいな])(?:から"
    "|ので(?![あすは])|ゆえ|けど|けん)、?"
    "|(?<=たが)(?![よい良])|[,;—] | (?:and|so|but) |[。!]"
)
_SELF = (
    "吾輩|我輩|わがはい|私|わたく?し|あたし|僕|ぼく|ボク|俺|おれ|オレ|わし|拙者|うち|おいら"
    "|わらわ|こちら|こっち"
)
SELF = re.compile(f"(?:{_SELF})[がはもで]")
SUBJECT = re.compile(
    "(?:^|(?<=[ただ]ら))((?:(?![ただ]ら)[^をがは])+?)(?:(?<![たる])が|(?<![にでと])は)"
    "(?![いよ良]い|っ)(?!.*[ただ]ら)"
)
OWNER_END = re.compile("(?<![こそあ])の")
MODIFIER = re.compile("[^、はがを]{1,12}の(?=[外中上下前横裏隣]|そば|向こう)")
GOES_ON = re.compile("[てでりきし]$")
ACTOR = re.compile(
    r"[一-鿿ァ-ーん]が(?![いよ良]い|っ|ら)|(?:おぬし|お主|お前|そなた|あなた|君|きみ|人間)は"
)
NOW = re.compile(
    "今(?![度後年日夜晩朝])|(?<![てで])いま(?![すせし])|現在|室温[:は]|家の(?:こと|様子)|時刻"
    r"|もう(?=[\d午])"
    r"|\b(?:now|currently)\b|^it(?:'s| is) (?:only |about )?\d"
)
HERE = re.compile(
    rf"{NOW.pattern}|今[日夜晩朝]|ここ|この[部家]|うちの|\b(?:here|today|my|our|home|inside)\b"
)
OWN_SUBJECT = re.compile(f"(?:{_SELF}|{HERE.pattern}|明日|天気|確率|それ|全部|すべて|家|留守)$")
OBJECT = re.compile("(?<![^、をがは])([^、をがは]++)を[^を]*$")
OFFER = re.compile(
    r"(?<!によ)[れけえせめ]ば(?![いっ])|\wなら(?![ぬなん])|いつでも|(?:くれ|言われ)たら"
    r"|\b(?:if|can)\b"
)
ADVICE = re.compile(
    "まず|次に|最後に|目安|おすすめ|理想|一般|普通|平均|最適|快適な|適温|とされ"
    "|[がとら](?:よ[いか]|いい|良い)|ideal|recommend|should|best"
)

# Deeds. A `favour` (てやる) or a `service` (ておく) is done for the listener, so it is the cat's.
# A verb asserts, unless what follows makes it a condition, a noun, or the listener's.
_DO = "(?:(?:いた|致|申)?[しす]|申|させ)?"
_FINITE = (
    "(?![らりるく]|(?!次第)[一-鿿]|い(?!ね)|ほう|まま|あと|こと(?!に)|ため|なら|もの|だけ"
    r"|と(?!ころ|しよう|する|も|よ?\W*$)|の[はがもをにか一-鿿]|か(?![らん])|よう[にな]|まで"
    "|べ[きし]|で(?:な|は(?!ない))|が[よい良])"
)
# Hearsay, and a remark on what the listener did: 「消したのだな」.
_REMARK = (
    r"(?!(?:[のん](?:だ|です|である|や|じゃ))?な\W*$|[のん](?:だ|です|や)ね|んか"
    "|そう|のであろう|んだって)"
)
DEED = re.compile(
    "(?:(?P<favour>[てで](?:や[っりろ]?|あげ|しんぜ|差し上げ|いただき)|た(?=[るろ]|った)っ?)"
    "|(?P<service>(?:[てで]お|[とど])(?:[いき]|(?=く|こう))(?:て(?:やっ?|あげ))?|てあ[りっ]?"
    "|てござい)"
    "|[てで](?:み|しまっ)|てき|ちゃっ?|(?<=[しけれめげっ])(?:て[いお]?り?|よ)(?=る|ます))?"
    r"(?:(?P<past>(?:まし)?た|(?<=[一-鿿とど][んい])だ|済み|完了|(?<=[点消]灯|[施解]錠)\W*$)"
    "|ます|ま(?=しょう)|(?<!で)[るすくうぶ]|[よそろこぼ]う)"
    f"{_FINITE}{_REMARK}(?P<advice>しょう|の(?:だ|じゃ|で)|ん(?:だ|や|です))?"
)
# These need no object: 「つけたばい」. The vaguer ones after them need a thing of the home.
WORKS = re.compile(
    _stems("on off stop open close light unlight lock unlock brighter dimmer warmer cooler mute")
)
MAY_WORK = re.compile(
    _stems("start fill apply drop draw up down stronger weaker press back set add run release play")
    + "|"
    + _stems("louder quieter hush cancel next")
    + "|(?:[にくう](?:いた)?[しす]|[つ点][いき]|消え|閉ま[っり])$"
)
# What only a tool can do, with no device: to call for help, pass word on, or act at a time.
ERRAND = re.compile(
    "(?:(?:助け|救急車?|警察|消防車?|11[09]番?|誰か|人)[をに]?[^をに]{0,4}(?:呼[んび]?|電話)"
    "|通報|連絡|通知|放送|投稿|送信|予約|注文|リマインド|メモ|手配|知らせ|伝え|つたえ|"
    "(?<!を)起こ|(?:みんな|家族)に言っ"
    "|(?:[ただ]ら|[時分前後]に|あとで).{0,12}(?:教え|声[をが]?[か掛]?け|呼[んび]?|鳴ら|言[っい]?))"
    f"{_DO}$"
)
OF_THE_MIND = re.compile(
    "(?:[見聞聴思考知探感待忘好眺覚選勧買使失観]|調べ|確|しまっ|分か|わか|"
    "気に入)[^をに]{0,4}$|(?<![一-鿿])気を"
    "|(?:かっ|だっ|であっ?|でし|て[いお]?[っり]?|ござい|あ[っり]?|でき|られ|たくなっ)$"
)
_WORK = (
    "turn|switch|set|open|clos|shut|lock|unlock|dim|paus|activat|adjust|rais|lower|mut|start|stop"
    "|increas|decreas|chang|add|put|br[io]|play|call|sen[dt]|notif|text|announc|remind|wake|alert"
)
ENGLISH_DEED = re.compile(
    r"\b(?:i|let me|ha(?:s|ve) (?:now )?been|'s been)(?:'ve|'ll|'m| have| will| am| just"
    "| already| also| now"
    rf"| going to| \w+ly)* (?:{_WORK}|let you know)(?!\w* it a)|^\W*(?:all )?(?:done|set)\W*$"
    "|is on the way"
    # With no subject: "Turned it on", "Timer set for 8 minutes", "Dimming the lights now".
    rf"|^\W*(?:{_WORK})\w?(?:ed (?:the|it|your|up|o[nf])|ing(?: \w+){{1,3}}(?: now| for you)?\W*$)"
    rf"|^\W*(?!you\b)(?:your |the )?\w+ (?:is |was )?(?:(?:{_WORK})\w?ed|set|on|off)(?: on"
    r"| off)?(?: for | to |\W*$)"
)
ENGLISH_ERRAND = re.compile(
    r"\b(?:it|them|her|him|everything|done|help|ambulance|emergency|message|up"
    r"|(?:wake|remind|let|notify) you)\b"
)

OUTCOME = re.compile("完了|成功|対応し|(?:明る|暗|暖か|涼し)くなった(?!な)")

# Forgetting
TALK = re.compile("記録|記憶|履歴|(?<!電)話|発言|こと|件|それ")
FORGOT = re.compile(
    r"(?:忘れ|(?:削除|消去|抹消)(?:いた)?し|(?:記録|記憶|履歴|話)\w{1,2}消し(?:去っ)?)(?:てや"
    "|てお|と|ちゃ|てしま)?"
    f"[っいき]?(?:まし)?(?:た|ます|[くう]|[ころ]う|る(?=[ぞねよ]|ことに)){_FINITE}{_REMARK}"
    "|なかったことに(?:し[たよまて]|する)|(?:もう|何も)(?:覚えて|聞いて[おい][らな]|記憶に)"
    r"|\bi(?:'ve|'ll| have| will) forg[eo]t(?:ten)?\b(?! to)"
    r"|\bforgotten\W*$|(?:^\W*|\b(?:i|i've|have|been) )(?:deleted|erased)(?: it| that)?\W*$"
    "|from my memory"
)
KEEPS_NO_RECORD = re.compile(
    "(?:記録|保存|録音|メモ|履歴|誰にも)[にはをも]{0,2}(?:残[さしらっり]|[しせ]|言[わい]"
    "|話[さし])(?:て[おい]?[らり]?)?"
    "(?:ぬ|ん|ない|ません|へん)(?![とこほ方]|よう|で(?!おく))|(?:内緒|秘密)に(?:いた)?し"
    "(?:てお|と|ま)"
    "|(?:won't|will not|didn't|not been) (?:be )?(?:record|sav|stor|tell any)|secret is safe"
)

# Readings
STATE = re.compile(
    "(?:(?P<on>[つ点付][いき]|[つ点付開]け(?=っぱ|たま|てあ)|開[いき]|あい|動い|回っ|入っ"
    "|流れ|点灯|稼働|作動|運転"
    "|再生|解錠|オン)|消え|切れ|[閉締し]まっ|閉じ|止まっ|かかっ|(?:消し|切っ|閉め|かけ)"
    "(?=たま|てあ)|停止|消灯|施錠|ロック|オフ)"
    "(?:し|され|られ|になっ)?(?:(?:[てで][いおあ]?|と|ちょ)[りっ]?ま?(?:(?P<not>ら?(?:ない|ぬ|ん)"
    "|せん|へん)|[るすうら]|し?た)"
    f"|たまま|っぱなし?|(?:中|済み|状態|(?<=オ[ンフ]))(?![としす])){_FINITE}(?![はを]|に(?![なゃ]))"
    r"|(?:\b(?:is|are)|'s) (?:\w+ly |still |all |now |turned |already )*"
    r"(?:(?P<is_on>on|open|unlocked|playing|running)|off|closed|shut|locked)\b(?! (?:the|a)\b)"
)
SKY_OR_DAY = re.compile(
    r"(?:今日|きょう|明日|今夜?|外|天気)は、?(晴|曇|くもり|雨|雪|.曜|.{0,4}正午|\d+月\d+日)"
    "(?![のにも]|なら)"
)
UNITS = {each: each for each in ("%", "ppm", "w", "ルクス", "hpa", "割", "時", "回")}
UNITS |= {"パーセント": "%", "percent": "%", "ワット": "w", "watts": "w", ":": "時"}
UNITS |= dict.fromkeys(("度", "°c", "°f", "°", "degrees"), "°")
FIGURE = re.compile(
    rf"(?!一度|二度と)((?<![\d.])\d++(?:\.\d+)?|[一二三四五六七八九十百千]{{1,8}}) ?"
    rf"(?:({one_of(UNITS)})(?![間a-z])|(?<=\d)(?=で[あす]|だ|(?<!\d{{4}})\.?$))"
)
# A figure that is its clause's point: 25度である, but not 200度で焼く or 26度がよい.
STATED = re.compile(
    rf"(?:{FIGURE.pattern})(?:半|[\d一-十]+分)?+(?:ほど|くらい|ぐらい|前後|程度)?+(?![がは]"
    r"|から|なら|だと|か\W|[一-鿿]"
    "|に(?![な達]っ?[てとし]|設定され|保たれ|ゃ)|を(?![超切下上回指].{0,2}て)"
    "|で(?![あすごし、快安]|$)|の(?!よう))"
)
