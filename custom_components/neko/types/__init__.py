"""The data that passes between the parts. No Home Assistant imports."""
