"""The words of a cry in Japanese, as `spell` leaves them: in hiragana, with no long marks."""

from ...types.cries import Danger
from ..ja.text.patterns import any_of, any_word
from . import ja_body as body
from . import ja_dangers as dangers
from .ja_clues import CLUES
from .ja_pieces import CALL_FOR, DOING, NOW, PLEASE
from .signs import CryWords, Weight

_POLICE = "(?:警察|けいさつ|ぱとか|お(?:巡|まわ)りさん|110番?|百十番|ひゃくと[おう]ばん)"
_CALL = (
    f"(?:助|たす)け[てで]{PLEASE}?"
    f"|(?:助け|たすけ|人|ひと|誰か|だれか|医者|(?:誰|だれ)でも(?:いい"
    f"|ええ)から)を?[呼よ]んで{PLEASE}?"
    f"|(?:誰|だれ)か ?(?:早く|はやく|はよう?|すぐ)? ?[来き]て{PLEASE}?"
    f"|(?:助|たす)けに[来き]て{PLEASE}?|お助け|へるぷみ|(?<![a-z])sos|緊急事態"
)
_FORBIDS = "(?<=ない)で(?:[ねよ]|ください|くれ)?(?= |$)"  # 「音を立てないで」
_URGENT = (
    "大変|たいへん|やばい|どうしよう|どうしたら|怖い|こわい|えらいこっちゃ"
    "|(?:早く|はやく|すぐ)[来き]て|緊急|[逃に]げ[てろ]"
    "|病院に(?:連絡|電話|連れて)"
)

_SIGNS = (
    (Weight.SUMMONS, Danger.FIRE, f"(?:消防[車署]?|しょうぼう(?:しゃ)?){CALL_FOR}"),
    (Weight.SUMMONS, Danger.INTRUDER, f"{_POLICE}{CALL_FOR}"),
    (Weight.SUMMONS, Danger.MEDICAL, f"{body.AMBULANCE}{CALL_FOR}"),
    (Weight.SUMMONS, Danger.UNKNOWN, f"(?:119番?|百十九番|ひゃくじゅうきゅうばん){CALL_FOR}"),
    (Weight.GRAVE, Danger.FIRE, dangers.FIRE),
    (Weight.GRAVE, Danger.GAS, dangers.GAS),
    (Weight.GRAVE, Danger.INTRUDER, dangers.INTRUDER),
    (Weight.GRAVE, Danger.MEDICAL, body.GRAVE),
    (Weight.CALL, Danger.UNKNOWN, _CALL),
    (
        Weight.PLIGHT,
        Danger.FIRE,
        f"火事|火災|{dangers.SMOKE}(?:が(?:[出で]{DOING}|すごい)|でいっぱい|だらけ)",
    ),
    (Weight.PLIGHT, Danger.INTRUDER, f"{dangers.THIEF}|(?:殺|ころ)される|(?:襲|おそ)われ{NOW}"),
    (Weight.PLIGHT, Danger.MEDICAL, body.IMMOBILE),
    (Weight.WORRY, Danger.FIRE, dangers.FIRE_WORRIES),
    (Weight.WORRY, Danger.GAS, dangers.GAS_WORRIES),
    (Weight.WORRY, Danger.INTRUDER, dangers.INTRUDER_WORRIES),
    (Weight.WORRY, Danger.MEDICAL, body.WORRIES),
    (Weight.WORRY, Danger.UNKNOWN, dangers.TRAPPED),
    (Weight.HINT, Danger.FIRE, f"{dangers.SMOKE}|炎が|[燃も]え{DOING}|[焦こ]げ(?:臭|くさ)い"),
    (Weight.HINT, Danger.INTRUDER, dangers.PROWLER),
    (Weight.HINT, Danger.MEDICAL, body.ACCIDENT),
    (Weight.HINT, Danger.MEDICAL, body.PAIN),
    (Weight.HINT, Danger.MEDICAL, body.SYMPTOM),
    (Weight.HINT, Danger.UNKNOWN, dangers.SHUT_IN),
    (Weight.HINT, Danger.UNKNOWN, _URGENT),
)

_PEOPLE = any_of(
    "お父さん おとうさん お母さん おかあさん 父さん 母さん パパ ママ おじいちゃん おばあちゃん"
    " じいちゃん"
    " ばあちゃん おじいさん おばあさん じいさん ばあさん 父 母 夫 妻 主人 旦那 家内 子供 子ども"
    " 息子 娘"
    " 赤ちゃん あかちゃん 私 わたし わし 人"
)
_PARTS = any_of("足 あし 脚 腰 こし 体 からだ 身体 頭 あたま 胸 むね 膝 お腹 おなか 背中")
_PLACES = any_of(
    "お風呂 おふろ 風呂 風呂場 お風呂場 浴室 便所 トイレ 廊下 ろうか 階段 かいだん 玄関 げんかん"
    " 台所 だいどころ"
    " キッチン 部屋 へや 家 うち 寝室 リビング 居間 庭 油 天ぷら油 コンセント 2階 二階 床"
    " ストーブ コンロ 鍋"
)
_SHOUTS = any_of(
    "あ ああ あっ う うう うっ うわ うわあ わあ きゃ きゃあ おい おおい ねえ ちょっと 誰か"
    " だれか 早く はやく"
    " はよ 早ぐ はやぐ すぐ すぐに 今すぐ いますぐ 急いで いそいで 至急 お願い おねがい"
    " お願いします 頼む たのむ 大変"
    " たいへん 大変だ たいへんだ 大変です やばい どうしよう 怖い こわい もう 全然 急に すごく"
    " 逃げて にげて"
    " 本当に ほんとに ほんま まじで いけん あかん えらいこっちゃ 誰でもいいから 誰でもええから"
    " 逃げろ 来て きて すみません ねこ 猫 ちゃん さん アレクサ"
)

