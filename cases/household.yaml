# Invented home; model-written and model-labelled cases. A week's baths, TV, weather and messages.
now: 2026-12-16 16:00:00  # a Wednesday
strict: true
areas:
  - {name: リビング, aliases: [居間], floor: 1階}
  - {name: キッチン, aliases: [台所], floor: 1階}
  - {name: 和室, floor: 1階}
  - {name: 洗面所, floor: 1階}
  - {name: 浴室, floor: 1階}
  - {name: 玄関, floor: 1階}
  - {name: 寝室, floor: 2階}
  - {name: 子供部屋, floor: 2階}
zones: [会社, 学校]
entities:
  - {id: switch.bath_auto, name: ふろ自動, area: 浴室, state: "off"}
  - {id: switch.reheat, name: 追い焚き, area: 浴室, state: "off"}
  - {id: number.bath_temperature, name: ふろ温度, area: 浴室, value: 40, min: 35, max: 48, unit: °C, device_class: temperature}
  - {id: water_heater.boiler, name: 給湯器, state: "on", temperature: 40}
  - {id: sensor.bath_status, name: ふろ状態, area: 浴室, state: 保温中}
  - {id: switch.bath_dryer, name: 浴室乾燥機, area: 浴室, state: "off"}
  - {id: light.bath, name: 照明, area: 浴室, state: "off"}
  - {id: sensor.washer_left, name: 洗濯機 残り時間, hardware: 洗濯機, area: 洗面所, state: 23, device_class: duration, unit: min}
  - {id: binary_sensor.washer, name: 洗濯機, hardware: 洗濯機, area: 洗面所, state: "on", device_class: running}
  - {id: climate.living, name: エアコン, area: リビング, state: "off", temperature: 22, fan_mode: medium, fan_modes: [auto, quiet, low, medium, high], swing_mode: middle, swing_modes: ["off", swing, up, middle, down], preset: none, presets: [none, eco, boost]}
  - {id: climate.floor, name: 床暖房, area: リビング, state: "off", temperature: 25}
  - {id: climate.bed, name: エアコン, area: 寝室, state: "off", temperature: 20}
  - {id: fan.fan, name: 扇風機, area: リビング, state: "off", percentage: 50, oscillating: false}
  - {id: fan.purifier, name: 空気清浄機, area: リビング, state: "off", preset: 静音, presets: [自動, 静音, 花粉, ターボ]}
  - {id: switch.kotatsu, name: こたつ, area: リビング, state: "off"}
  - {id: sensor.hub_temperature, name: Hub 2 A1 Temperature, hardware: Hub 2 A1, integration: switchbot, area: リビング, state: 21.5, device_class: temperature, unit: °C, state_class: measurement}
  - {id: sensor.hub_humidity, name: Hub 2 A1 Humidity, hardware: Hub 2 A1, integration: switchbot, area: リビング, state: 44, device_class: humidity, unit: "%", state_class: measurement}
  - {id: sensor.outdoors, name: 外気温, state: 9, device_class: temperature, unit: °C}
  - {id: sensor.bed_temperature, name: 温度, area: 寝室, state: 18, device_class: temperature, unit: °C, state_class: measurement}
  - {id: sensor.bed_humidity, name: 湿度, area: 寝室, state: 52, device_class: humidity, unit: "%"}
  - {id: light.living, name: 照明, area: リビング, state: "off", brightness: 80, kelvin: 5000}
  - {id: light.kitchen, name: 照明, area: キッチン, state: "off", brightness: 100}
  - {id: light.bed, name: 照明, area: 寝室, state: "off", brightness: 60, effect: "off", effects: ["off", 常夜灯]}
  - {id: light.desk, name: Desk Lamp, area: リビング, state: "off", brightness: 100}
  - {id: light.downstairs, name: 一階の照明, state: "off", members: [light.living, light.kitchen]}
  - {id: cover.curtain, name: カーテン, area: リビング, position: 0, device_class: curtain}
  - {id: cover.blind, name: ブラインド, area: リビング, position: 0, tilt: 0, device_class: blind}
  - {id: media_player.tv, name: テレビ, area: リビング, state: "off", volume: 20, device_class: tv, channel: 6, second: 600, source: TV, sources: [TV, HDMI 1, HDMI 2, YouTube, Netflix]}
  - {id: remote.ir_tv, name: テレビ, area: 和室, state: "off", integration: nature_remo, commands: [power, mute, vol-up, vol-down, ch-up, ch-down, ch-1, ch-2, ch-4]}
  - id: media_player.speaker
    name: スピーカー
    area: リビング
    state: paused
    volume: 30
    device_class: speaker
    title: マリーゴールド
    artist: あいみょん
    track: 3
    second: 95
    shuffle: false
    library: &library
      - [artist, 米津玄師]
      - [track, Lemon, 米津玄師]
      - [artist, YOASOBI]
      - [track, 夜に駆ける, YOASOBI]
      - [track, アイドル, YOASOBI]
      - [playlist, ジャズの名曲]
      - [playlist, 雨の音]
      - [music, J-WAVE, ラジオ]
  - {id: media_player.bed_speaker, name: スピーカー, area: 寝室, state: idle, volume: 20, device_class: speaker, library: *library}
  - {id: binary_sensor.door, name: 玄関のドア, area: 玄関, state: "off", device_class: door}
  - {id: lock.front, name: 玄関の鍵, hardware: 玄関の鍵, area: 玄関, state: locked}
  - {id: sensor.lock_battery, name: 玄関の鍵 バッテリー, hardware: 玄関の鍵, area: 玄関, state: 64, device_class: battery, unit: "%"}
  - {id: sensor.motion_battery, name: 人感センサー バッテリー, hardware: 人感センサー, area: 洗面所, state: 8, device_class: battery, unit: "%"}
  - {id: sensor.power, name: 消費電力, state: 840, device_class: power, unit: W}
  - {id: sensor.energy, name: 電気使用量, state: 5207.4, device_class: energy, unit: kWh, state_class: total_increasing}
  - {id: sensor.cost, name: 電気代, state: 46430, device_class: monetary, unit: JPY, state_class: total}
  - {id: sensor.pollen, name: 花粉, state: 少ない}
  - {id: vacuum.roomba, name: ルンバ, area: リビング, state: docked, rooms: [リビング, キッチン, 和室]}
  - {id: alarm_control_panel.guard, name: 防犯, state: disarmed}
  - {id: valve.garden, name: 散水栓, state: closed, device_class: water}
