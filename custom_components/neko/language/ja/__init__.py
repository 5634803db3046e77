"""Japanese."""

DEFAULT_NAME = "ねこ"
