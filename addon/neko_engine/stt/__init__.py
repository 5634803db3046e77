"""Speech in: ReazonSpeech, SenseVoice, Whisper, or the chat model's audio input."""
