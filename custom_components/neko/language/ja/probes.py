"""What a server is sent to find out whether it can chat and speak."""

CHAT_PROBE = "こんにちは"
SPEECH_PROBE = "にゃあ"
