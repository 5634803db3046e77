"""Orders, said in the living room unless a test says otherwise."""

import pytest

from custom_components.neko.language.ja.reflex import Dialogue
from custom_components.neko.types.commands import Action, Command

VERBS = {
    "ルンバを充電台に戻して": "vacuum.robot dock",
    "加湿器つけて": "humidifier.bed on",
    "扇風機止めて": "fan.child off",
    "テレビ止めて": "media_player.tv pause",
    "テレビの音消して": "media_player.tv mute",
    "ミュート解除": "media_player.tv unmute",
    "カーテン止めて": "cover.living stop",
    "ブラインド上げて": "cover.blind open",
    "鍵かけて": "lock.front lock",
    "玄関閉めて": "lock.front lock",
    "玄関のロックを解除して": "lock.front unlock",
    "ルンバかけて": "vacuum.robot on",
    "掃除して": "vacuum.robot on",
    "掃除機を充電台に戻して": "vacuum.robot dock",
    "チャイム鳴らして": "button.chime press",
    "加湿器の電源、オンでお願いします": "humidifier.bed on",
    "差し支えなければカーテンを閉めてください": "cover.living close",
    "映画モード": "scene.film on",
    "おやすみモードにして": "scene.night on",
    "クーラー入れて": "climate.living aircon cool",
    "書斎の暖房つけて": "switch.heater on",
    "寝室のエアコンお願い": "climate.bed on",
    "テレビをお消しください": "media_player.tv off",
    "鍵かって": "lock.front lock",
    "カーテン閉めようね、お願い": "cover.living close",
}
LEVELS = {
    "照明を暗めでつけて": "light.living brightness 30",
    "テレビ裏ライト明るくして": "light.behind_tv on",
    "霧ヶ峰を暖かくして": "climate.bed aircon heat",
    "もっと涼しくして": "climate.living aircon -1",
    "エアコンを冷房にして、26度にして": "climate.living aircon cool 26",
    "エアコンを26度にして、1度上げて": "climate.living aircon 26; climate.living aircon +1",
    "エアコン26.5度にして": "climate.living aircon 26.5",
    "エアコンの26度にして": "climate.living aircon 26",
    "霧ヶ峰を暖房の二十二度でつけて": "climate.bed aircon heat 22",
    "エアコンつけて25度にして": "climate.living aircon 25",
    "エアコンを冷房から除湿に変えて": "climate.living aircon dry",
    "温度2度下げて": "climate.living aircon -2",
    "エアコン24度まで下げて": "climate.living aircon 24",
    "冷房もっと強くして": "climate.living aircon -1",
    "もう少し暗くして": "light.living brightness -20",
    "電気を電球色で3割にして": "light.living color 電球色 30",
    "テレビ裏を青く": "light.behind_tv color 青",
    "カーテン3割閉めて": "cover.living curtain 70",
    "カーテン3割まで閉めて": "cover.living curtain 30",
    "カーテンちょっと閉めて": "cover.living curtain -20",
    "ちょっとカーテン閉めて": "cover.living close",
    "もうちょっと明るくできる？": "light.living brightness +20",
    "音量もっと下げれる？": "media_player.tv volume -5",
    "扇風機をもう少し速く回して": "fan.child speed +20",
    "音量を二十にして": "media_player.tv volume 20",
    "おんりょうにじゅうにして": "media_player.tv volume 20",
    "おんりょうにじゅうににして": "media_player.tv volume 22",
    "電気を今より20%ばかり暗くして": "light.living brightness -20",
    "温度を1℃アップ": "climate.living aircon +1",
    "テレビ音量ゼロ": "media_player.tv volume 0",
    "冷房、マイナス20度まで下げといて": "climate.living aircon cool -20",
    "エアコン2度プラスして": "climate.living aircon +2",
    "音量15": "media_player.tv volume 15",
    "扇風機を強にして": "fan.child speed 100",
    "ライト1 20%": "light.one brightness 20",
    "カーテンをもう10パー開けて": "cover.living curtain +10",
    "カーテンを真ん中で止めて": "cover.living curtain 50",
    "カーテン半分引いて": "cover.living curtain 50",
    "電気を一番暗いのにして": "light.living brightness 1",
    "色温度を3000に": "light.living color 3000K",
    "エアコン今より三度低うして": "climate.living aircon -3",
    "エアコンを十九度さして": "climate.living aircon 19",
    "音量ちょい下げ": "media_player.tv volume -5",
}
TARGETS = {
    "電気つけて": "light.living on",
    "電気消して": "light.living,light.behind_tv off",
    "台所の明かり消して": "switch.kitchen off",
    "消しといて、お風呂の電気": "light.bath off",
    "玄関と浴室の電気つけて": "light.hall on; light.bath on",
    "ライト1と2つけて": "light.one on; light.two on",
    "寝室のカーテン開けて電気もつけて": "cover.bed open; light.bed on",
    "カーテン閉めてからテレビつけて": "cover.living close; media_player.tv on",
    "テレビと電気、両方消して": "media_player.tv off; light.living,light.behind_tv off",
    "テレビ消すのと、カーテン閉めるのお願い": "media_player.tv off; cover.living close",
    "加湿器オン扇風機オフ": "humidifier.bed on; fan.child off",
    "リビングは2度、寝室は1度上げて": "climate.living aircon +2; climate.bed aircon +1",
    "カーテン両方閉めて": "cover.living,cover.bed close",
    "2階の寝室以外の電気消して": "light.child,light.one,light.two off",
    "エアコン、寝室以外は全部止めて": "climate.living off",
    "テレビは消さないでエアコン消して": "climate.living off",
    "書斎のついてる電気全部オフ": "light.one,light.two off",
    "2階の他の部屋の電気消して": "light.bed,light.bedside,light.child,light.one,light.two off",
    "寝室のエアコンだけつけて他のエアコンは消して": "climate.bed on; climate.living off",
    "キッチンの全部消して": "switch.kitchen off",
    "書斎のライトつけて": "choose light.one,light.two",
    "書斎のエアコンつけて": "missing エアコン in study",
    "トイレの電気消して": "missing トイレの電気",
    "ライト3つけて": "missing ライト3",
    "電気ケトルつけて": "missing 電気ケトル",
    "うち中のカーテン閉めて": "cover.living,cover.bed close",
    "どの部屋のエアコンも27度にそろえて": "climate.living,climate.bed aircon 27",
    "両方の部屋のエアコン止めて": "climate.living,climate.bed off",
    "テレビを消し、カーテンを閉めてください": "media_player.tv off; cover.living close",
    "テレビ消して、でカーテン閉めて": "media_player.tv off; cover.living close",
    "消しといて、テレビも扇風機も": "media_player.tv off; fan.child off",
    "書斎の電気全部落として": "light.one,light.two off",
}
SLIPS_AND_REASONS = {
    "電気消して、寝室の": "light.bed,light.bedside off",
    "冷房つけて、寝室で": "climate.bed aircon cool",
    "エアコンつけて、冷房で": "climate.living aircon cool",
    "寝室の電気はつけないで、エアコンつけて": "climate.bed on",
    "寝室の照明は消さないで、テレビ裏ライト消して": "light.behind_tv off",
    "ライトにをきって": "light.two off",
    "ライト２を切って": "light.two off",
    "らいと二を消して": "light.two off",
    "えーっと 玄関 の 証明 付けて？": "light.hall on",
    "ねえタマちゃん、かしつきつけてー。": "humidifier.bed on",
    "玄関、じゃなくて浴室の電気つけて": "light.bath on",
    "エアコン24度、いや26度にして": "climate.living aircon 26",
    "テレビ消して、あ、違う、扇風機": "fan.child off",
    "テレビ消して、あ、扇風機も": "media_player.tv off; fan.child off",
    "寝室が暑いから冷房つけて": "climate.bed aircon cool",
    "外が暗いから電気つけて": "light.living on",
    "扇風機つけっぱなしだから消して": "fan.child off",
    "宿題の時間だからテレビ消して": "media_player.tv off",
    "朝だよ、寝室のカーテン開けて": "cover.bed open",
    "おやすみ、テレビ消して": "media_player.tv off",
    "寝室で本を読むからカーテン閉めて": "choose cover.living,cover.bed",
    "寝室に行くからエアコンつけといて": "climate.bed on",
    "カーテン開いてるよ、閉めて": "cover.living close",
    "玄関の電気また誰かつけっぱ、消しといて": "light.hall off",
    "扇風機もういいや、止めて": "fan.child off",
    "テレビ裏ライト、紫じゃ落ち着かないから黄色にして": "light.behind_tv color 黄",
    "テレビよう聞こえんから音上げて": "media_player.tv volume +5",
    "あのな、テレビ消しとくれ": "media_player.tv off",
    "しゅしんしつのエアコンつけて": "climate.bed on",
    "暑くて寝付けん、冷房もう少し強くして": "climate.living aircon -1",
    "テレビの声がよく聞こえないの、少し大きくして": "media_player.tv volume +5",
    "もう休みますから、お台所の電気消して": "switch.kitchen off",
    "暖房を二十五度、いえ、二十三度にして": "climate.living aircon heat 23",
    "赤ん坊が起きちゃうからテレビの音下げて": "media_player.tv volume -5",
    "電気つけて、何も見えない": "light.living on",
    "テレビ消してくれる？電話するから": "media_player.tv off",
    "テレビはもうええわ、消して": "media_player.tv off",
    "あっつ、冷房入れて": "climate.living aircon cool",
    "んー 扇風機回しっぱだから止めて": "fan.child off",
    "夜遅いからテレビの音絞って": "media_player.tv volume -5",
    "テレビの音量40、ごめんでかすぎ、30にして": "media_player.tv volume 30",
    "あー疲れた、電気暗くして": "light.living brightness -20",
    "さくらの、違う違う、テレビ消して": "media_player.tv off",
    "玄関の伝統消して": "light.hall off",
    "線風機止めて": "fan.child off",
    "テレビの恩量上げて": "media_player.tv volume +5",
    "テレ、テレビ消して": "media_player.tv off",
    "加湿器さ、あれつけといて": "humidifier.bed on",
    "すまんのじゃけどテレビ消して": "media_player.tv off",
    "バイト行ってくる、テレビ消しといて": "media_player.tv off",
    "腹が減ったわい、キッチンの電気つけて": "switch.kitchen on",
    "ニュース見るでテレビつけて": "media_player.tv on",
    "扇風機つけっぱだがね、消しといて": "fan.child off",
    "電気代もったいないからテレビ消して": "media_player.tv off",
    "外から丸見えやけんカーテン閉めて": "cover.living close",
    "寝室にいるんだけどカーテン閉めて": "cover.bed close",
    "エアコン切って、もう出るし": "climate.living off",
    "テレビ、やなかった、扇風機ば止めて": "fan.child off",
}
FOLLOW_UPS = {
    "玄関の電気つけて → 浴室も": "light.bath on",
    "寝室の電気消して → さくらのも": "light.child off",
    "玄関の電気つけて → そんで浴室もな": "light.bath on",
    "寝室のエアコンつけて → 24度にして": "climate.bed aircon 24",
    "寝室のエアコンつけて → カーテンも閉めて": "cover.bed close",
    "寝室のエアコンつけて → カーテン閉めて": "cover.living close",
    "寝室の電気消して → 温度下げて": "climate.living aircon -1",
    "電気暗くして → もっと": "light.living brightness -20",
    "音量上げて → まだ小さい、もっと": "media_player.tv volume +5",
    "音量上げて → 15にして": "media_player.tv volume 15",
    "扇風機ついてる？ → じゃあ止めて": "fan.child off",
    "書斎のライトつけて → 2番": "light.two on",
    "書斎のライトつけて → 両方": "light.one,light.two on",
    "書斎のライトつけて → やっぱりいい": "no",
    "書斎のライトつけて → テレビ消して": "media_player.tv off",
    "玄関の電気つけて → あ、違う、浴室": "undo; light.bath on",
    "テレビ消して玄関の電気つけて → 違う、浴室": "light.bath on",
    "書斎のエアコンつけて → じゃあ寝室で": "climate.bed on",
    "テレビ消して → やっぱり戻して": "undo",
    "テレビ消して → 今のなし": "undo",
    "電気を80パーセントにして → ごめん、やっぱり40": "light.living brightness 40",
    "エアコン25度にして → 23度の間違い": "climate.living aircon 23",
    "カーテン半分開けて → 全部開けて": "cover.living open",
    "電気消して → やっぱつけて": "light.living on",
    "音量上げて → もう一回": "media_player.tv volume +5",
    "扇風機ついてるかい → したら止めて": "fan.child off",
    "ルンバ掃除してる？ → 充電器に戻して": "vacuum.robot dock",
}
EXAMPLES = VERBS | LEVELS | TARGETS | SLIPS_AND_REASONS | FOLLOW_UPS


