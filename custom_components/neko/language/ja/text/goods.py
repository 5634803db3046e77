"""What households buy. A list takes any item; these are the ones that need no list named."""

import re

from .folding import spell

# `=` joins the spellings of one thing. Hiragana and katakana need not both be given.
_GOODS = """
牛乳=ぎゅうにゅう=ミルク 豆乳=とうにゅう 卵=玉子=たまご バター マーガリン チーズ ヨーグルト
生クリーム 豆腐=とうふ=お豆腐=おとうふ 納豆=なっとう 油揚げ=あぶらあげ 厚揚げ こんにゃく
糸こんにゃく=いとこんにゃく しらたき ちくわ かまぼこ はんぺん キムチ 漬物=つけもの 梅干し=うめぼし
米=お米=こめ=おこめ パン 食パン=しょくぱん パン粉 餅=お餅=おもち うどん そば そうめん ひやむぎ
ほうとう パスタ スパゲッティ ラーメン カップ麺 焼きそば=やきそば シリアル 小麦粉=こむぎこ 薄力粉
片栗粉=かたくりこ きな粉=きなこ 醤油=しょうゆ=しょう油=お醤油=おしょうゆ=正油
味噌=みそ=お味噌=おみそ 塩=しお=お塩 砂糖=さとう=お砂糖=おさとう 酢=お酢 みりん 料理酒 油=あぶら
サラダ油 ごま油 オリーブオイル 胡椒=こしょう マヨネーズ=マヨ ケチャップ ソース ポン酢=ぽんず
めんつゆ ドレッシング だし=出汁 コンソメ わさび からし 唐辛子=とうがらし 七味 ごま=胡麻 ルー
カレー粉 蜂蜜=はちみつ ジャム ふりかけ 海苔=のり わかめ 昆布=こんぶ めかぶ もずく
ひじき 鰹節=かつおぶし
ツナ 缶詰 野菜=やさい キャベツ レタス 白菜=はくさい ほうれん草=ほうれんそう 小松菜=こまつな
葱=ねぎ 長ねぎ 玉ねぎ=たまねぎ=玉葱 人参=にんじん 大根=だいこん じゃがいも=じゃが芋
さつまいも=さつま芋 里芋=さといも 山芋=やまいも 大和芋=やまといも 長芋=ながいも ごぼう
蓮根=れんこん かぼちゃ なす=茄子=なすび きゅうり トマト ピーマン パプリカ ブロッコリー アスパラ
オクラ もやし にら にんにく 生姜=しょうが 大葉 豆苗=とうみょう 冬瓜=とうがん ししとう ゴーヤ
とうもろこし 枝豆=えだまめ さやえんどう さやいんげん 絹さや=きぬさや きのこ 椎茸=しいたけ しめじ
えのき 舞茸=まいたけ エリンギ きくらげ アボカド ポテト 果物=くだもの 林檎=りんご みかん バナナ
苺=いちご とちおとめ ぶどう 桃=もも 梨 柿 すいか メロン キウイ レモン オレンジ 肉=お肉=おにく
豚肉=ぶたにく 牛肉=ぎゅうにく 鶏肉=とりにく=とり肉=鳥肉 とりもも とりむね とりひき 鶏がら=とりがら
ひき肉=挽肉=ひきにく 豚バラ ささみ ハム ベーコン ウインナー ソーセージ 魚=さかな=お魚 鮭=しゃけ
鯖=さば まぐろ ほたて えび あさり しらす たらこ 明太子=めんたいこ するめ とびうお とびこ 刺身=さしみ
寿司=すし ねぎとろ 弁当=べんとう 餃子=ぎょうざ 唐揚げ=からあげ とんかつ 焼き鳥=やきとり=焼きとり
冷奴=ひややっこ ところてん とろろ 薬味=やくみ かやく 冷凍食品 お菓子=おかし おやつ
チョコレート=チョコ アイス プリン ゼリー ケーキ クッキー せんべい ポテチ かりんとう こんぺいとう
飴=あめ ガム ナッツ 水=お水=みず 炭酸水 お茶=おちゃ 麦茶=むぎちゃ 緑茶 紅茶=こうちゃ はとむぎ
コーヒー=珈琲 コーヒー豆 ココア ジュース コーラ ビール ワイン 酒=お酒=おさけ 日本酒 焼酎 おとそ
トイレットペーパー=トイペ ティッシュ=ティッシュペーパー キッチンペーパー ラップ アルミホイル
クッキングシート ゴミ袋=ごみぶくろ ポリ袋 洗剤=せんざい 柔軟剤=じゅうなんざい 漂白剤 消臭剤 入浴剤
スポンジ シャンプー リンス コンディショナー ボディソープ ハンドソープ 石鹸=せっけん=石けん 洗顔料
化粧水 日焼け止め 歯ブラシ=はぶらし 歯磨き粉=はみがきこ=歯みがき粉 綿棒 カミソリ マスク
絆創膏=ばんそうこう 湿布 目薬 風邪薬 頭痛薬 胃薬 おむつ おしりふき ナプキン 粉ミルク 電池=でんち
乾電池 電球=でんきゅう 蛍光灯 カイロ 灯油=とうゆ 割り箸 爪楊枝=つまようじ 輪ゴム テープ 切手
封筒=ふうとう はがき ノート 鉛筆=えんぴつ 消しゴム インク コピー用紙 フィルター 殺虫剤
蚊取り線香=かとりせんこう=蚊とり線香 ちりとり 水筒=すいとう やかん やすり とっくり 猫砂 猫缶
猫じゃらし=ねこじゃらし キャットフード ドッグフード 餌=えさ カリカリ ちゅーる ペットシーツ
"""
# Parts of names, which hold a と or a や that joins nothing.
_PARTS = """
蚊とり ゴミとり 汗とり とろける とろみ とんこつ ひとくち ひと口 おとな といれ やわらか ひやし
冷や はやし つや出し つや姫
"""
_NUMBER = "[0-9一二三四五六七八九十百半]+"
_COUNTER = (
    "本|個|こ|つ|袋|ふくろ|箱|はこ|枚|まい|缶|丁|玉|束|斤|尾|切れ|房|瓶|合|人前|ぱっく|けす|せっと"
    "|ろる|だす|きろ|ぐらむ|りっとる|kg|g|ml|l"
)
# In spelt text.
AMOUNT = (
    f"(?:{_NUMBER}(?:{_COUNTER})|ひとつ|ふたつ|みっつ|よっつ|いっこ|にこ|さんこ|いっぽん|にほん"
    "|さんぼん|ひとふくろ|ひとはこ)"
)
_AMOUNT_AT_END = re.compile(f"(?<=.)を?{AMOUNT}(?:ほど|くらい|ぐらい|ずつ)?$")
_NAMES = {
    spell(word).letters: spell(group.partition("=")[0]).letters
    for group in _GOODS.split()
    for word in group.split("=")
}
_LONGEST = max(map(len, _NAMES))
_UNCUT = {
    *_NAMES,
    *_PARTS.split(),
    *re.split(r"[=\s]", _GOODS.strip()),
    "よーぐると",
    "ちょこれーと",
}
_SHORT = ("すし", "冷や")
# As written: no list is cut inside one of these. Two kana are found anywhere.
WHOLE_WORDS = "|".join(
    sorted((each for each in _UNCUT if len(each) > 2 or each in _SHORT), key=lambda w: (-len(w), w))
)


def item_key(item: str) -> str:
    """Return what is equal for 卵, たまご and 玉子1パック."""
    letters = _AMOUNT_AT_END.sub("", spell(item).letters)
    return _NAMES.get(letters, letters) or item


def has_amount(item: str) -> bool:
    """Tell whether it says how many."""
    return bool(_AMOUNT_AT_END.search(spell(item).letters))


def is_goods(item: str) -> bool:
    """Tell whether it is a known thing, or a sort of one: 低脂肪牛乳, 猫の餌, but not 香水."""
    key = item_key(item)
    heads = (at for at in range(1, len(key)) if key[at:] in _NAMES)
    return key in _NAMES or any(
        key[at - 1] == "の" or len(key) - at > (2 if key[at] <= "ゖ" else 1) for at in heads
    )


def goods_at(letters: str, start: int) -> int:
    """Return the length of the known thing that begins here in a spelt text, or 0."""
    sizes = range(min(_LONGEST, len(letters) - start), 0, -1)
    return next((size for size in sizes if letters[start : start + size] in _NAMES), 0)
