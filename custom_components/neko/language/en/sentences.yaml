# Home Assistant's intents that become Neko's calls, and sentences that it lacks, in hassil's syntax.
# They are matched against what `text.py` writes. `{name}` is any phrase that `things.py` knows, such
# as "it" or "all the lights upstairs". `thing` is what a sentence with no name is about.

from_core:
  - HassTurnOn
  - HassTurnOff
  - HassLightSet
  - HassSetPosition
  - HassFanSetSpeed
  - HassClimateSetTemperature
  - HassClimateGetTemperature
  - HassSetVolume
  - HassSetVolumeRelative
  - HassMediaPause
  - HassMediaUnpause
  - HassMediaNext
  - HassMediaPrevious
  - HassMediaPlayerMute
  - HassMediaPlayerUnmute
  - HassVacuumStart
  - HassVacuumReturnToBase
  - HassVacuumCleanArea
  - HassGetState
  - HassGetWeather
  - HassGetCurrentTime
  - HassGetCurrentDate
  - HassStartTimer
  - HassCancelTimer
  - HassCancelAllTimers
  - HassPauseTimer
  - HassUnpauseTimer
  - HassIncreaseTimer
  - HassDecreaseTimer
  - HassTimerStatus
  - HassListAddItem
  - HassListCompleteItem
  - HassListRemoveItem

lists:
  timer_seconds: {range: {from: 1, to: 999}}
  timer_minutes: {range: {from: 1, to: 999}}
  amount: {range: {from: 0, to: 100}}
  up_down:
    values: [{in: up, out: 1}, {in: down, out: -1}]
  raise_lower:
    values:
      - {in: (raise|increase|turn up|bump up), out: 1}
      - {in: (lower|decrease|reduce|turn down), out: -1}
  mode:
    values:
      - {in: "cool[ing]", out: cool}
      - {in: "heat[ing]", out: heat}
      - {in: (dry|dehumidify), out: dry}
      - {in: "fan [only]", out: fan}
      - {in: "auto[matic]", out: auto}
  fraction:
    values:
      - {in: "(half|half[ ]way)", out: 50}
      - {in: "(full|max|maximum)", out: 100}
  speed:
    values: [{in: low, out: 33}, {in: medium, out: 66}, {in: high, out: 100}]
  white:
    values:
      - {in: "warm [white]", out: 2700}
      - {in: (cool|cold) white, out: 4000}
      - {in: "day[ ]light", out: 6500}
  day:
    values:
      - {in: "[for|on] today", out: today}
      - {in: "[for|on] tomorrow", out: tomorrow}
      - {in: "[for|on] the day after tomorrow", out: the day after tomorrow}
      - {in: "[for] (tonight|this evening)", out: tonight}
      - {in: "[for] this morning", out: this morning}
      - {in: "[for] this afternoon", out: this afternoon}
      - {in: "[for] tomorrow morning", out: tomorrow morning}
      - {in: "[for] tomorrow afternoon", out: tomorrow afternoon}
      - {in: "[for] tomorrow (evening|night)", out: tomorrow night}
      - {in: "[for|on] monday", out: monday}
      - {in: "[for|on] tuesday", out: tuesday}
      - {in: "[for|on] wednesday", out: wednesday}
      - {in: "[for|on] thursday", out: thursday}
      - {in: "[for|on] friday", out: friday}
      - {in: "[for|on] saturday", out: saturday}
      - {in: "[for|on] sunday", out: sunday}
      - {in: "[for|on|at|over] (this|the) weekend", out: this weekend}
      - {in: "[for] next weekend", out: next weekend}
      - {in: "[for] this week", out: this week}
      - {in: "[for] next week", out: next week}

expansion_rules:
  it: "[<the>] {name}"
  there: "[(<here>|inside|[<in>] [<the>] {area})]"
  a_bit: "[a (bit|little [bit]|touch|notch)|slightly|some]"
  by: "([by] {amount:step} [percent]|<a_bit> [more])"
  by_degrees: "([by] {amount:step} degree[s]|[by] a degree|<a_bit>)"
  percent: "({amount:value} [percent]|{fraction:value})"
  degrees: "{temperature:value} [degree[s]]"
  tell: "(what is|tell me|give me|check)"
  calendar: "[<the>] (calendar|schedule|agenda)"

