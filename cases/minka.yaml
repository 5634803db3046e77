# Invented home; model-written and model-labelled cases. Three generations in an old house, in July.
now: 2026-07-14 15:00:00  # a Tuesday
strict: true
areas:
  - {name: 茶の間, aliases: [居間], floor: 1階}
  - {name: 台所, floor: 1階}
  - {name: 座敷, floor: 1階}
  - {name: 脱衣所, floor: 1階}
  - {name: 風呂場, floor: 1階}
  - {name: 玄関, floor: 1階}
  - {name: 寝室, floor: 2階}
  - {name: 勉強部屋, floor: 2階}
zones: [職場, 小学校, 公民館]
entities:
  - {id: switch.fill, name: 自動湯はり, area: 風呂場, state: "off"}
  - {id: switch.reheat, name: おいだき, area: 風呂場, state: "off"}
  - {id: number.bath_temperature, name: お風呂の設定温度, area: 風呂場, value: 40, min: 35, max: 48, unit: °C, device_class: temperature}
  - {id: water_heater.ecocute, name: エコキュート, state: "on", temperature: 38}
  - {id: sensor.bath_status, name: お風呂の状態, area: 風呂場, state: 湯はり中}
  - {id: fan.bath_fan, name: 換気扇, area: 風呂場, state: "off"}
  - {id: light.bath, name: 電気, area: 風呂場, state: "off"}
  - {id: sensor.washer_left, name: 洗濯機の残り時間, hardware: 洗濯機, area: 脱衣所, state: 37, device_class: duration, unit: min}
  - {id: sensor.washer_status, name: 洗濯機の状態, hardware: 洗濯機, area: 脱衣所, state: すすぎ}
  - {id: climate.living, name: エアコン, area: 茶の間, state: cool, temperature: 27, fan_mode: "3", fan_modes: ["1", "2", "3", "4", "5", auto], swing_mode: "off", swing_modes: ["off", vertical, horizontal, both], preset: none, presets: [none, eco, sleep, boost]}
  - {id: climate.bed, name: クーラー, area: 寝室, state: "off", temperature: 26, fan_mode: 自動, fan_modes: [自動, しずか, 弱, 中, 強], swing_mode: 中央, swing_modes: [スイング, 上, 中央, 下]}
  - {id: climate.study, name: エアコン, area: 勉強部屋, state: "off", temperature: 26}
  - {id: fan.stand, name: 扇風機, area: 座敷, state: "on", percentage: 50, oscillating: false, preset: normal, presets: [normal, natural, sleep]}
  - {id: fan.purifier, name: 空気清浄機, area: 茶の間, state: "on", preset: Auto, presets: [Auto, Silent, Pollen, Turbo]}
  - {id: humidifier.dry, name: 除湿機, area: 脱衣所, state: "on", device_class: dehumidifier, preset: 標準, presets: [標準, 衣類乾燥, 静音]}
  - {id: sensor.living_temperature, name: 室温, area: 茶の間, state: 27.8, device_class: temperature, unit: °C, state_class: measurement}
  - {id: sensor.living_humidity, name: 湿度, area: 茶の間, state: 61, device_class: humidity, unit: "%", state_class: measurement}
  - {id: sensor.bed_temperature, name: 室温, area: 寝室, state: 31.2, device_class: temperature, unit: °C, state_class: measurement}
  - {id: sensor.outdoors, name: 屋外の気温, state: 33, device_class: temperature, unit: °C}
  - {id: light.living, name: 電気, area: 茶の間, state: "on", brightness: 70, kelvin: 4200}
  - {id: light.kitchen, name: 電気, area: 台所, state: "off"}
  - {id: light.guest, name: 電気, area: 座敷, state: "off", brightness: 100}
  - {id: light.bed, name: シーリングライト, area: 寝室, state: "on", brightness: 50, effect: 通常, effects: [通常, 常夜灯, くつろぎ]}
  - {id: light.study, name: テープライト, area: 勉強部屋, state: "on", brightness: 80, hue: 30, effect: None, effects: [None, Rainbow, Candle]}
  - {id: cover.curtain, name: カーテン, area: 寝室, position: 100, device_class: curtain}
  - {id: cover.blind, name: ブラインド, area: 勉強部屋, position: 0, tilt: 50, device_class: blind}
  - {id: media_player.tv, name: テレビ, area: 茶の間, state: "off", volume: 18, device_class: tv, channel: 5, second: 900, source: 地デジ, sources: [地デジ, BS, HDMI1, HDMI2, Prime Video, YouTube, TVer]}
  - {id: remote.old_tv, name: テレビ, area: 座敷, state: "on", integration: nature_remo, commands: [power, mute, vol-up, vol-down, ch-up, ch-down, ch-1, ch-2, ch-3, ch-4, ch-5, ch-6, ch-7, ch-8]}
  - id: media_player.radio
    name: スピーカー
    area: 台所
    state: paused
    volume: 35
    device_class: speaker
    title: 糸
    artist: 中島みゆき
    track: 5
    second: 70
    shuffle: false
    repeat: "off"
    library: &library
      - [artist, 美空ひばり]
      - [track, 川の流れのように, 美空ひばり]
      - [artist, スピッツ]
      - [track, チェリー, スピッツ]
      - [track, ロビンソン, スピッツ]
      - [track, さんぽ, 井上あずみ]
      - [playlist, 演歌ベスト]
      - [playlist, クラシック名曲選]
      - [playlist, 波の音]
      - [music, TBSラジオ]
  - {id: media_player.bed_speaker, name: スピーカー, area: 寝室, state: idle, volume: 15, device_class: speaker, library: *library}
  - {id: binary_sensor.door, name: 玄関の戸, area: 玄関, state: "off", device_class: door}
  - {id: binary_sensor.back_door, name: 勝手口, area: 台所, state: "off", device_class: door}
  - {id: binary_sensor.window, name: 窓, area: 座敷, state: "on", device_class: window}
  - {id: sensor.door_battery, name: 勝手口センサーの電池, area: 台所, state: 6, device_class: battery, unit: "%"}
  - {id: sensor.curtain_battery, name: カーテンの電池, area: 寝室, state: 72, device_class: battery, unit: "%"}
  - {id: sensor.power, name: 瞬時電力, state: 1260, device_class: power, unit: W}
  - {id: sensor.energy, name: 積算電力量, state: 8149.5, device_class: energy, unit: kWh, state_class: total_increasing}
  - {id: sensor.cost, name: 電気料金, state: 24635, device_class: monetary, unit: JPY, state_class: total}
  - {id: vacuum.robot, name: 掃除機, area: 茶の間, state: docked, rooms: [茶の間, 台所, 座敷], fan_mode: standard, fan_modes: [quiet, standard, max]}
  - {id: alarm_control_panel.guard, name: ホームセキュリティ, state: disarmed}
  - {id: valve.field, name: 畑の水やり, state: closed, device_class: water}