@pytest.mark.parametrize("said", EXAMPLES)
def test_order(hear, said):
    assert hear(said) == EXAMPLES[said]


@pytest.mark.parametrize(
    "ending",
    [
        "せ",
        "しなさい",
        "してよ",
        "しといて",
        "しちゃって",
        "してんか",
        "してくれへん？",
        "しておいてもらえるかな",
        "してほしいんだけど",
        "していただけませんでしょうか",
        "してもろうてもええですか",
        "してしもうて",
        "しんしゃい",
        "してくださいねえ",
        "していただければと思います",
        "してもらえたら助かります",
    ],
)
def test_ending(hear, ending):
    assert hear(f"テレビ消{ending}") == "media_player.tv off"


def test_without_a_room_it_asks_and_the_answer_completes_every_clause(hear):
    assert hear("カーテン半分開けてテレビ消して", None) == "choose cover.living,cover.bed"
    assert (
        hear("カーテン半分開けてテレビ消して → 寝室のほう", None)
        == "cover.bed curtain 50; media_player.tv off"
    )


def test_the_only_one_running_is_the_one_to_stop(hear):
    assert hear("エアコン切って", None) == "climate.living off"
    assert hear("エアコン切って", None, states={"climate.bed": "heat"}).startswith("choose")


def test_an_infrared_light_is_not_taken_to_be_the_only_one_on(hear):
    dark = {"light.living": "off", "light.bed": "off"}
    assert hear("電気消して", None, states=dark).startswith("choose")


