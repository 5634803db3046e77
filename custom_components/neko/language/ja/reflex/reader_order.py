"""Every reader, in the order in which they are tried."""

from .appliances import read_aircon_fan, read_appliance, read_complaint, read_discomfort
from .calendar import read_calendar
from .clocks_elsewhere import clock_words, read_clock_elsewhere
from .daily_deeds import read_daily_deed
from .household import (
    read_bath,
    read_dryer_mode,
    read_named_value,
    read_progress,
    read_security,
    read_tank,
)
from .lists import read_lists, read_lists_first
from .manners import (
    read_abilities,
    read_courtesy,
    read_game,
    read_guess,
    read_phone_call,
    read_riddle,
    read_why,
)
from .media import (
    read_music,
    read_now_playing,
    read_playback,
    read_seek,
    read_title_with_time,
    read_tv,
)
from .messages import read_lost_phone, read_message
from .named_timers import read_timer
from .own_clock import read_own_clock
from .own_voice import read_own_voice, voice_words
from .presence import read_presence
from .readers import Reader
from .records import read_records
from .routines import read_routine, read_routine_as_device
from .schedule import own_words, read_schedule
from .stopwatch import read_stopwatch
from .sums import read_sum, sum_words
from .two_topics import read_two_topics
from .weather import read_weather, weather_words

# In order, before and after the clause grammar.
FIRST_READERS: list[Reader] = [
    read_routine,  # the owner's own come before all that is built in
    read_message,
    read_own_voice,
    read_riddle,
    read_abilities,
    read_why,
    read_game,
    read_sum,
    read_two_topics,
    read_own_clock,
    read_calendar,
    read_lost_phone,
    read_clock_elsewhere,
    read_records,
    read_weather,
    read_stopwatch,
    read_tank,
    read_progress,
    read_presence,
    read_seek,
    read_timer,
    read_lists_first,
    read_title_with_time,
    read_schedule,
]
LAST_READERS: list[Reader] = [
    read_daily_deed,
    read_lists,
    read_discomfort,
    read_complaint,
    read_courtesy,
    read_phone_call,
    read_guess,
]
# These read what the clause grammar would, and so also serve later orders and lists of orders.
DEVICE_READERS: list[Reader] = [
    read_routine_as_device,
    read_records,
    read_weather,
    read_bath,
    read_dryer_mode,
    read_security,
    read_tv,
    read_seek,
    read_playback,
    read_now_playing,
    read_named_value,
    read_aircon_fan,
    read_appliance,
    read_music,
]
# A whole sentence has been past the first already.
UNTRIED_DEVICE_READERS = [each for each in DEVICE_READERS if each not in FIRST_READERS]


def load_words() -> None:
    """Read and index the readers' word lists, which a turn must not wait for. This blocks."""
    for load in (own_words, sum_words, clock_words, weather_words, voice_words):
        load()