services:
  - id: weather.home
    name: 天気予報
    state: sunny
    temperature: 33
    days:
      - [sunny, 34, 25, 10, 2]
      - [rainy, 28, 23, 80, 9]
      - [cloudy, 30, 24, 40, 4]
      - [sunny, 35, 26, 0, 2]
      - [cloudy, 31, 25, 30, 3]
      - [rainy, 27, 22, 90, 5]
      - [sunny, 32, 24, 10, 2]
    hours: {7/15 0:00: [cloudy, 20], 7/15 13:00: [rainy, 80], 7/15 19:00: [cloudy, 30]}
  - {id: person.father, name: お父さん, state: 職場}
  - {id: person.mother, name: お母さん, state: home}
  - {id: person.grandma, name: おばあちゃん, state: 公民館}
  - {id: person.kenta, name: けんた, state: home}
  - {id: notify.father_phone, name: お父さんのスマホ}
  - {id: notify.mother_phone, name: お母さんのPixel}
  - {id: input_boolean.nap, name: お昼寝モード, state: "off"}
  - {id: input_boolean.away, name: 留守番モード, state: "on"}
  - {id: input_select.duty, name: 風呂当番, state: けんた, options: [けんた, お父さん, お母さん]}
  - {id: input_number.watering, name: 水やり時間, value: 10, min: 1, max: 60, unit: 分}
  - {id: automation.porch, name: 玄関灯の自動点灯, state: "on"}
  - {id: automation.morning, name: 朝のカーテン, state: "off"}
  - {id: automation.medicine, name: 服薬の記録, state: "on", sentence: お薬飲んだよ}
  - {id: script.exercise, name: Exercise, exposed: false, sentence: 体操の時間}
  - {id: script.fish, name: メダカの餌やり, fields: {count: {name: 回数, required: true, selector: {number: {min: 1, max: 5, unit_of_measurement: 回}}}}}
past:
  binary_sensor.door: {7/13 9:00: "off", 7/14 7:50: "on", 7/14 7:51: "off", 7/14 13:25: "on", 7/14 13:26: "off"}
  binary_sensor.back_door: {7/12 9:00: "off", 7/13 17:12: "on", 7/13 17:14: "off"}
  binary_sensor.window: {7/13 9:00: "off", 7/14 9:15: "on"}
  climate.living: {7/13 22:00: "off", 7/14 10:20: cool}
  person.kenta: {7/13 15:30: home, 7/14 7:50: not_home, 7/14 8:10: 小学校, 7/14 13:05: not_home, 7/14 13:24: home}
  person.father: {7/12 9:00: home, 7/13 7:00: 職場, 7/13 20:35: home, 7/14 6:55: not_home, 7/14 7:45: 職場}
  person.grandma: {7/12 9:00: home, 7/14 12:40: not_home, 7/14 12:55: 公民館}
  vacuum.robot: {7/11 9:00: docked, 7/13 9:35: cleaning, 7/13 10:15: returning, 7/13 10:18: docked}
  sensor.living_temperature: {7/12 20:00: 27, 7/13 5:00: 25.5, 7/13 14:00: 30.4, 7/13 19:00: 28, 7/14 5:00: 24.6, 7/14 9:00: 29, 7/14 11:00: 27.8}
  sensor.bed_temperature: {7/13 12:00: 32, 7/13 21:00: 27, 7/13 23:30: 25.3, 7/14 2:00: 26, 7/14 12:00: 31.2}
  sensor.living_humidity: {7/12 9:00: 66, 7/12 22:00: 73, 7/14 1:00: 68, 7/14 11:00: 61}
  sensor.energy: {5/31 22:00: 7710, 6/15 12:00: 7850, 6/30 22:00: 8000, 7/12 22:00: 8129, 7/13 22:00: 8141, 7/14 9:00: 8144, 7/14 13:30: 8149.5}
  sensor.cost: {5/31 22:00: 11010, 6/15 12:00: 15350, 6/30 22:00: 20000, 7/12 22:00: 23999, 7/13 22:00: 24371, 7/14 13:30: 24635}