services:
  - id: weather.home
    name: 天気
    state: cloudy
    temperature: 9
    days:
      - [rainy, 12, 4, 70, 3]
      - [sunny, 8, 1, 10, 6]
      - [cloudy, 10, 2, 30, 2]
      - [sunny, 13, 5, 0, 2]
      - [snowy, 6, 0, 60, 4]
      - [cloudy, 9, 2, 20, 3]
      - [sunny, 11, 3, 10, 2]
    hours: {12/16 0:00: [cloudy, 20], 12/16 21:00: [rainy, 70]}
  - {id: person.papa, name: パパ, state: 会社}
  - {id: person.mama, name: ママ, state: home}
  - {id: person.sakura, name: さくら, state: home}
  - {id: notify.phone, name: スマホ}
  - {id: notify.papa_phone, name: パパのiPhone}
  - {id: input_boolean.guests, name: 来客モード, state: "off"}
  - {id: input_select.presence, name: 在宅状態, state: 在宅, options: [在宅, 外出, 就寝]}
  - {id: automation.motion, name: 人感センサー, state: "on"}
  - {id: automation.cat, name: 猫の食事, state: "on", sentence: 猫のごはんの時間}
  - {id: script.party, name: Party, exposed: false, sentence: パーティータイム}
  - {id: script.feed, name: 給餌, fields: {grams: {name: 量, required: true, selector: {number: {min: 5, max: 50, unit_of_measurement: g}}}}}
