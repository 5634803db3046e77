"""Japanese text: folding, numbers and sentences. No Home Assistant imports."""