cases:
  - {kind: command, tag: bath, from: 台所, say: [そろそろお風呂沸かしといて], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: 茶の間, say: [風呂わかしてくれんかのう], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: 台所, say: [お風呂のお湯をためてください], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: 茶の間, say: [おふろいれてー], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: 台所, say: [風呂沸かしてんか], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: 台所, say: [お湯張りお願い], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: 脱衣所, say: [追いだきお願いします], expect: {switch.reheat: {state: "on"}}}
  - {kind: command, tag: bath, from: 脱衣所, say: [ぬるいから追い焚きして], expect: {switch.reheat: {state: "on"}}}
  - {kind: command, tag: bath, from: 台所, say: [お風呂温め直して], expect: {switch.reheat: {state: "on"}}}
  - {kind: command, tag: bath, from: 台所, say: [追い焚きもう止めて], setup: {switch.reheat: {state: "on"}}, expect: {switch.reheat: {state: "off"}}}
  - {kind: command, tag: bath, from: 台所, say: [お風呂三十九度にして], expect: {number.bath_temperature: {value: 39}}}
  - {kind: command, tag: bath, from: 脱衣所, say: [お風呂の温度1度上げて], expect: {number.bath_temperature: {value: 41}}}
  - {kind: command, tag: bath, from: 台所, say: [お風呂41度にして沸かして], expect: {number.bath_temperature: {value: 41}, switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: 台所, say: [エコキュートの温度を40度にしといて], expect: {water_heater.ecocute: {temperature: 40}}}
  - {kind: question, tag: bath, from: 茶の間, say: [もうお風呂沸いとる？], setup: {switch.fill: {state: "on"}}, reply: [湯はり中, まだ, 湯張り中, 沸かして]}
  - {kind: question, tag: bath, from: 台所, say: [お風呂何度になってる？], reply: [40度, 40°]}
  - {kind: command, tag: bath, from: 台所, say: [やっぱりお湯はり止めて], setup: {switch.fill: {state: "on"}}, expect: {switch.fill: {state: "off"}}}
  - {kind: command, tag: bath, from: 脱衣所, say: [お風呂の換気扇回して], expect: {fan.bath_fan: {state: "on"}}}
  - {kind: question, tag: bath, from: 茶の間, say: [洗濯機あとどれくらい？], reply: [37分]}
  - {kind: question, tag: bath, from: 台所, say: [洗濯もう終わったかな], reply: [まだ, 37分, すすぎ]}
  - {kind: question, tag: bath, from: 茶の間, say: [明日は洗濯物干せるかしら], reply: [雨, 降]}
  - {kind: command, tag: aircon, from: 茶の間, say: [エアコンの風もうちょっと強くして], expect: {climate.living: {fan_mode: ["4", "5"]}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [風量を最大にしてください], expect: {climate.living: {fan_mode: "5"}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [エアコン風量2], expect: {climate.living: {fan_mode: "2"}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [エアコンの風きついから弱めて], expect: {climate.living: {fan_mode: ["1", "2"]}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [風量はおまかせにして], expect: {climate.living: {fan_mode: auto}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [エアコンの風いちばん弱くしてくれる？], expect: {climate.living: {fan_mode: "1"}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [エアコン左右にスイングさせて], expect: {climate.living: {swing_mode: horizontal}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [上下スイングにして], expect: {climate.living: {swing_mode: vertical}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [スイング切って], setup: {climate.living: {swing_mode: both}}, expect: {climate.living: {swing_mode: "off"}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [エアコン省エネモードにしといて], expect: {climate.living: {preset: eco}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [エアコンをパワフルにして], expect: {climate.living: {preset: boost}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [エコモード解除して], setup: {climate.living: {preset: eco}}, expect: {climate.living: {preset: none}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [エアコン26度にして風量自動にして], expect: {climate.living: {temperature: 26, fan_mode: auto}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [風量上げて, もっと], expect: {climate.living: {fan_mode: "5"}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [除湿にしてちょうだい], expect: {climate.living: {state: dry}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [暑いわあ], answer: うん, expect: {climate.living: {temperature: {min: 24, max: 26.5}}}}
  - {kind: command, tag: aircon, from: 寝室, say: [クーラーつけてえな], expect: {climate.bed: {state: cool}}}
  - {kind: command, tag: aircon, from: 寝室, say: [クーラーの風しずかにして], setup: {climate.bed: {state: cool}}, expect: {climate.bed: {fan_mode: しずか}}}
  - {kind: command, tag: aircon, from: 寝室, say: [風向き上にして], setup: {climate.bed: {state: cool}}, expect: {climate.bed: {swing_mode: 上}}}
  - {kind: command, tag: aircon, from: 寝室, say: [くーらーの風量きょうにして], setup: {climate.bed: {state: cool}}, expect: {climate.bed: {fan_mode: 強}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [寝室のクーラーの風を下向きにして], setup: {climate.bed: {state: cool}}, expect: {climate.bed: {swing_mode: 下}}}
  - {kind: command, tag: aircon, from: 寝室, say: [冷房つけて, 風量は弱で], expect: {climate.bed: {state: cool, fan_mode: 弱}}}
  - {kind: command, tag: aircon, from: 寝室, say: [二十七度半にして], setup: {climate.bed: {state: cool}}, expect: {climate.bed: {temperature: 27.5}}}
  - {kind: command, tag: aircon, from: 勉強部屋, say: [エアコンの風量を強にして], setup: {climate.study: {state: cool}}, declines: true}
  - {kind: command, tag: aircon, from: 座敷, say: [扇風機首ふって], expect: {fan.stand: {oscillating: true}}}
  - {kind: command, tag: aircon, from: 座敷, say: [首振りやめておくれ], setup: {fan.stand: {oscillating: true}}, expect: {fan.stand: {oscillating: false}}}
  - {kind: command, tag: aircon, from: 座敷, say: [扇風機をおやすみモードにして], expect: {fan.stand: {preset: sleep}}}
  - {kind: command, tag: aircon, from: 座敷, say: [扇風機自然風にして], expect: {fan.stand: {preset: natural}}}
  - {kind: command, tag: aircon, from: 座敷, say: [扇風機もうちょい強く], expect: {fan.stand: {percentage: {min: 51, max: 100}}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [空気清浄機ターボにして], expect: {fan.purifier: {preset: Turbo}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [空気清浄機を静音モードにしてもらえますか], expect: {fan.purifier: {preset: Silent}}}
  - {kind: command, tag: aircon, from: 茶の間, say: [空気清浄機花粉にして], expect: {fan.purifier: {preset: Pollen}}}
  - {kind: command, tag: aircon, from: 脱衣所, say: [除湿機を衣類乾燥にして], expect: {humidifier.dry: {preset: 衣類乾燥}}}
  - {kind: question, tag: aircon, from: 茶の間, say: [この部屋いま何度あるん？], reply: ["27.8"]}
  - {kind: question, tag: aircon, from: 茶の間, say: [外は何度あるかね], reply: [33度, 33°]}
  - {kind: question, tag: aircon, from: 台所, say: [寝室の温度教えて], reply: ["31.2"]}
  - {kind: question, tag: aircon, from: 茶の間, say: [エアコンの風量いまいくつ？], reply: ["3"]}
  - {kind: command, tag: light, from: 寝室, say: [常夜灯にしてくれる], expect: {light.bed: {effect: 常夜灯}}}
  - {kind: command, tag: light, from: 寝室, say: [豆球にしといて], expect: {light.bed: {effect: 常夜灯}}}
  - {kind: command, tag: light, from: 寝室, say: [電気こだまにして], expect: {light.bed: {effect: 常夜灯}}}
  - {kind: command, tag: light, from: 寝室, say: [ライトをくつろぎにして], expect: {light.bed: {effect: くつろぎ}}}
  - {kind: command, tag: light, from: 茶の間, say: [電気全灯], expect: {light.living: {brightness: 100}}}
  - {kind: command, tag: light, from: 茶の間, say: [電気を電球色にしてください], expect: {light.living: {kelvin: {min: 2700, max: 3300}}}}
  - {kind: command, tag: light, from: 茶の間, say: [もうちょっと白っぽい光にして], expect: {light.living: {kelvin: {min: 4300, max: 6500}}}}
  - {kind: command, tag: light, from: 台所, say: [電気をつける], expect: {light.kitchen: {state: "on"}}}
  - {kind: command, tag: light, from: 茶の間, say: [そろそろ電気消そう], expect: {light.living: {state: "off"}}}
  - {kind: command, tag: light, from: 勉強部屋, say: [テープライトをレインボーにして], expect: {light.study: {effect: Rainbow}}}
  - {kind: command, tag: light, from: 勉強部屋, say: [ライト青くして], expect: {light.study: {hue: {min: 200, max: 250}}}}
  - {kind: command, tag: light, from: 寝室, say: [カーテン半分だけ閉めて], expect: {cover.curtain: {position: 50}}}
  - {kind: command, tag: light, from: 勉強部屋, say: [ブラインドの羽根閉じて], expect: {cover.blind: {tilt: 0}}}
  - {kind: command, tag: light, from: 勉強部屋, say: [ブラインドの角度を30パーセントにして], expect: {cover.blind: {tilt: 30}}}
  - {kind: command, tag: tv, from: 茶の間, say: [NHKにしておくれ], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 1}}}
  - {kind: command, tag: tv, from: 茶の間, say: [いーてれつけて], expect: {media_player.tv: {state: "on", channel: 2}}}
  - {kind: command, tag: tv, from: 茶の間, say: [テレビ六チャンネルにして], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 6}}}
  - {kind: command, tag: tv, from: 茶の間, say: [8チャンにしてや], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 8}}}
  - {kind: command, tag: tv, from: 茶の間, say: [日テレに変えて], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 4}}}
  - {kind: command, tag: tv, from: 茶の間, say: [チャンネル一つ戻して], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 4}}}
  - {kind: command, tag: tv, from: 茶の間, say: [次のチャンネルにして, もう一個次], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 7}}}
  - {kind: command, tag: tv, from: 茶の間, say: [テレビつけて1チャンネルにして], expect: {media_player.tv: {state: "on", channel: 1}}}
  - {kind: command, tag: tv, from: 茶の間, say: [BSに切り替えてください], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {source: BS}}}
  - {kind: command, tag: tv, from: 茶の間, say: [入力HDMI1], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {source: HDMI1}}}
  - {kind: command, tag: tv, from: 茶の間, say: [地デジに戻して], setup: {media_player.tv: {state: "on", source: HDMI2}}, expect: {media_player.tv: {source: 地デジ}}}
  - {kind: command, tag: tv, from: 茶の間, say: [ユーチューブみたい], expect: {media_player.tv: {state: "on", source: YouTube}}}
  - {kind: command, tag: tv, from: 茶の間, say: [テレビでアマプラつけて], expect: {media_player.tv: {state: "on", source: Prime Video}}}
  - {kind: command, tag: tv, from: 茶の間, say: [テレビでネットフリックスつけて], setup: {media_player.tv: {state: "on"}}, declines: true}
  - {kind: command, tag: tv, from: 茶の間, say: [テレビの音2つ下げて], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {volume: 16}}}
  - {kind: command, tag: tv, from: 茶の間, say: [テレビが聞こえんから大きくして], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {volume: {min: 19, max: 35}}}}
  - {kind: command, tag: tv, from: 茶の間, say: [10秒巻き戻して], setup: {media_player.tv: {state: playing}}, expect: {media_player.tv: {second: 890}}}
  - {kind: command, tag: tv, from: 茶の間, say: [1分飛ばして], setup: {media_player.tv: {state: playing}}, expect: {media_player.tv: {second: 960}}}
  - {kind: command, tag: tv, from: 座敷, say: [テレビの音を小さくしてちょうだい], setup: {media_player.tv: {state: "on"}}, expect: {remote.old_tv: {sent: {each: vol-down}}}}
  - {kind: command, tag: tv, from: 座敷, say: [4チャンネルにしてくれ], setup: {media_player.tv: {state: "on"}}, expect: {remote.old_tv: {sent: {each: ch-4}}}}
  - {kind: command, tag: music, from: 台所, say: [なんか音楽流して], expect: {media_player.radio: {state: playing, title: any}}}
  - {kind: command, tag: music, from: 台所, say: [美空ひばりをかけておくれ], expect: {media_player.radio: {state: playing, title: [美空ひばり, 川の流れのように]}}}
  - {kind: command, tag: music, from: 台所, say: [スピッツのチェリー聞きたい], expect: {media_player.radio: {state: playing, title: チェリー}}}
  - {kind: command, tag: music, from: 台所, say: [川の流れのようにを流してください], expect: {media_player.radio: {state: playing, title: 川の流れのように}}}
  - {kind: command, tag: music, from: 台所, say: [演歌かけてんか], expect: {media_player.radio: {state: playing, title: 演歌ベスト}}}
  - {kind: command, tag: music, from: 台所, say: [さんぽかけてー], expect: {media_player.radio: {state: playing, title: さんぽ}}}
  - {kind: command, tag: music, from: 台所, say: [TBSラジオつけて], expect: {media_player.radio: {state: playing, title: TBSラジオ}}}
  - {kind: command, tag: music, from: 寝室, say: [波の音を流してくれる？], expect: {media_player.bed_speaker: {state: playing, title: 波の音}}}
  - {kind: command, tag: music, from: 茶の間, say: [寝室でクラシック流して], expect: {media_player.bed_speaker: {state: playing, title: クラシック名曲選}}}
  - {kind: command, tag: music, from: 台所, say: [ビートルズかけて], declines: true}
  - {kind: question, tag: music, from: 台所, say: [これ誰の歌？], setup: {media_player.radio: {state: playing}}, reply: [中島みゆき]}
  - {kind: question, tag: music, from: 台所, say: [いま流れてるのなんて曲], setup: {media_player.radio: {state: playing}}, reply: [糸]}
  - {kind: command, tag: music, from: 台所, say: [この曲飛ばして], setup: {media_player.radio: {state: playing}}, expect: {media_player.radio: {track: 6}}}
  - {kind: command, tag: music, from: 台所, say: [前の曲に戻して], setup: {media_player.radio: {state: playing}}, expect: {media_player.radio: {track: 4}}}
  - {kind: command, tag: music, from: 台所, say: [ちょっと音楽止めといて], setup: {media_player.radio: {state: playing}}, expect: {media_player.radio: {state: [paused, idle, "off"]}}}
  - {kind: command, tag: music, from: 台所, say: [シャッフル再生にして], setup: {media_player.radio: {state: playing}}, expect: {media_player.radio: {shuffle: true}}}
  - {kind: command, tag: music, from: 台所, say: [この曲リピートして], setup: {media_player.radio: {state: playing}}, expect: {media_player.radio: {repeat: one}}}
  - {kind: command, tag: music, from: 台所, say: [曲の頭からもう一度], setup: {media_player.radio: {state: playing}}, expect: {media_player.radio: {second: 0}}}
  - {kind: question, tag: weather, from: 茶の間, say: [あしたの天気はどうかね], reply: [雨]}
  - {kind: question, tag: weather, from: 台所, say: [今日って晴れ？], reply: [晴]}
  - {kind: question, tag: weather, from: 茶の間, say: [あさっての天気教えてください], reply: [曇, くもり]}
  - {kind: question, tag: weather, from: 玄関, say: [あした傘持ってったほうがええ？], reply: [雨, 降, 傘], omits: [いらぬ, 要らぬ, いらない, 降らぬ, 降らない, 不要]}
  - {kind: question, tag: weather, from: 玄関, say: [今日傘いるかな], reply: [晴, いらぬ, 要らぬ, いらない, 降らぬ, 降らない, 降らなさ, 不要, 10%, 10パーセント, なさそう]}
  - {kind: question, tag: weather, from: 茶の間, say: [今日何度まで上がる？], reply: [34度]}
  - {kind: question, tag: weather, from: 茶の間, say: [明日の最高気温何度], reply: [28度]}
  - {kind: question, tag: weather, from: 寝室, say: [あすの最低気温は], reply: [23度]}
  - {kind: question, tag: weather, from: 茶の間, say: [明日の降水確率何パーセント？], reply: ["80"]}
  - {kind: question, tag: weather, from: 台所, say: [明日は何時ごろから降るん？], reply: [13時, 1時]}
  - {kind: question, tag: weather, from: 台所, say: [明日の雨は何時にやむ？], reply: [19時, 7時]}
  - {kind: question, tag: weather, from: 茶の間, say: [明日の朝は雨？], reply: [曇, くもり, 降らぬ, 降らない, 降らなさ, 20%, 20パーセント, なさそう]}
  - {kind: question, tag: weather, from: 茶の間, say: [日曜日の天気は？], reply: [雨]}
  - {kind: question, tag: weather, from: 茶の間, say: [土日の天気どう], reply: [曇, くもり], mentions: [雨]}
  - {kind: question, tag: weather, from: 茶の間, say: [今日の天気は？, 明日は？], reply: [雨]}
  - {kind: question, tag: weather, from: 茶の間, say: [この先一週間の天気を教えて], reply: [晴], mentions: [雨, [曇, くもり]]}
  - {kind: question, tag: weather, from: 茶の間, say: [金曜は暑くなる？], reply: [35度]}
  - {kind: question, tag: weather, from: 茶の間, say: [明日風強いかな], reply: [9メートル, 9m, "32.4", 32キロ, 32km, 強い, 強め, 強く], omits: [強くない, 強くはない]}
  - {kind: question, tag: weather, from: 茶の間, say: [札幌の天気はどう？], declines: true, omits: [34度, 33度]}
  - {kind: question, tag: weather, from: 茶の間, say: [今日は何時に日が沈む？], reply: [18時57分, 6時57分, 18時58分, 6時58分]}
  - {kind: question, tag: weather, from: 寝室, say: [明日の日の出は何時ですか], reply: [4時36分, 4時37分]}
  - {kind: question, tag: sum, from: 台所, say: [2480円の2割引きっていくら？], reply: ["1984", "1,984"]}
  - {kind: question, tag: sum, from: 台所, say: [1500円の税込みはいくら], reply: ["1650", "1,650"]}
  - {kind: question, tag: sum, from: 勉強部屋, say: [さんじゅうろくたすよんじゅうはちは？], reply: ["84"]}
  - {kind: question, tag: sum, from: 茶の間, say: [7200円を4人で割ると？], reply: ["1800", "1,800"]}
  - {kind: question, tag: sum, from: 勉強部屋, say: [12かける12は, それを3で割ると？], reply: ["48"]}
  - {kind: question, tag: sum, from: 台所, say: [小さじ2って何ミリリットル？], reply: [10ミリ, 10ml, 10cc]}
  - {kind: question, tag: sum, from: 台所, say: [500ワットで2分は600ワットなら何分], reply: [1分40秒, 100秒]}
  - {kind: question, tag: sum, from: 台所, say: [三合は何ccかね], reply: ["540", "541"]}
  - {kind: question, tag: sum, from: 茶の間, say: [5マイルは何キロ？], reply: ["8.0", 8キロ, 8km]}
  - {kind: question, tag: sum, from: 茶の間, say: [ロンドンは今何時？], reply: [7時]}
  - {kind: command, tag: message, from: 台所, say: [スイカ切ったよってみんなに言うて], answer: うん, adds: [{announced: スイカ切った, room: everywhere}]}
  - {kind: command, tag: message, from: 台所, say: [勉強部屋に宿題終わったら降りてきてって伝えて], answer: うん, adds: [{announced: 宿題終わったら降りてきて, room: 勉強部屋}]}
  - {kind: command, tag: message, from: 茶の間, say: [家じゅうに出かけるよと放送してください], answer: うん, adds: [{announced: 出かけるよ, room: everywhere}]}
  - {kind: command, tag: message, from: 台所, say: [お茶が入りましたって座敷に伝えてくれる？], answer: うん, adds: [{announced: お茶が入りました, room: 座敷}]}
  - {kind: command, tag: message, from: 台所, say: [寝室に電気消してって言って], answer: うん, adds: [{announced: 電気消して, room: 寝室}]}
  - {kind: command, tag: message, from: 台所, say: [お父さんに帰りに卵買ってきてって送っといて], answer: うん, asks: true, adds: [{sent: 卵買ってきて, to: notify.father_phone}]}
  - {kind: command, tag: message, from: 茶の間, say: [お母さんのスマホに先に食べてるよとメッセージして], answer: うん, asks: true, adds: [{sent: 先に食べてる, to: notify.mother_phone}]}
  - {kind: command, tag: message, from: 茶の間, say: [お父さんにメッセージ送って, 早く帰ってきて], answer: うん, adds: [{sent: 早く帰ってきて, to: notify.father_phone}]}
  - {kind: command, tag: message, from: 茶の間, say: [おばあちゃんが帰ってきたら薬は棚の上って伝えて], answer: うん, adds: [{reminder: person.grandma arrives, text: 薬は棚の上}], or: [{adds: [{call: person.grandma arrives, does: {}}]}]}
  - {kind: command, tag: message, from: 茶の間, say: [お母さんのスマホ鳴らして], answer: うん, adds: [{sent: any, to: notify.mother_phone}]}
  - {kind: question, tag: message, from: 茶の間, say: [おばあちゃんどこ行ったん？], reply: [公民館]}
  - {kind: question, tag: message, from: 台所, say: [お父さんまだ職場？], reply: [職場]}
  - {kind: question, tag: message, from: 玄関, say: [いま家に誰がおる？], reply: [お母さん], mentions: [けんた]}
  - {kind: question, tag: history, from: 茶の間, say: [玄関の戸が最後に開いたのは何時ですか], reply: [13時25分, 1時25分, 1時間35分]}
  - {kind: question, tag: history, from: 台所, say: [勝手口いつ開いた？], reply: [17時12分, 5時12分]}
  - {kind: question, tag: history, from: 台所, say: [けんた何時に帰ってきたん], reply: [13時24分, 1時24分]}
  - {kind: question, tag: history, from: 茶の間, say: [お父さん昨日何時に帰った？], reply: [20時35分, 8時35分]}
  - {kind: question, tag: history, from: 茶の間, say: [おばあちゃんは何時に出かけた？], reply: [12時40分, 0時40分]}
  - {kind: question, tag: history, from: 茶の間, say: [今日どれくらい電気使った？], reply: ["8.5"]}
  - {kind: question, tag: history, from: 茶の間, say: [きのうの電気使用量は], reply: [12キロ, 12kWh, "12.0"]}
  - {kind: question, tag: history, from: 茶の間, say: [今月の電気代はなんぼ？], reply: ["4635", "4,635"]}
  - {kind: question, tag: history, from: 茶の間, say: [先月の電気代いくらだった？], reply: ["8990", "8,990"]}
  - {kind: question, tag: history, from: 台所, say: [いま何ワット使ってる？], reply: ["1260", "1,260", "1.26", "1.3"]}
  - {kind: question, tag: history, from: 茶の間, say: [昨日この部屋最高何度だった？], reply: ["30.4"]}
  - {kind: question, tag: history, from: 寝室, say: [ゆうべの寝室の最低気温は？], reply: ["25.3"]}
  - {kind: question, tag: history, from: 茶の間, say: [エアコン何時からつけっぱなし？], reply: [10時20分, 4時間40分]}
  - {kind: question, tag: history, from: 茶の間, say: [電池が少なくなってるものある？], reply: [勝手口], omits: [カーテン]}
  - {kind: question, tag: history, from: 玄関, say: [開けっぱなしのところない？], reply: [座敷]}
  - {kind: question, tag: history, from: 茶の間, say: [掃除機最後に動いたのいつ？], reply: [9時35分, 10時15分, 10時18分, 昨日, きのう]}
  - {kind: command, tag: ha, from: 茶の間, say: [お薬飲んだよ], adds: [{script: automation.medicine}]}
  - {kind: command, tag: ha, from: 茶の間, say: [体操の時間], adds: [{script: script.exercise}]}
  - {kind: command, tag: ha, from: 寝室, say: [お昼寝モードにして], expect: {input_boolean.nap: {state: "on"}}}
  - {kind: command, tag: ha, from: 玄関, say: [留守番モード解除して], expect: {input_boolean.away: {state: "off"}}}
  - {kind: command, tag: ha, from: 茶の間, say: [風呂当番をお父さんに変えて], expect: {input_select.duty: {state: お父さん}}}
  - {kind: command, tag: ha, from: 茶の間, say: [水やり時間を15分にしてください], expect: {input_number.watering: {value: 15}}}
  - {kind: question, tag: ha, from: 茶の間, say: [風呂当番は誰？], reply: [けんた]}
  - {kind: command, tag: ha, from: 茶の間, say: [玄関灯の自動点灯を無効にして], answer: うん, expect: {automation.porch: {state: "off"}}}
  - {kind: command, tag: ha, from: 寝室, say: [朝のカーテンのオートメーションを有効にして], answer: うん, expect: {automation.morning: {state: "on"}}}
  - {kind: command, tag: ha, from: 茶の間, say: [メダカの餌やりを2回で実行して], adds: [{script: script.fish, with: {count: 2}}]}
  - {kind: command, tag: ha, from: 茶の間, say: [メダカの餌やりして], answer: 1回, asks: true, adds: [{script: script.fish, with: {count: 1}}]}
  - {kind: command, tag: ha, from: 茶の間, say: [座敷だけ掃除機かけて], expect: {vacuum.robot: {state: cleaning, cleans: 座敷}}}
  - {kind: command, tag: ha, from: 茶の間, say: [台所と茶の間を掃除しといて], expect: {vacuum.robot: {state: cleaning, cleans: 台所、茶の間}}}
  - {kind: command, tag: ha, from: 茶の間, say: [掃除機もう戻ってええよ], setup: {vacuum.robot: {state: cleaning}}, expect: {vacuum.robot: {state: returning}}}
  - {kind: command, tag: ha, from: 玄関, say: [ホームセキュリティを外出モードにして], answer: うん, expect: {alarm_control_panel.guard: {state: armed_away}}}
  - {kind: command, tag: ha, from: 台所, say: [畑の水やり止めて], setup: {valve.field: {state: open}}, expect: {valve.field: {state: closed}}}
  - {kind: command, tag: ha, from: 茶の間, say: [一階の電気ぜんぶ消して], setup: {light.kitchen: {state: "on"}}, expect: {light.living: {state: "off"}, light.kitchen: {state: "off"}}}
  - {kind: leave, tag: leave, from: 台所, say: [お風呂はまだ沸かさないで]}
  - {kind: leave, tag: leave, from: 茶の間, say: [さっきお風呂沸かしたよ]}
  - {kind: leave, tag: leave, from: 茶の間, say: [お母さんがお風呂入れてって言ってた]}
  - {kind: leave, tag: leave, from: 茶の間, say: [お風呂入ってくるわ]}
  - {kind: leave, tag: leave, from: 脱衣所, say: [追い焚きせんでええよ]}
  - {kind: leave, tag: leave, from: 台所, say: [お風呂を80度にして]}
  - {kind: leave, tag: leave, from: 茶の間, say: [ええお湯やったわ]}
  - {kind: leave, tag: leave, from: 茶の間, say: [風量は変えなくていい]}
  - {kind: leave, tag: leave, from: 茶の間, say: [昨日はエコモードにしてたんだけどね]}
  - {kind: leave, tag: leave, from: 寝室, say: [クーラーをエコモードにして], setup: {climate.bed: {state: cool}}}
  - {kind: leave, tag: leave, from: 勉強部屋, say: [エアコンのスイング止めて], setup: {climate.study: {state: cool}}}
  - {kind: leave, tag: leave, from: 茶の間, say: [空気清浄機の首振りして]}
  - {kind: leave, tag: leave, from: 座敷, say: [扇風機の首振りが壊れてるみたい]}
  - {kind: leave, tag: leave, from: 台所, say: [電気を電球色にして], setup: {light.kitchen: {state: "on"}}}
  - {kind: leave, tag: leave, from: 寝室, say: [常夜灯だと眠れないんだよね]}
  - {kind: leave, tag: leave, from: 寝室, say: [カーテンの羽根を水平にして]}
  - {kind: leave, tag: leave, from: 茶の間, say: [チャンネル変えないでよ], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: 茶の間, say: [NHKで台風のニュースやってたよ], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: 茶の間, say: [けんたはユーチューブばっかり見てる], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: 茶の間, say: [テレビをHDMI4にして], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: 茶の間, say: [だれが8チャンにしたの], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: 台所, say: [この曲好きだわ], setup: {media_player.radio: {state: playing}}}
  - {kind: leave, tag: leave, from: 台所, say: [昔は美空ひばりをよう聞いたもんじゃ]}
  - {kind: leave, tag: leave, from: 台所, say: [曲飛ばさんといて], setup: {media_player.radio: {state: playing}}}
  - {kind: leave, tag: leave, from: 台所, say: [お母さんに電話かけて]}
  - {kind: leave, tag: leave, from: 台所, say: [お父さんにはもうメッセージ送ったよ]}
  - {kind: leave, tag: leave, from: 台所, say: [みんなには言わないでね]}
  - {kind: leave, tag: leave, from: 台所, say: [お父さんに遅くなるって送って, やっぱりやめて]}
  - {kind: leave, tag: leave, from: 茶の間, say: [田中さんに明日行きますってメッセージ送って, うん]}
  - {kind: leave, tag: leave, from: 茶の間, say: [座敷はさっき掃除した]}
  - {kind: leave, tag: leave, from: 茶の間, say: [寝室を掃除機で掃除して]}
  - {kind: leave, tag: leave, from: 茶の間, say: [風呂当番をおじいちゃんにして]}
  - {kind: leave, tag: leave, from: 玄関, say: [ホームセキュリティを解除して], setup: {alarm_control_panel.guard: {state: armed_away}}}
