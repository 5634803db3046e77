"""All that Neko can do: one file for each tool, and the executor that runs their calls."""

from .abilities import PhoneCall, TellAbilities
from .activity import ActivityLog
from .batteries import ReadBatteries
from .broadcast import Broadcast
from .calculate import Calculate
from .calendars import AddEvent, EditEvents, FindEvents, ReadAgenda, UseCalendar
from .clean_rooms import CleanRooms
from .clock import Clock
from .context import Caller, Right, ToolContext
from .control_device import ControlDevice
from .daily_deed import LogDailyDeed
from .executor import Executor
from .explain import Explain
from .extras import RunApiTool, RunScript
from .find_music import FindMusic
from .forecast import ReadForecast
from .forget import ForgetTalk
from .greet import Greet
from .history import ReadElectricity, ReadHistory
from .ir_send import IrSend
from .lessons import Lessons
from .messages import Announce, RingPhone, SendMessage
from .notify import Notify
from .now_playing import NowPlaying
from .observe import Observe
from .own_voice import OWN_VOICE_TOOLS
from .people import ReadPeople
from .play import Play
from .progress import ReadProgress
from .remember import Remember
from .schedule import AddToSchedule, Bell, EditSchedule, UseSchedule
from .sentence import RunSentence
from .set_expression import SetExpression
from .speak import Speak
from .timer import Stopwatch, Timer
from .todo import Todo
from .tool import Effect, PublicTool, Tool
from .undo import Undo
from .web_search import SearchWeb

# A model is shown these six. Each is also an action, an intent and a tool over MCP.
MAIN_TOOLS: dict[str, PublicTool] = {
    tool.name: tool
    for tool in (ControlDevice(), Observe(), Remember(), ActivityLog(), Broadcast(), SearchWeb())
}
# Actions, and tools over MCP, for automations and other assistants.
OTHERS_TOOLS: tuple[PublicTool, ...] = (
    Speak(),
    SetExpression(),
    Notify(),
    IrSend(),
    Timer(),
    UseSchedule(),
    UseCalendar(),
)
# The reflex calls these by name, and the six lead to them.
INNER_TOOLS: tuple[Tool, ...] = (
    *(Clock(), Todo(), ReadAgenda(), ReadForecast(), CleanRooms(), Undo(), ForgetTalk()),
    *(AddToSchedule(), EditSchedule(), Bell()),
    *(FindEvents(), AddEvent(), EditEvents()),
    *(ReadHistory(), ReadElectricity(), ReadPeople(), ReadBatteries()),
    Stopwatch(),
    *OWN_VOICE_TOOLS,
    Calculate(),
    Lessons(),
    *(Play(), TellAbilities(), PhoneCall(), Explain()),
    ReadProgress(),
    *(Announce(), SendMessage(), RingPhone()),
    *(NowPlaying(), FindMusic()),
    *(LogDailyDeed(), RunScript(), RunApiTool(), RunSentence(), Greet()),
)

__all__ = [
    "INNER_TOOLS",
    "MAIN_TOOLS",
    "OTHERS_TOOLS",
    "Caller",
    "Effect",
    "Executor",
    "PublicTool",
    "Right",
    "Tool",
    "ToolContext",
]