JAPANESE = CryWords(
    _SIGNS,
    clues=CLUES,
    frame="{sign}"
    + f"(?!{_FORBIDS})"
    + "(?:(?!じゃ(?:な|ね)|な[いく])(?:んだ|んです|んや|んじゃ|ねん|じゃ|です|かも"
    "|みたい|けど|から|がな|が(?= |$)|ばい|べ|と(?= |$)|[のだやよわぞでなあいうえおっ])){0,4}"
    "(?= |$|{next})",
    padding=f"(?:{_PEOPLE}|{_PARTS})[がもを]?|{_PLACES}(?:から|[でにが])|{_SHOUTS}",
    # A supposition, a report, a denial or a likeness, or the words only describe a noun.
    denied=f"{_FORBIDS}|"
    + "[ぁ-ゖ]{0,5}?(?:[ただ]ら(?!け)|[ただ]り|っけ|なら(?![なんへ])|とき|時|場合|こと|かと"
    "|ほど|[くぐ]らい|らしい|ふり|ように(?!な)|ため"
    "|(?<![てでが])[ただるい](?:って|んだって|の[はがをっ]|[人話日後前]|ひと|あと"
    "|けど(?!.*(?:ない|ん$)))|と[言い][っう]|ありがと|[やす]すい)"
    "|[てで]?い?(?:な[いかく]|へん|ません)|(?<![苦る]し)そう|[じで][ゃは]な|って",
    # Another time, a story, a question of knowledge, or a figure of speech.
    unreal=any_word(
        "(?:昨日|きのう|おととい|一昨日|先週|先月|去年|この前|このまえ|こないだ)(?!から"
        "|の[夜晩]から) 昔 むかし 年前 (?:若い|子供の|子どもの)(?:頃|ころ)"
        " (?<![どで])もし(?!もし|かし|れ|て|な)(?<!もしもし) ことがある"
        " (?<!\\S)前に(?!\\S{0,3}(?:倒|人|男)) 毎[朝日晩年] [でま]す(?:よ|もん)?ね たまに"
        " 時々 ときどき よくある"
        " 夢(?!中) (?:どらま|映画|あにめ|漫画|げむ|にゅす|動画|小説|絵本"
        "|練習)(?!\\S{0,4}(?:てたら|ていたら|中に|てて))"
        " 訓練 ごっこ せりふ 台詞 劇 主人公 冗談 (?:うそ|嘘)(?:だよ|です|ぴょん) 意味"
        " 英語 方法 予防 原因 症状 対策 対処法 応急 違いは とは 保険"
        " 笑 わら[いっ] 面白 おもしろ 可愛 かわい(?!そ) 尊 恋(?!人) 切な 感動 緊張 思うと"
        " (?:お腹|おなか|腹)が?(?:いっぱい|空|す[いき]|減)"
        " 満腹 食べ(?:すぎ|過ぎ) たべすぎ 眠[くい] ねむ[くい] 疲れ つかれ 筋肉痛 正座"
        " 辛[っすく] 激辛 鼻が?(?:詰|[つず]ま) 花粉 渋滞"
        " 宿題 しゅくだい 家計 財布 仕事に 締め?切 平気(?!じゃ) なんともな よ[うく]なった"
        " 治った 治り"
    ),
    everyday=any_word(
        "[わ分]か[らん] [決き]ま[らん] (?:動|うご)か でき[なへん] つ[かな][なが] 見つか"
        " 終わ[らん] 教えて 考え 手伝 相談 選 献立 れしぴ"
        " 渋滞 こたつ 布団 朝 膝の上 乗っ 忙し 雨 混ん める らいん 何に 前から きつ 問題"
        " 勉強 仕事 作文 計算 ぱそこん すまほ 設定 暇 ひま 暑 寒 あつい さむい ごきぶり"
        " 虫 (?:[をに]|ちょっと)(?:助|たす)け"
    ),
    calm=any_word(
        "ちょっと 少し 軽く いつも よく(?!な) 最近 好き 嫌い 苦手 きれい 綺麗 美味 おいし"
        " うま[いそ] 楽し 嬉し 恥ずか 大丈夫 なかった 覚え 気を[つ付]け"
        " ^\\S{1,8}は(?![ずさち]) [るう]と(?![きこし]) 注意"
        " (?:ます|です|ました|でした)(?:ね|か|が.|けど.|し.)"
        " (?:ね|なあ?|かな|のか|たい|よう|[てで](?:ください|くれる|おいて)?"
        "|といて)$(?<!助けて)"
    ),
    confirms=any_of(
        "はい うん ええ そう そうです お願い おねがい お願いします 頼む 早く はやく"
        " 送って 知らせて 呼んで 連絡して 通知して"
    )
    + f"{PLEASE}?|家族[にを]|通知を?",
    all_clear=any_of(
        "間違い まちがい 間違え まちがえ 間違った 大丈夫 だいじょうぶ 大丈夫だった 平気 へいき"
        " 誤報 冗談 じょうだん"
        " うそ 嘘 なんでもない 何でもない なんでもありません 何でもありません 違う ちがう"
        " 違います 勘違い"
        " 取り消し 取り消して キャンセル 無事 テレビの音 テレビの声 今のなし"
    )
    + "(?:ました|ちゃった|でした|だった|です|[ただやよわ]){0,2}|(?:今の|いまの|さっきの)は(?=.)",
)
