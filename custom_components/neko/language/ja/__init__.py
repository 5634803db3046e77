"""Japanese."""

DEFAULT_NAME = "ねこ"
# Earlier releases saved this into the options, and the migration knows it by its exact text.
FIRST_PERSONA = "誇り高く、皮肉屋だが情に厚い猫。一人称は吾輩、語尾は「〜である」「〜ぞ」。"
