"""Every use of something private in Home Assistant, a file for each subject, with its reason.

Nothing private is imported by name, so Neko loads without any of it. Each function says what it
does when its part has gone, and `checks.py` tells which have, for the repairs.
"""
