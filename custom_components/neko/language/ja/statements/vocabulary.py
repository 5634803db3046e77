"""The words of statements about a household. They match text with its width and kana folded."""

import re

from ....types.statements import Trait
from ..text.folding import fold


def either(words: str) -> str:
    """Return a pattern for any of these spaced patterns, the longest first."""
    kana = (re.sub("[ァ-ヶ]+", lambda run: fold(run[0]), each) for each in words.split())
    return f"(?:{'|'.join(sorted(kana, key=len, reverse=True))})"


def _any(words: str, after: str = "") -> re.Pattern[str]:
    return re.compile(either(words) + after)


def _by_first(*groups: str) -> dict[str, str]:
    return {fold(word): fold(group.split()[0]) for group in groups for word in group.split()}


SPEAKER = "私"
# Each is known by the first word of its group. Neko does not know voices apart, so 私 is several.
ONE_EACH = _by_first(
    "妻 つま 嫁 よめ 嫁さん 奥さん 家内 女房 かみさん",
    "夫 おっと 旦那 だんな 主人",
    "父 父親 親父 おやじ パパ 父さん とうさん 父ちゃん おとん",
    "母 母親 おふくろ ママ 母さん かあさん 母ちゃん おかん",
    *["長女", "次女 二女", "三女", "長男", "次男 二男", "三男", "末っ子", "義父 舅", "義母 姑"],
    *["彼氏", "彼女", "パートナー", "両親", "家族"],
)
PETS = _by_first(
    "犬 いぬ わんちゃん わんこ 愛犬",
    "猫 ねこ にゃんこ 愛猫 飼い猫",
    *[
        "ペット",
        "うさぎ",
        "ハムスター",
        "インコ",
        "文鳥",
        "金魚",
        "メダカ",
        "亀 かめ",
        "モルモット",
    ],
)
SEVERAL = PETS | _by_first(
    "私 わたし あたし わたくし 僕 ぼく 俺 おれ わし 自分",
    "娘 むすめ",
    "息子 むすこ せがれ 倅",
    "子 子供 子ども こども",
    "祖父 じいちゃん じいさん じいじ",
    "祖母 ばあちゃん ばあさん ばあば",
    "兄 兄貴 にいちゃん",
    "姉 姉貴 ねえちゃん",
    "叔父 伯父 おじ",
    "叔母 伯母 おば",
    *["弟", "妹", "孫 まご", "孫娘", "甥 甥っ子", "姪 姪っ子", "いとこ", "赤ちゃん", "婿"],
)
MEMBERS = ONE_EACH | SEVERAL
MEMBER = re.compile(f"お??({either(' '.join(MEMBERS))})(?:さん|ちゃん|たち|達)?")
HOUSE = _any("うち 家 我が家 わが家 自宅")
GIVEN_NAME = re.compile("(.{1,6}?)(ちゃん|くん|君)?")
# Not of the household: the cat itself, what is pointed at, and people at large.
OUTSIDER = _any(
    "あなた あんた 君 きみ お前 おまえ おぬし [こそあ]れ [こそあ]の.* [こそあ]っち [こそあ]いつ "
    "[こそあ]ういう.* "
    ".*人 みんな 誰.* 何.* 友達.* 友だち.* 友人.* 同僚.* 上司.* 部長.* 課長.* 先輩.* 後輩.* "
    "知り合い.* 隣.* "
    "近所.* .*さん .*選手 彼 男.* 女.* 若者 昔 前 本当"
)

# A noun that is itself the trait: 娘の名前.
TRAITS = {
    fold(word): trait
    for trait, words in {
        Trait.NAME: "名前 なまえ 名",
        Trait.AGE: "年齢 歳 年 とし",
        Trait.BIRTHDAY: "誕生日 たんじょうび バースデー 生年月日",
        Trait.HOME: "住所 住まい 家",
        Trait.WORK: "仕事 職業 職場 会社 勤め先 勤務先",
        Trait.SCHOOL: "学校 小学校 中学校 高校 大学 保育園 幼稚園",
        Trait.ALLERGY: "アレルギー",
        Trait.PLACE: "場所 置き場 置き場所 ありか 保管場所",
    }.items()
    for word in words.split()
}
_OF_A_PLACE = "かかりつけ.* 行きつけ.* 実家 最寄り?駅? 避難[場所先]+ 出身地? 地元 故郷 集合場所"
_OF_A_DAY = "記念日 命日 給料日 [ごゴ][みミ].{0,3}日 [ごゴ][みミ] 収集日 回収日?"
_SINGLE = (
    "血液型 サイズ 身長 体重 番号 担任.* 主治医 先生 クラス あだ名 旧姓 [名苗]字 [犬猫品]種 種類 "
    "ナンバー 型番 パスワード 暗証番号 ID 平熱 部活 学年 干支 星座"
)
NAMES_A_PLACE = _any(f"{_OF_A_PLACE} 病院 歯医者 駐車場", "$")
NAMES_A_DETAIL = _any(_SINGLE, "$")
NAMES_A_DAY = _any("日 時間 時刻 期限 締め?切り?", "$")
OF_THE_HOUSE = _any(f"{_OF_A_PLACE} {_OF_A_DAY}", "$")
OF_A_MEMBER = _any(
    f"{_SINGLE} {_OF_A_PLACE} {_OF_A_DAY} 好物 趣味 特技 持病 薬 習い事 部屋 車 くつ かばん "
    f"めがね 餌 えさ フード 推し 夢 "
    "(好き|嫌い|苦手|得意)な.+ お気に入り.* 休み 日課",
    "$",
)