intents:
  Order:
    - sentences:
        - "(turn|switch|put|power|flip) on <it>"
        - "(turn|switch|put|power|flip) <it> [back] on"
      requires_context: &switched
        domain: [light, switch, input_boolean, fan, media_player, climate, humidifier, vacuum]
      slots: {action: "on"}
    - sentences:
        - "(turn|switch|shut|power|flip) off <it>"
        - "(turn|switch|shut|power|flip) <it> [back] off"
        - "<it> off"
      requires_context: *switched
      slots: {action: "off"}
    - sentences: ["(kill|cut) <it>", "(turn|put) (out;<it>)", "<it> out"]
      requires_context: &lights {domain: [light]}
      slots: {action: "off"}
    - sentences: ["start <it>"]
      requires_context: {domain: [switch, fan, climate, humidifier]}
      slots: {action: "on"}
    - sentences: ["stop <it>"]
      requires_context: {domain: [fan, climate, humidifier]}
      slots: {action: "off"}
    - sentences: ["(run|set|start|switch to) <it> [scene|script|routine]"]
      requires_context: {domain: [scene, script]}
      slots: {action: "on"}
    - sentences: ["(press|push) <it> [button]"]
      requires_context: {domain: [button, input_button]}
      slots: {action: press}
    - sentences: ["(turn|switch) (on;<it>)", "(turn|switch) <it> back on", "open <it> valve"]
      requires_context: {domain: [valve]}
      slots: {action: open}
    - sentences: ["(turn|switch|shut|cut) (off;<it>)", "(turn|switch|shut) <it> back off", "(close|shut) <it> valve"]
      requires_context: {domain: [valve]}
      slots: {action: close}
    - sentences: ["stop <it>"]
      requires_context: {domain: [cover, valve, vacuum]}
      slots: {action: stop}
    - sentences: ["(<open>|<close>|set) <it> [to] half[ ][way]"]
      requires_context: &openers {domain: [cover, valve]}
      slots: {action: curtain, value: 50}
    - sentences: ["open <it> {amount:value} percent"]
      requires_context: *openers
      slots: {action: curtain}
    - sentences: ["<open> <it> (all the way|fully|completely)", "(put|pull|roll) <it> up"]
      requires_context: *openers
      slots: {action: open}
    - sentences: ["<close> <it> (all the way|fully|completely)", "(put|pull|roll) <it> down"]
      requires_context: *openers
      slots: {action: close}
    - sentences: ["lock (up;<it>)", "lock <it> lock"]
      requires_context: {domain: [lock]}
      slots: {action: lock}
    - sentences: ["open <it>"]
      requires_context: {domain: [lock]}
      slots: {action: unlock}
    - sentences: ["lock up [the house]", "lock the house"]
      slots: {action: lock, thing: doors}

    - sentences:
        - "(dim|brighten|set|put|turn|lower|raise) <it> [up|down] to <percent> [brightness]"
        - "(set|put|turn on) <it> at {amount:value} percent [brightness]"
        - "turn on <it> to {amount:value} percent [brightness]"
        - "<it> (at|to) {fraction:value} brightness"
        - "(put|set) <it> on {fraction:value} [brightness]"
      requires_context: *lights
      slots: {action: brightness}
    - sentences: ["(dim|brighten) [<the>] {area} to <percent>", "[set] [the] brightness [to] <percent>"]
      slots: {action: brightness, thing: lights}
    - sentences: ["dim <it> <by>", "make <it> <a_bit> (dimmer|darker)"]
      requires_context: *lights
      slots: {action: brightness, sign: -1}
    - sentences: ["brighten [up] <it> <by>", "make <it> <a_bit> brighter"]
      requires_context: *lights
      slots: {action: brightness, sign: 1}
    - sentences: ["turn <it> {up_down:sign} <by>", "{raise_lower:sign} <it> [brightness] <by>"]
      requires_context: *lights
      slots: {action: brightness}
    - sentences: ["[make it] <a_bit> (dimmer|darker) <there>", "dim [<the>] {area} <by>", "make [<the>] {area} <a_bit> (dimmer|darker)"]
      slots: {action: brightness, sign: -1, thing: lights}
    - sentences: ["[make it] <a_bit> brighter <there>", "brighten [up] [<the>] {area} <by>", "make [<the>] {area} <a_bit> brighter"]
      slots: {action: brightness, sign: 1, thing: lights}
    - sentences: ["{raise_lower:sign} [the] brightness <there> <by>", "[turn] [the] brightness {up_down:sign} <by>"]
      slots: {action: brightness, thing: lights}
    - sentences: ["<set> <it> [to] {white:kelvin}", "<set> <it> to {color_temperature:kelvin} (k|kelvin)"]
      requires_context: *lights
      slots: {action: color}

    - sentences: ["(set|put|turn) <it> [speed] (to|on) ({speed:value}|{fraction:value}) [speed]"]
      requires_context: &fans {domain: [fan]}
      slots: {action: speed}
    - sentences: ["turn <it> [speed] {up_down:sign} <by>", "{raise_lower:sign} <it> [speed] <by>", "(speed|slow) {up_down:sign} <it>"]
      requires_context: *fans
      slots: {action: speed}
    - sentences: ["set <it> to {amount:value} percent [humidity]"]
      requires_context: {domain: [humidifier]}
      slots: {action: humidity}

    - sentences:
        - "(set|put|switch|turn|change) <it> (to|on) {mode} [mode] [at {temperature:value} degrees]"
        - "(set|put|turn) <it> [up|down] (to|on) <degrees>"
        - "(set|put) <it> at {temperature:value} degrees"
      requires_context: &climates {domain: [climate]}
      slots: {action: aircon}
    - sentences: ["(set|make) ([<the>] {area}|it) [to] {temperature:value} degrees <there>"]
      slots: {action: aircon, thing: thermostat}
    - sentences:
        - "(turn|switch|put) (on;[the] (heat|heating)) <there>"
        - "(set|turn) [the] (heat|heating) [up|down] to <degrees>"
      slots: {action: aircon, mode: heat, thing: thermostat}
    - sentences: ["(turn|switch|shut) (off;[the] (heat|heating)) <there>", "[the] (heat|heating) off"]
      slots: {action: "off", heating: true, thing: thermostat}
    # "Turn up the AC" is colder to some and warmer to others, so it is not here.
    - sentences:
        - "{raise_lower:sign} [the] (<temp>|thermostat) <there> <by_degrees>"
        - "turn [the] (<temp>|thermostat) {up_down:sign} <by_degrees>"
      slots: {action: aircon, thing: thermostat}
    - sentences: ["turn {up_down:sign} the (heat|heating) <by_degrees>", "turn the (heat|heating) {up_down:sign} <by_degrees>"]
      slots: {action: aircon, thing: thermostat}
    - sentences: ["make it <a_bit> warmer <there>"]
      slots: {action: aircon, sign: 1, thing: thermostat}
    - sentences: ["make it <a_bit> (cooler|colder) <there>"]
      slots: {action: aircon, sign: -1, thing: thermostat}

    - sentences:
        - "turn <it> [volume] {up_down:sign} <by>"
        - "{raise_lower:sign} <it> volume <by>"
        - "turn {up_down:sign} <it> <by>"
        - "{raise_lower:sign} [the] volume (on|of) <it> <by>"
      requires_context: &players {domain: [media_player]}
      slots: {action: volume}
    - sentences:
        - "[turn] [the] (volume|music|sound) {up_down:sign} <by>"
        - "{raise_lower:sign} [the] (volume|music|sound) <by>"
      slots: {action: volume, thing: player}
    - sentences: ["[make it] <a_bit> louder"]
      slots: {action: volume, sign: 1, thing: player}
    - sentences: ["[make it] <a_bit> (quieter|softer)"]
      slots: {action: volume, sign: -1, thing: player}
    - sentences: ["volume [to] {amount:value} [percent]"]
      slots: {action: volume, thing: player}
    - sentences: ["<it> volume [to] {amount:value} [percent]", "set [the] volume (on|of) <it> to {amount:value} [percent]"]
      requires_context: *players
      slots: {action: volume}
    - sentences: ["play", "(continue|keep|resume) playing [the <media>]", "resume playback"]
      slots: {action: play, thing: player}
    - sentences: ["(play [the]|go to the) next <track>", "skip this 1"]
      slots: {action: next, thing: player}
    - sentences: ["(stop|pause) [the] <media> <there>", "turn off the music <there>"]
      slots: {action: pause, thing: player}
    - sentences: ["stop <it>"]
      requires_context: *players
      slots: {action: pause}

    - sentences: ["(start|run) <it>"]
      requires_context: &vacuums {domain: [vacuum]}
      slots: {action: "on"}
    - sentences: ["start (vacuuming|cleaning)", "<clean> the (house|floor[s])"]
      slots: {action: "on", thing: vacuum}
    - sentences: ["stop (vacuuming|cleaning)"]
      slots: {action: stop, thing: vacuum}
    - sentences: ["pause <it>"]
      requires_context: *vacuums
      slots: {action: pause}
    - sentences:
        - "dock <it>"
        - "<it> (return to base|go home)"
        - "tell <it> to (go home|dock)"
        - "(send|return) <it> (home|back|[back] to [the|its] (dock|base|charger))"
      requires_context: *vacuums
      slots: {action: dock}

  HassVacuumCleanArea:
    - sentences: ["(have <it>|(tell|send) <it> to) <clean> [<the>] {area}"]
      requires_context: *vacuums
  Undo:
    - sentences: ["undo [that|it|the last (thing|command)]", "(put|change) (it|that|them) back", "revert that"]

  HassGetState:
    - sentences:
        - "(is|are) <it> [still] (on|off|running|playing|on or off)"
        - "(did i leave|have i left) <it> on"
      requires_context: *switched
    - sentences: ["(is|are) <it> [still] (open|closed|shut|open or closed)", "did i (leave <it> open|close <it>)"]
      requires_context: {domain: [cover, valve, binary_sensor]}
    - sentences: ["(is|are) <it> [still] (on|off|running|on or off)", "(did i leave|have i left) <it> on"]
      requires_context: {domain: [valve]}
    - sentences: ["is the (heat|heating) [still] (on|off|running) <there>"]
      slots: {thing: thermostat}
    - sentences: ["(is|are) <it> [still] (locked|unlocked)", "did (i|we) lock <it>"]
      requires_context: {domain: [lock]}
    - sentences: ["what is <it> (set to|doing)", "[what is the] (status|state) of <it>", "[what is] <it> status"]
    - sentences: ["what is <it> (level|reading)"]
      requires_context: {domain: [sensor]}
    - sentences: ["is <it> (charging|docked|cleaning)"]
      requires_context: *vacuums
    - sentences: ["what is on <it> [list]", "(read|show|tell) [me|out] <it> [list]", "what is in <it> [list]"]
      requires_context: {domain: [todo]}
  Active:
    - sentences:
        - "(which|what|how many) {name} (is|are) [still] (on|running)"
        - "(is|are) [there] any {name} [still|left] (on|running)"
        - "(did i leave|have i left) any {name} on"
      requires_context: *switched
    - sentences: ["(what is|is anything) [still|left] on <there>"]
      slots: {thing: everything}
    - sentences: ["(which|what|how many) {name} (is|are) [still] open", "(is|are) [there] any {name} [still|left] open"]
      requires_context: {domain: [cover, valve, binary_sensor]}
  HassClimateGetTemperature:
    - sentences: ["[<tell>] [the] <temp> <there>", "what <temp> is it <there>", "how (hot|cold|warm) is it <there>"]
  Humidity:
    - sentences: ["[<tell>] [the] humidity [level] <there>", "how humid is it <there>", "<tell> [<the>] {area} humidity"]
  HassGetWeather:
    - sentences:
        - "[<tell>|how is] [the] weather [like] [outside]"
        - "[<tell>] [the] (<temp> outside|outside <temp>|outdoor <temp>)"
        - "how (hot|cold|warm) is it outside"
        - "what is it like outside"
        - "is it (raining|snowing) [outside]"
  Forecast:
    - sentences:
        - "[<tell>|how is] [the] weather [forecast] [going to be|looking] [like] {day}"
        - "[<tell>] [the] [weather] forecast [{day}]"
        - "what will the weather be [like] {day}"
        - "(will it|is it going to) (rain|snow) [{day}]"
        - "(do|will) i need an umbrella [{day}]"
        - "how (hot|cold|warm) (will it|is it going to) (be|get) {day}"
  Agenda:
    - sentences:
        - "(what is [on]|is there anything on|do i have anything on|read|check|show me) <calendar> [{day}]"
        - "(what do i have|do i have (anything|any (meetings|appointments|events|plans))) [on|planned|scheduled] {day}"
  HassGetCurrentTime:
    - sentences: ["(do you (know|have)|tell me) (the time|what time it is)", "[the] time"]
  HassGetCurrentDate:
    - sentences: ["what (day|date) is (it [today]|today)", "what day of the week is it [today]"]
  HassIncreaseTimer:
    - sentences:
        - "extend [<the>] timer by {timer_minutes:minutes} minute[s]"
        - "add [another] {timer_minutes:minutes} [more] minute[s] to [<the>] timer"
  HassCancelTimer:
    - sentences: ["(delete|clear|turn off) [<the>] timer"]
  HassTimerStatus:
    - sentences: ["how (much time is left|much longer|long is left) [on [<the>] timer]", "check [<the>] timer[s]"]
  HassListCompleteItem:
    - sentences: ["(take|cross|tick) {todo_list_item:item} off [of] <it> [list]"]
      requires_context: {domain: [todo]}
