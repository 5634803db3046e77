"""The home as Neko may see and work it."""