def test_follow_up_to_what_the_model_did(hear, names):
    dialogue = Dialogue.about(names.find("light.hall"))
    assert hear("やっぱり消して", dialogue=dialogue) == "light.hall off"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("寝室のほう", "light.bed brightness 40"),
        ("シーリングでお願い", "light.bed brightness 40"),
        ("2番", "light.child brightness 40"),
        ("両方", "light.bed,light.child brightness 40"),
        ("寝室以外", "light.child brightness 40"),
        ("2階の → 1つ目", "light.bed brightness 40"),
        ("やっぱりいい", "no"),
        ("テレビ消して", "media_player.tv off"),
        ("玄関", None),
        ("3番", None),
    ],
)
def test_an_answer_completes_the_models_command(hear, names, answer, expected):
    candidates = names.find("light.bed") + names.find("light.child")
    dialogue = Dialogue.choosing(candidates, Command(Action.BRIGHTNESS, 40))
    assert hear(answer, dialogue=dialogue) == expected


def test_an_answer_may_repeat_the_models_verb(hear, names):
    dialogue = Dialogue.choosing(names.find("カーテン"), Command(Action.OPEN))
    assert hear("寝室のを開けて", dialogue=dialogue) == "cover.bed open"


def test_an_answer_may_count_down_the_list(hear):
    assert hear("カーテン閉めて → 2番目", None) == "cover.bed close"