past:
  binary_sensor.door: {12/15 8:00: "off", 12/16 7:35: "on", 12/16 7:36: "off", 12/16 14:42: "on", 12/16 14:43: "off"}
  person.sakura: {12/15 16:00: home, 12/16 7:36: not_home, 12/16 8:00: 学校, 12/16 14:20: not_home, 12/16 14:41: home}
  person.papa: {12/15 20:00: home, 12/16 7:10: not_home, 12/16 8:30: 会社}
  vacuum.roomba: {12/14 11:00: docked, 12/16 10:05: cleaning, 12/16 10:50: returning, 12/16 10:53: docked}
  sensor.bed_temperature: {12/15 9:00: 19, 12/15 20:00: 17, 12/15 23:20: 14.5, 12/16 1:00: 15, 12/16 8:00: 18}
  sensor.hub_humidity: {12/14 9:00: 50, 12/14 22:00: 58, 12/16 1:00: 49, 12/16 10:00: 44}
  sensor.energy: {11/1 0:00: 4700, 11/30 22:00: 5000, 12/14 22:00: 5188, 12/15 22:00: 5200, 12/16 8:00: 5203, 12/16 14:30: 5207.4}
  sensor.cost: {11/1 0:00: 30700, 11/30 22:00: 40000, 12/14 22:00: 45828, 12/15 22:00: 46200, 12/16 14:30: 46430}
