control_device:
  fields:
    name:
      required: true
      example: リビングの照明
      selector:
        text:
    action:
      required: true
      selector:
        select:
          translation_key: action
          options:
            [
              "on", "off", brightness, color, curtain, tilt, open, close, aircon, speed, humidity, volume,
              mute, unmute, play, pause, stop, next, previous, dock, press, lock, unlock,
              search, seek, channel,
              set, select, add, remove,
            ]
    value:
      selector:
        number: { step: any, mode: box }
    step:
      selector:
        number: { step: any, mode: box }
    temperature:
      selector:
        number: { step: any, mode: box, unit_of_measurement: "°" }
    mode:
      selector:
        select:
          translation_key: mode
          options: [cool, heat, dry, fan, auto]
    color:
      example: 電球色
      selector:
        text:
    option:
      example: エコ
      selector:
        text:
    setting:
      selector:
        select:
          translation_key: setting
          options:
            [
              fan_speed, swing, swing_sideways, direction, preset, effect, slats, source,
              sound_mode, shuffle, repeat, option,
            ]
    item:
      example: 牛乳、卵
      selector:
        text:

observe:
  fields:
    target:
      required: true
      example: "meter:寝室の温度"
      selector:
        text:

remember:
  fields:
    query:
      required: true
      example: 娘の名前は？
      selector:
        text:
    limit:
      selector:
        number: { min: 1, max: 100, mode: box }

activity:
  fields:
    op:
      required: true
      selector:
        select:
          translation_key: op
          options: [record, list, search, get, update, delete]
    activity:
      example: working
      selector:
        text:
    duration_min:
      selector:
        number: { min: 0, max: 10080, unit_of_measurement: min, mode: box }
    query:
      selector:
        text:
    id:
      selector:
        number: { min: 1, mode: box }
    description:
      selector:
        text:
    ts:
      selector:
        datetime:
    location:
      selector:
        text:
    mood:
      selector:
        text:
    evidence:
      selector:
        text:
    confidence:
      selector:
        number: { min: 0, max: 1, step: 0.05, mode: box }
    start:
      selector:
        datetime:
    end:
      selector:
        datetime:
    limit:
      selector:
        number: { min: 1, max: 1000, mode: box }

broadcast:
  fields:
    channel:
      required: true
      selector:
        select:
          translation_key: channel
          options: [voice, phone, ring, alexa_say, alexa_routine, social]
    text:
      required: true
      example: ご飯の時間である。
      selector:
        text:
    target:
      example: 寝室
      selector:
        text:

web_search:
  fields:
    query:
      required: true
      example: 今日のニュース
      selector:
        text:

forget:
  fields:
    ids:
      selector:
        text:
          multiple: true
    start:
      selector:
        datetime:
    end:
      selector:
        datetime:
    everything:
      selector:
        boolean:

monologue:
  fields:
    channels:
      selector:
        select:
          translation_key: channel
          multiple: true
          options: [voice, social]
    quiet_start:
      selector:
        time:
    quiet_end:
      selector:
        time:
    occupancy:
      selector:
        entity:
          filter:
            domain: [binary_sensor, input_boolean, person, group, zone]

speak:
  fields:
    text:
      required: true
      example: ビルドが終わったぞ。
      selector:
        text:
    expression:
      selector:
        select:
          translation_key: expression
          options: [idle, listening, thinking, talking, happy, sad, sleeping]
    target:
      selector:
        text:

set_expression:
  fields:
    expression:
      required: true
      selector:
        select:
          translation_key: expression
          options: [idle, listening, thinking, talking, happy, sad, sleeping]
    target:
      selector:
        text:

timer:
  fields:
    op:
      required: true
      selector:
        select:
          translation_key: timer_op
          options: [start, status, cancel, pause, resume, extend, change]
    seconds:
      example: 480
      selector:
        number:
          min: -86400
          max: 86400
          mode: box
          unit_of_measurement: s
    name:
      example: パスタ
      selector:
        text:
    id:
      selector:
        text:
    target:
      selector:
        text:
    every:
      selector:
        boolean:
    stopwatch:
      selector:
        boolean:

notify:
  fields:
    kind:
      required: true
      selector:
        select:
          translation_key: kind
          options: [info, success, warning, error]
    summary:
      required: true
      example: 洗濯が終わった
      selector:
        text:
    speak:
      selector:
        boolean:
    led:
      selector:
        boolean:
    target:
      selector:
        text:

ir_send:
  fields:
    device:
      required: true
      example: テレビ
      selector:
        text:
    action:
      required: true
      selector:
        select:
          translation_key: key
          options:
            [
              "on", "off", press, play, pause, mute, unmute, cool, heat, dry, fan, auto, volume_up,
              volume_down, channel_up, channel_down,
            ]
    temperature:
      selector:
        number: { step: any, mode: box, unit_of_measurement: "°" }

schedule:
  fields:
    op:
      required: true
      selector:
        select:
          translation_key: schedule_op
          options: [add, list, cancel, skip, move, snooze, stop]
    kind:
      selector:
        select:
          translation_key: item_kind
          options: [alarm, reminder, call]
    when:
      example: 明日の朝7時
      selector:
        text:
    weekdays:
      selector:
        select:
          translation_key: weekday
          multiple: true
          options: [mon, tue, wed, thu, fri, sat, sun]
    repeat:
      example: FREQ=MONTHLY;BYDAY=2WE
      selector:
        text:
    text:
      example: ゴミ出し
      selector:
        text:
    target:
      example: 寝室
      selector:
        text:
    id:
      selector:
        text:
    minutes:
      selector:
        number: { min: 1, max: 180, mode: box, unit_of_measurement: min }
    name:
      example: リビングの照明
      selector:
        text:
    action:
      selector:
        select:
          translation_key: action
          options:
            [
              "on", "off", brightness, color, curtain, tilt, open, close, aircon, speed, humidity, volume,
              mute, unmute, play, pause, stop, next, previous, dock, press, lock, unlock,
              search, seek, channel, set, select,
            ]
    value:
      selector:
        number: { min: 0, max: 100, mode: box }
    step:
      selector:
        number: { min: -100, max: 100, step: any, mode: box }
    temperature:
      selector:
        number: { step: any, mode: box, unit_of_measurement: "°" }
    mode:
      selector:
        select:
          translation_key: mode
          options: [cool, heat, dry, fan, auto]
    color:
      example: 電球色
      selector:
        text:
    option:
      example: エコ
      selector:
        text:
    setting:
      selector:
        select:
          translation_key: setting
          options:
            [
              fan_speed, swing, swing_sideways, direction, preset, effect, slats, source,
              sound_mode, shuffle, repeat, option,
            ]

get_presence:

get_status:

ask:
  fields:
    prompt:
      required: true
      example: テレビ消して
      selector:
        text:
    context:
      selector:
        text:
          multiline: true
    backend:
      selector:
        select:
          translation_key: backend
          options: [local, deep]
    channel:
      selector:
        text:

calendar:
  fields:
    op:
      required: true
      selector:
        select:
          translation_key: calendar_op
          options: [list, find, add, delete]
    summary:
      example: 歯医者
      selector:
        text:
    start:
      example: "2026-04-01 09:30"
      selector:
        text:
    end:
      example: "2026-04-01 10:30"
      selector:
        text:
    repeat:
      example: FREQ=WEEKLY;BYDAY=TU
      selector:
        text:
    calendar:
      selector:
        entity:
          domain: calendar
