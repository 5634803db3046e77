"""Simulated devices. Each keeps its state in `fields`, in the terms of cases/README.md."""

from .air import Climate, Fan, Humidifier
from .base import Simulated
from .fixtures import AlarmPanel, Cover, Light, Lock, Vacuum, Valve, WaterHeater
from .media import MediaPlayer, Remote
from .outlook import Calendar, Weather
from .plain import BinarySensor, Button, Number, Scene, Select, Sensor, Switch, Todo

BY_DOMAIN: dict[str, type[Simulated]] = {
    "alarm_control_panel": AlarmPanel,
    "binary_sensor": BinarySensor,
    "button": Button,
    "calendar": Calendar,
    "climate": Climate,
    "cover": Cover,
    "fan": Fan,
    "humidifier": Humidifier,
    "light": Light,
    "lock": Lock,
    "media_player": MediaPlayer,
    "number": Number,
    "remote": Remote,
    "scene": Scene,
    "select": Select,
    "sensor": Sensor,
    "switch": Switch,
    "todo": Todo,
    "vacuum": Vacuum,
    "valve": Valve,
    "water_heater": WaterHeater,
    "weather": Weather,
}

__all__ = ["BY_DOMAIN", "Climate", "Light", "Simulated", "Switch", "Todo"]
