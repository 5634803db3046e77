"""Finds what stops the cat hearing, thinking or speaking, for repairs, the LCD and the card."""