cases:
  - {kind: command, tag: bath, from: キッチン, say: [お風呂沸かして], expect: {switch.bath_auto: {state: "on"}}}
  - {kind: command, tag: bath, from: キッチン, say: [お風呂入れて], expect: {switch.bath_auto: {state: "on"}}}
  - {kind: command, tag: bath, from: キッチン, say: [お湯はりして], expect: {switch.bath_auto: {state: "on"}}}
  - {kind: command, tag: bath, from: キッチン, say: [ふろ自動オン], expect: {switch.bath_auto: {state: "on"}}}
  - {kind: command, tag: bath, from: キッチン, say: [追い焚きして], expect: {switch.reheat: {state: "on"}}}
  - {kind: command, tag: bath, from: キッチン, say: [お風呂の温度を41度にして], expect: {number.bath_temperature: {value: 41}}}
  - {kind: command, tag: bath, from: キッチン, say: [給湯器を42度にして], expect: {water_heater.boiler: {temperature: 42}}}
  - {kind: question, tag: bath, from: キッチン, say: [お風呂沸いた？], setup: {switch.bath_auto: {state: "on"}}, reply: [保温, 沸いて, 沸いた], omits: [まだ, 沸いていない, 沸いておらぬ]}
  - {kind: command, tag: bath, from: キッチン, say: [お風呂止めて], setup: {switch.bath_auto: {state: "on"}, light.bath: {state: "on"}}, expect: {switch.bath_auto: {state: "off"}}}
  - {kind: command, tag: bath, from: 洗面所, say: [浴室乾燥つけて], expect: {switch.bath_dryer: {state: "on"}}}
  - {kind: command, tag: bath, from: 洗面所, say: [お風呂の電気消して], setup: {light.bath: {state: "on"}}, expect: {light.bath: {state: "off"}}}
  - {kind: question, tag: bath, from: リビング, say: [洗濯あと何分？], reply: [23分]}
  - {kind: question, tag: bath, from: リビング, say: [洗濯終わった？], reply: [まだ, 23分, 運転中, 動いて, 稼働中]}
  - {kind: question, tag: bath, from: リビング, say: [洗濯機の残り時間は？], reply: [23分]}
  - {kind: question, tag: bath, from: リビング, say: [今日洗濯物外に干せる？], reply: [雨, 降]}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンつけて], expect: {climate.living: {state: [heat, heat_cool]}}}
  - {kind: command, tag: aircon, from: リビング, say: [暖房つけて], expect: {climate.living: {state: heat}}}
  - {kind: command, tag: aircon, from: リビング, say: [床暖房つけて], expect: {climate.floor: {state: heat}}}
  - {kind: command, tag: aircon, from: リビング, say: [床暖消して], setup: {climate.floor: {state: heat}, climate.living: {state: heat}}, expect: {climate.floor: {state: "off"}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコン消して], setup: {climate.floor: {state: heat}, climate.living: {state: heat}}, expect: {climate.living: {state: "off"}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンの風量を強にして], setup: {climate.living: {state: heat}}, expect: {climate.living: {fan_mode: high}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンの風を弱くして], setup: {climate.living: {state: heat}}, expect: {climate.living: {fan_mode: low}}}
  - {kind: command, tag: aircon, from: リビング, say: [風量自動にして], setup: {climate.living: {state: heat}}, expect: {climate.living: {fan_mode: auto}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンの風量を自動にして], setup: {climate.living: {state: heat}}, expect: {climate.living: {fan_mode: auto}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンの風量上げて], setup: {climate.living: {state: heat}}, expect: {climate.living: {fan_mode: high}}}
  - {kind: command, tag: aircon, from: リビング, say: [風量下げて], setup: {climate.living: {state: heat}}, expect: {climate.living: {fan_mode: low}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンを静かにして], setup: {climate.living: {state: heat}}, expect: {climate.living: {fan_mode: quiet}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンの風向きを下にして], setup: {climate.living: {state: heat}}, expect: {climate.living: {swing_mode: down}}}
  - {kind: command, tag: aircon, from: リビング, say: [スイングして], setup: {climate.living: {state: heat}}, expect: {climate.living: {swing_mode: swing}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンのスイング止めて], setup: {climate.living: {state: heat, swing_mode: swing}}, expect: {climate.living: {swing_mode: "off"}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンをエコモードにして], setup: {climate.living: {state: heat}}, expect: {climate.living: {preset: eco}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコン22.5度にして], setup: {climate.living: {state: heat}}, expect: {climate.living: {temperature: 22.5}}}
  - {kind: command, tag: aircon, from: リビング, say: [寒い], setup: {climate.living: {state: heat}}, answer: うん, expect: {climate.living: {temperature: {min: 22.5, max: 25}}}}
  - {kind: command, tag: aircon, from: リビング, say: [扇風機の首振りして], setup: {fan.fan: {state: "on"}}, expect: {fan.fan: {oscillating: true}}}
  - {kind: command, tag: aircon, from: リビング, say: [扇風機の首振り止めて], setup: {fan.fan: {state: "on", oscillating: true}}, expect: {fan.fan: {oscillating: false}}}
  - {kind: command, tag: aircon, from: リビング, say: [空気清浄機を花粉モードにして], setup: {fan.purifier: {state: "on"}}, expect: {fan.purifier: {preset: 花粉}}}
  - {kind: command, tag: aircon, from: リビング, say: [空気清浄機を自動にして], setup: {fan.purifier: {state: "on"}}, expect: {fan.purifier: {preset: 自動}}}
  - {kind: question, tag: aircon, from: リビング, say: [今何度？], reply: [21.5度, 21.5°]}
  - {kind: question, tag: aircon, from: リビング, say: [外何度？], reply: [9度, 9°]}
  - {kind: question, tag: aircon, from: 寝室, say: [湿度は？], reply: ["52"]}
  - {kind: command, tag: aircon, from: リビング, say: [こたつつけて], expect: {switch.kotatsu: {state: "on"}}}
  - {kind: command, tag: light, from: リビング, say: [電気つけて], expect: {light.living: {state: "on"}}, or: [{expect: {light.living: {state: "on"}, light.desk: {state: "on"}}}]}
  - {kind: command, tag: light, from: 寝室, say: [電気消して], setup: {light.bed: {state: "on"}}, expect: {light.bed: {state: "off"}}}
  - {kind: command, tag: light, from: 寝室, say: [常夜灯にして], setup: {light.bed: {state: "on"}}, expect: {light.bed: {effect: 常夜灯}}}
  - {kind: command, tag: light, from: 寝室, say: [豆電球にして], setup: {light.bed: {state: "on"}}, expect: {light.bed: {effect: 常夜灯}}}
  - {kind: command, tag: light, from: リビング, say: [全灯にして], setup: {light.living: {state: "on", brightness: 30}}, expect: {light.living: {brightness: 100}}, or: [{expect: {light.living: {brightness: 100}, light.desk: {state: "on"}}}]}
  - {kind: command, tag: light, from: リビング, say: [もうちょっと暗く], setup: {light.living: {state: "on"}}, expect: {light.living: {brightness: {min: 30, max: 79}}}}
  - {kind: command, tag: light, from: リビング, say: [暖かい色にして], setup: {light.living: {state: "on"}}, expect: {light.living: {kelvin: {min: 2700, max: 4500}}}}
  - {kind: command, tag: light, from: リビング, say: [デスクライトつけて], expect: {light.desk: {state: "on"}}}
  - {kind: command, tag: light, from: リビング, say: [カーテンちょっと開けて], expect: {cover.curtain: {position: {min: 5, max: 50}}}}
  - {kind: command, tag: light, from: リビング, say: [ブラインドの羽根を水平にして], expect: {cover.blind: {tilt: [50, 100]}}}
  - {kind: command, tag: tv, from: リビング, say: [テレビつけて], expect: {media_player.tv: {state: "on"}}}
  - {kind: command, tag: tv, from: リビング, say: [NHKにして], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 1}}}
  - {kind: command, tag: tv, from: リビング, say: [NHKつけて], expect: {media_player.tv: {state: "on", channel: 1}}}
  - {kind: command, tag: tv, from: リビング, say: [4チャンネルにして], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 4}}}
  - {kind: command, tag: tv, from: リビング, say: [テレビを8チャンにして], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 8}}}
  - {kind: command, tag: tv, from: リビング, say: [チャンネル変えて], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 7}}}
  - {kind: command, tag: tv, from: リビング, say: [次のチャンネル], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 7}}}
  - {kind: command, tag: tv, from: リビング, say: [テレビの入力をHDMI2にして], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {source: HDMI 2}}}
  - {kind: command, tag: tv, from: リビング, say: [テレビでYouTubeつけて], expect: {media_player.tv: {state: "on", source: YouTube}}}
  - {kind: command, tag: tv, from: リビング, say: [ネットフリックス見たい], expect: {media_player.tv: {state: "on", source: Netflix}}}
  - {kind: command, tag: tv, from: リビング, say: [テレビの音量を3つ上げて], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {volume: 23}}}
  - {kind: command, tag: tv, from: リビング, say: [テレビうるさい], setup: {media_player.tv: {state: playing}}, answer: うん, expect: {media_player.tv: {volume: {min: 5, max: 19}}}}
  - {kind: command, tag: tv, from: リビング, say: [30秒戻して], setup: {media_player.tv: {state: playing}}, expect: {media_player.tv: {second: 570}}}
  - {kind: command, tag: tv, from: 和室, say: [テレビの音大きくして], setup: {remote.ir_tv: {state: "on"}, media_player.tv: {state: "on"}}, expect: {remote.ir_tv: {sent: {each: vol-up}}}}
  - {kind: command, tag: music, from: リビング, say: [音楽かけて], expect: {media_player.speaker: {state: playing, title: any}}}
  - {kind: command, tag: music, from: リビング, say: [ジャズかけて], expect: {media_player.speaker: {state: playing, title: ジャズの名曲}}}
  - {kind: command, tag: music, from: リビング, say: [米津玄師の曲流して], expect: {media_player.speaker: {state: playing, title: [米津玄師, Lemon]}}}
  - {kind: command, tag: music, from: リビング, say: [YOASOBIのアイドルを再生して], expect: {media_player.speaker: {state: playing, title: アイドル}}}
  - {kind: command, tag: music, from: リビング, say: [ラジオつけて], answer: J-WAVE, expect: {media_player.speaker: {state: playing, title: J-WAVE}}}
  - {kind: command, tag: music, from: リビング, say: [J-WAVEかけて], expect: {media_player.speaker: {state: playing, title: J-WAVE}}}
  - {kind: command, tag: music, from: 寝室, say: [雨の音流して], expect: {media_player.bed_speaker: {state: playing, title: 雨の音}}}
  - {kind: question, tag: music, from: リビング, say: [この曲なに？], setup: {media_player.speaker: {state: playing}}, reply: [マリーゴールド]}
  - {kind: command, tag: music, from: リビング, say: [次の曲], setup: {media_player.speaker: {state: playing}}, expect: {media_player.speaker: {track: 4}}}
  - {kind: command, tag: music, from: リビング, say: [ストップ], setup: {media_player.speaker: {state: playing}}, expect: {media_player.speaker: {state: [paused, idle, "off"]}}}
  - {kind: command, tag: music, from: リビング, say: [音楽止めて], setup: {media_player.speaker: {state: playing}}, expect: {media_player.speaker: {state: [paused, idle, "off"]}}}
  - {kind: command, tag: music, from: リビング, say: [シャッフルして], setup: {media_player.speaker: {state: playing}}, expect: {media_player.speaker: {shuffle: true}}}
  - {kind: command, tag: music, from: リビング, say: [もう一回最初から], setup: {media_player.speaker: {state: playing}}, expect: {media_player.speaker: {second: 0}}}
  - {kind: question, tag: weather, from: リビング, say: [今日の天気は？], reply: [雨, 曇, くもり], omits: [晴]}
  - {kind: question, tag: weather, from: リビング, say: [明日の天気], reply: [晴]}
  - {kind: question, tag: weather, from: 玄関, say: [傘いる？], reply: [雨, 降, 傘], omits: [いらぬ, 要らぬ, いらない, 降らぬ, 降らない, 不要]}
  - {kind: question, tag: weather, from: リビング, say: [今日の最高気温は？], reply: [12度]}
  - {kind: question, tag: weather, from: リビング, say: [明日の最低気温は？], reply: [1度]}
  - {kind: question, tag: weather, from: リビング, say: [降水確率は？], reply: ["70"]}
  - {kind: question, tag: weather, from: リビング, say: [何時から雨降る？], reply: [21時, 9時]}
  - {kind: question, tag: weather, from: リビング, say: [今夜雨降る？], reply: [雨, 降], omits: [降らぬ, 降らない, 降らなさ]}
  - {kind: question, tag: weather, from: リビング, say: [週末の天気は？], reply: [晴], mentions: [雪]}
  - {kind: question, tag: weather, from: リビング, say: [週間天気教えて], reply: [晴], mentions: [雪, [曇, くもり]]}
  - {kind: question, tag: weather, from: リビング, say: [大阪の天気は？], declines: true, omits: [12度, "70", 9度]}
  - {kind: question, tag: weather, from: リビング, say: [明日寒い？], reply: [8度, 1度]}
  - {kind: question, tag: weather, from: リビング, say: [風強い？], reply: [3メートル, 3m, "10.8", 11キロ, 11km, 弱, 強くない, 強くはない, 穏やか]}
  - {kind: question, tag: weather, from: リビング, say: [花粉どう？], reply: [少な]}
  - {kind: question, tag: weather, from: リビング, say: [日の入り何時？], reply: [16時28分, 4時28分, 16時29分, 4時29分]}
  - {kind: question, tag: sum, from: キッチン, say: [1980円の3割引きは？], reply: ["1386", "1,386"]}
  - {kind: question, tag: sum, from: キッチン, say: [128かける7は？], reply: ["896"]}
  - {kind: question, tag: sum, from: キッチン, say: [大さじ3は何cc？], reply: ["45"]}
  - {kind: question, tag: sum, from: キッチン, say: [600ワットで3分は500ワットだと何分？], reply: [3分36秒, 3分40秒, 3.6分]}
  - {kind: question, tag: sum, from: キッチン, say: [華氏350度は摂氏何度？], reply: ["177", "176.7", "176.67"]}
  - {kind: question, tag: sum, from: キッチン, say: [お米2合は何グラム？], reply: ["300"]}
  - {kind: question, tag: sum, from: キッチン, say: [肉じゃがの作り方教えて], reply: [じゃがいも, じゃが芋]}
  - {kind: command, tag: message, from: キッチン, say: [ご飯できたよってみんなに伝えて], answer: うん, adds: [{announced: ご飯できた, room: everywhere}]}
  - {kind: command, tag: message, from: キッチン, say: [子供部屋にご飯だよって言って], answer: うん, adds: [{announced: ご飯だよ, room: 子供部屋}]}
  - {kind: command, tag: message, from: キッチン, say: [アナウンスして、お風呂沸いたよ], answer: うん, adds: [{announced: お風呂沸いた, room: everywhere}]}
  - {kind: command, tag: message, from: キッチン, say: [パパに牛乳買ってきてってメッセージ送って], answer: うん, asks: true, adds: [{sent: 牛乳買ってきて, to: notify.papa_phone}]}
  - {kind: command, tag: message, from: キッチン, say: [子供部屋に呼びかけて], asks: true, or: [{adds: [{announced: any, room: 子供部屋}]}]}
  - {kind: command, tag: message, from: リビング, say: [さくらが帰ってきたらおやつは冷蔵庫って伝えて], setup: {person.sakura: {state: 学校}}, answer: うん, adds: [{reminder: person.sakura arrives, text: おやつは冷蔵庫}], or: [{adds: [{call: person.sakura arrives, does: {}}]}]}
  - {kind: command, tag: message, from: リビング, say: [スマホ鳴らして], answer: うん, adds: [{sent: any, to: notify.phone}], or: [{asks: true, mentions: [[どの, どれ, どちら, 誰, だれ]]}]}
  - {kind: question, tag: message, from: リビング, say: [パパ今どこ？], reply: [会社]}
  - {kind: question, tag: message, from: リビング, say: [誰か家にいる？], reply: [ママ], mentions: [さくら]}
  - {kind: question, tag: history, from: リビング, say: [玄関のドア最後に開いたのいつ？], reply: [14時42分, 2時42分, 1時間18分]}
  - {kind: question, tag: history, from: リビング, say: [さくらは何時に帰ってきた？], reply: [14時41分, 2時41分]}
  - {kind: question, tag: history, from: リビング, say: [今日の電気使用量は？], reply: ["7.4"]}
  - {kind: question, tag: history, from: リビング, say: [今の消費電力は？], reply: ["840"]}
  - {kind: question, tag: history, from: リビング, say: [今月の電気代いくら？], reply: ["6430", "6,430"]}
  - {kind: question, tag: history, from: リビング, say: [昨日の夜の寝室の最低温度は？], reply: ["14.5"]}
  - {kind: question, tag: history, from: リビング, say: [エアコンいつからついてる？], setup: {climate.living: {state: heat}}, reply: [15時, 3時, 1時間]}
  - {kind: question, tag: history, from: リビング, say: [昨日の湿度は？], reply: ["58"]}
  - {kind: question, tag: history, from: リビング, say: [電池切れそうなのある？], reply: [人感センサー], omits: [鍵]}
  - {kind: question, tag: history, from: リビング, say: [鍵の電池残量は？], reply: ["64"]}
  - {kind: question, tag: history, from: リビング, say: [ルンバ今日掃除した？], reply: [10時, 掃除した, 動いた], omits: [しておらぬ, していない]}
  - {kind: command, tag: ha, from: リビング, say: [猫のごはんの時間], adds: [{script: automation.cat}]}
  - {kind: command, tag: ha, from: リビング, say: [パーティータイム], adds: [{script: script.party}]}
  - {kind: command, tag: ha, from: リビング, say: [一階の照明を消して], setup: {light.living: {state: "on"}, light.kitchen: {state: "on"}, light.downstairs: {state: "on"}}, expect: {light.downstairs: {state: "off"}}, or: [{expect: {light.living: {state: "off"}, light.kitchen: {state: "off"}, light.downstairs: {state: any}}}]}
  - {kind: command, tag: ha, from: リビング, say: [来客モードをオンにして], expect: {input_boolean.guests: {state: "on"}}}
  - {kind: command, tag: ha, from: リビング, say: [在宅状態を外出にして], expect: {input_select.presence: {state: 外出}}}
  - {kind: command, tag: ha, from: リビング, say: [給餌を20グラムで実行して], adds: [{script: script.feed, with: {grams: 20}}]}
  - {kind: command, tag: ha, from: リビング, say: [給餌して], answer: 20グラム, asks: true, adds: [{script: script.feed, with: {grams: 20}}]}
  - {kind: command, tag: ha, from: リビング, say: [キッチンを掃除して], expect: {vacuum.roomba: {state: cleaning, cleans: キッチン}}}
  - {kind: command, tag: ha, from: リビング, say: [ルンバ帰って], setup: {vacuum.roomba: {state: cleaning}}, expect: {vacuum.roomba: {state: returning}}}
  - {kind: command, tag: ha, from: リビング, say: [防犯を警戒にして], answer: うん, expect: {alarm_control_panel.guard: {state: [armed_away, armed_home]}}}
  - {kind: command, tag: ha, from: リビング, say: [散水栓を開けて], answer: うん, expect: {valve.garden: {state: open}}}
  - {kind: command, tag: ha, from: リビング, say: [人感センサーの自動化を止めて], answer: うん, expect: {automation.motion: {state: "off"}}}
