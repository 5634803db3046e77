"""What may be asked of a forecast."""

from enum import StrEnum, auto


class Aspect(StrEnum):
    """The part of the weather that a question is about."""

    ALL = auto()
    SKY = auto()
    RAIN = auto()
    START = auto()  # of the rain
    STOP = auto()
    CHANCE = auto()
    SNOW = auto()
    THUNDER = auto()
    FOG = auto()
    HIGH = auto()
    LOW = auto()
    TEMPERATURE = auto()
    FEEL = auto()  # cold or hot
    WIND = auto()
    HUMIDITY = auto()
    UV = auto()
    UMBRELLA = auto()
    COAT = auto()
    LAUNDRY = auto()
