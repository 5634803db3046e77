"""From text to calls, and from results to text. No Home Assistant imports."""