ALLERGY = re.compile(
    r"(?P<value>[^、]*?)(?:の|に|で|に対して)?あれるぎー(?![ぁ-ゖ]?(?:検査|薬|って|とは"
    r"|は(?!.*(?:ない|治))))"
    r"|(?P<cause>[^、]+?)(?:が|は|を|も)(?:食べられ|食べれ|飲め)(?:ない|ません|へん|ん$)"
    r"(?<!何も食べられない)"
    r"|(?P<trigger>[^、]+?)(?:で|を?食べると|を?飲むと|に?触ると).{0,8}"
    r"(?:(?:かゆ|痒)くなる|(?:じんましん|蕁麻疹|湿疹|発作)が?[出で]|腫れる|かぶれる|お?腹を?[壊こ])"
    r"|(?P<illness>花粉症|喘息|ぜんそく|あとぴー)"
)
TASTE = re.compile(
    r"(?P<value>[^、]+?)(?:[がはも]、?(?:もう|すごく|とても|一番|いちばん|本当に|どうしても"
    r"|めっちゃ|あまり|昔から)?|(?<=[^ぁ-ゖ]))"
    r"(?:大の|大|だい)?(?:好き|すき|嫌い|きらい|ぎらい|苦手|にがて|好物|趣味|得意|お気に入り"
    r"|(?<![ぁ-か])(?:だめ|駄目|あかん)|(?<=[がも])(?:だめ|駄目|無理))"
    r"(?:(?:じゃ|では)な(?:い|くなった)|になった|で.*|だけど.*)?$"
    r"|(?P<craze>[^、]+?)(?:に(?:はまって|夢中|目がない)|の大?ふぁん|[派党]$"
    r"|[をは]食べ(?:ない|ません))"
)
# What a predicate says of a person or a pet, in the order in which they are tried.
PREDICATES = {
    Trait.NAME: re.compile(
        "(?:名前は)?(?P<value>[^、]{1,12}?)(?:って|と)(?:(?:いう|言う)(?:名前)?|[い言]います"
        "|申します)$"
        "|名前[はが](?P<named>.+)|(?P<called>.+?)って名前$"
    ),
    Trait.AGE: re.compile("(?P<value>[0-9〇一二三四五六七八九十]+(?:歳|才|さい|年生))"),
    Trait.BIRTHDAY: re.compile("(?P<value>[0-9].*?[月日年])(?:生まれ|が誕生日)"),
    Trait.HOME: re.compile(
        "(?P<value>.+?)(?:[にで](?:住んで|暮らして|一人暮らし)|[にへ]引っ?越し|在住)"
    ),
    Trait.WORK: re.compile(
        "(?P<value>.+?)(?:[でに](?:働いて|勤めて|勤務|転職し|就職し|ぱーと)|勤[務め])"
    ),
    Trait.SCHOOL: re.compile("(?P<value>.+?(?:学校?|高校?|園))に(?:通って|転校し|入学し)"),
}
STANDING = _any(
    "通って 習って 飼って [をも]飲ん[でど] 出身 育ち 生まれ 毎[朝晩日週月年] いつも 左利き "
    "[をも](やって|して)い?(る|ます) "
    "薬を?飲んでい?[るま] 持病 [がは]悪(い$|くて) 日課 [話弾泳]([せけげ]る|せます) 耳が遠い 怖が "
    "弱い$ 食べない 飲まない 吸わない に乗ってい?る 一人暮らし"
)
# 「〜している」 is a way of life, unless it is one of the things that people do for an hour.
ONGOING = _any("[てで]い?(る|ます) [っんし][とど]る [てで]お(る|ります)", "$")
MOMENTARY = _any(
    "寝 起き [見観] 聞い 遊ん 出かけ 出掛け 帰っ 来 行っ 入っ 食べ 飲ん 作っ 読ん 書い 待っ 探し "
    "泣い 笑っ 怒っ 喜ん "
    "困っ 疲れ 思っ 考え 言っ 話し 喋っ 知っ [分わ]かっ 覚え 忘れ 迷っ 悩ん 休ん 走っ 座っ 鳴い "
    "吠え 騒い 向かっ 空い すい "
    "出 [引ひ]い 込ん がっ 酔っ 浴び 愛し (勉強|宿題|掃除|洗濯|料理|電話|昼寝|散歩|ゲーム|買い物"
    "|外出|出張|喧嘩|けんか|心配|感謝|[ぁ-ゖー]{4})を?(し|やっ)",
    "[てでとど].{1,4}$",
)
# With no subject, these are about the speaker's household.
OWNS = re.compile(
    f"飼って(?:い?る|います)|飼い始め|[0-9一二三四五六]人(?:家族|暮らし|兄弟|姉妹)"
    f"|{MEMBER.pattern}[がは]?(?:[0-9一二三四五][人匹羽]|ふたり|ひとり)(?:い[るまて]|$)"
    f"|^{MEMBER.pattern}(?:の.{{1,6}})?がい(?:る|ます)$|^[0-9一二三四五][人匹羽](?:い|お)[るまり]"
    f"|と同居"
)
# A noun that is said of somebody, and is over by tomorrow.
FOR_NOW = _any(
    "中 元気 風邪 熱 留守 不在 休み 仕事 学校 会社 風呂 トイレ 出張 残業 買い物 散歩 病院 塾 外 "
    "階 部屋 機嫌 "
    "最高 最悪 最低 天才 大変 大丈夫 無理 暇 心配 不安 幸せ 満足 限界 反対 賛成 寝不足 腹ペコ "
    "満腹 バカ 馬鹿 "
    "疲れ気味 遅刻 夜勤 飲み会 インフル.* コロナ 一緒 本当 上手 下手 素敵 綺麗 自由 部活 バイト "
    "旅行 OK",
    "$",
)
KEPT_AT = re.compile(
    "(?P<value>.+?)(?:に|へ)(?:も.{0,3}?)?(?:(?:置|お)い|しまっ|入れ|いれ|[掛か]け|[停止と]め"
    "|隠し|保管し|貼っ|挟ん|移し|移動し)"
    "(?:[てで](?:ある|あります|おいた|い?る|い?ます)|と(?:いた|る)|[ただ]|ました)$"
    "|(?P<at>.+?)にも?(?:ある|あります|入っ(?:てい?|と)(?:る|ます))$"
)
STORAGE = _any(
    "の(中|なか|上|下|奥|裏|横|隣|後ろ|そば|前) 引き?出し ひきだし 棚 押し?入れ? クローゼット "
    "タンス 箪笥 金庫 物置 "
    "倉庫 納戸 箱 段目? 玄関 仏壇 ガレージ 車庫 屋根裏 床下 ポケット かばん 鞄 バッグ ファイル "
    "ケース 缶 フック"
    " 寝室 書斎 リビング 台所 キッチン 洗面所 和室 廊下 ベランダ 部屋 階(の.{1,4})?",
    "$",
)
TIME = re.compile(
    "[0-9一二三四五六七八九十]+(?:[月日時]|がつ|にち)|[月火水木金土日]曜|毎[朝晩日週月年]"
)
PASSING = _any(
    "今日 きょう 昨日 きのう 明日 あした 明後日 あさって 今[朝夜晩週度回] さっき [先来]週 ゆうべ "
    "まだ(?![0-9一二三四五六七八九])"
)
DATED = _any(f"{PASSING.pattern} [今来去昨]年 [今先来]月 次の")
UNSURE = _any(
    "たら なら(?!っ) れば かも だろう でしょ といい(?!ま) はず もし 気がする みたい らしい そう$ "
    "たい$ 夢を 昔々 "
    "むかし 設定 つもり ふり 冗談 うそ 嘘 って(言って|聞い) 例えば たとえば"
)
SWAP = _any("変わ[っり] [変替換]え[たま] 変更 (今年|今月|今度|[0-9]月)から")
END = _any(
    "治(った|りました) 克服 やめ[たまて] 辞め 卒業 退職 定年 なくなった ようになった "
    "(もう|今は).*ない$ (じゃ|では)な(い|かった)$"
)
CURED = _any("治(った|りました) 克服 (食べられ|食べれ|飲め)るように")
RETIRES = _any("退職 定年 (仕事|会社)[をは]?(辞|や)め 働いてい?ない")
GRADE = _any("年生")
CHANGE = _any(
    f"{SWAP.pattern} {END.pattern} に(なった|なりました|した)$ 移し 移動し 引っ?越し 転[職校] "
    f"もう(?![一1ひ]) 今は これからは"
)
SECRET = _any(
    "パスワード 暗証 パスコード (?<![a-z])pin(?![a-z]) 合言葉 マイナンバー "
    "(金庫|口座|カード|鍵|ロック).{0,3}番号"
)

# No telling is without one of these, which spares reading most of a large file.
CUE_OF_ASKING = _any("[覚憶]え おぼえ 記[憶録] メモ (忘|わす)れ[なるん] [頭心]に")
CUE_OF_CORRECTING = _any("違 ちが 訂正 なくて ごめん いや")
CUE_OF_STATING = _any(
    f"{MEMBER.pattern} うち 家 くん ちゃん アレルギー 好き 嫌い 苦手 飼 症 派 歳 "
    f"[食飲].{{1,3}}ない 誕生日 "
    f"{_OF_A_PLACE} {_OF_A_DAY} にある てある しまっ 入れ 置い 移し 変[わえ] の[中上下奥裏] 出し "
    f"棚 金庫"
)
