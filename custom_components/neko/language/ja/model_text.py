"""The Japanese in what a model writes beside its answer. Most are pieces of patterns."""

from .text.folding import fold

SPEAKER_LABELS = "吾輩|猫|ねこ|ネコ"  # 「吾輩: うむ。」
BULLETS = "・•"
FACE_ARMS = "ฅノ"  # ฅ(^ω^)ノ
LAUGH = "笑"
SENTENCE_ENDS = ("。", "！", "？")
COMMA = "、"
NEVER_FIRST = "」』）)！？!?。、"
OPEN_QUOTE, CLOSE_QUOTE = "「", "」"

# The model's signals, and how it may round them off. As folded.
SKIP = fold("スキップ")
AFTER_SKIP = "(です|だ|である|します|する)?[ぞよね]?"
DEEP = fold("ディープ")
AFTER_DEEP = "(です|だ|である)?[ぞよね]?"
