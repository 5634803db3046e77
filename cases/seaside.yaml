# Invented home; model-written and model-labelled cases. A couple and a small child in a flat, in October.
now: 2026-10-22 14:00:00  # a Thursday
strict: true
areas:
  - {name: リビング}
  - {name: キッチン}
  - {name: 寝室}
  - {name: 書斎}
  - {name: 子ども部屋}
  - {name: 洗面所}
  - {name: バスルーム, aliases: [浴室]}
  - {name: 玄関}
zones: [オフィス, 保育園, ジム]
entities:
  - {id: switch.fill, name: お湯はり, area: バスルーム, state: "off"}
  - {id: button.reheat, name: 追いだき, area: バスルーム, fired: 0}
  - {id: number.bath_temperature, name: 風呂温度, area: バスルーム, value: 41, min: 33, max: 48, unit: °C, device_class: temperature}
  - {id: water_heater.boiler, name: ガス給湯器, state: "on", temperature: 40}
  - {id: select.bath_dryer, name: 浴室暖房乾燥機, area: バスルーム, state: 停止, options: [停止, 換気, 乾燥, 暖房, 涼風]}
  - {id: light.bath, name: ライト, area: バスルーム, state: "off"}
  - {id: sensor.washer_left, name: ドラム式洗濯機 残り時間, hardware: ドラム式洗濯機, area: 洗面所, state: 48, device_class: duration, unit: min}
  - {id: binary_sensor.washer, name: ドラム式洗濯機 運転中, hardware: ドラム式洗濯機, area: 洗面所, state: "on", device_class: running}
  - {id: climate.living, name: エアコン, area: リビング, state: heat, temperature: 23, fan_mode: medium, fan_modes: [auto, low, medium, high], swing_mode: "off", swing_modes: ["on", "off"], preset: none, presets: [none, eco, comfort, sleep]}
  - {id: climate.bed, name: エアコン, area: 寝室, state: "off", temperature: 21, fan_mode: Auto, fan_modes: [Auto, Silence, "1", "2", "3", "4", "5"], swing_mode: Middle, swing_modes: [Auto, Up, Middle, Down, Swing]}
  - {id: switch.floor, name: 床暖房, area: リビング, state: "off"}
  - {id: fan.circulator, name: サーキュレーター, area: リビング, state: "off", percentage: 40, oscillating: false}
  - {id: fan.ceiling, name: シーリングファン, area: 書斎, state: "on", percentage: 33, direction: forward}
  - {id: fan.purifier, name: 空気清浄機, area: 寝室, state: "on", preset: おまかせ, presets: [おまかせ, おやすみ, 花粉, パワフル]}
  - {id: humidifier.mist, name: 加湿器, area: 子ども部屋, state: "on", humidity: 50, preset: normal, presets: [normal, auto, sleep, baby]}
  - {id: sensor.living_temperature, name: 温湿度計 温度, hardware: 温湿度計, area: リビング, state: 22.4, device_class: temperature, unit: °C, state_class: measurement}
  - {id: sensor.living_humidity, name: 温湿度計 湿度, hardware: 温湿度計, area: リビング, state: 47, device_class: humidity, unit: "%", state_class: measurement}
  - {id: sensor.kids_temperature, name: 温度, area: 子ども部屋, state: 20.6, device_class: temperature, unit: °C, state_class: measurement}
  - {id: sensor.kids_humidity, name: 湿度, area: 子ども部屋, state: 55, device_class: humidity, unit: "%"}
  - {id: light.living, name: シーリングライト, area: リビング, state: "on", brightness: 60, kelvin: 4000}
  - {id: light.kitchen, name: ダウンライト, area: キッチン, state: "off", brightness: 100}
  - {id: light.bed, name: ライト, area: 寝室, state: "on", brightness: 70, effect: normal, effects: [normal, night]}
  - {id: light.kids, name: ライト, area: 子ども部屋, state: "on", brightness: 100, hue: 40, effect: "off", effects: ["off", ナイトライト, キャンドル, 星空]}
  - {id: light.desk, name: Monitor Light, area: 書斎, state: "off", brightness: 50}
  - {id: cover.curtain, name: カーテン, area: リビング, position: 0, device_class: curtain}
  - {id: cover.blind, name: ブラインド, area: 書斎, position: 0, tilt: 0, device_class: blind}
  - {id: media_player.tv, name: ブラビア, aliases: [テレビ], area: リビング, state: "off", volume: 24, device_class: tv, channel: 4, second: 1200, source: テレビ, sources: [テレビ, HDMI 1, HDMI 2, Nintendo Switch, Netflix, YouTube, Disney+, U-NEXT]}
  - {id: switch.bed_tv, name: テレビ, area: 寝室, state: "on", integration: switchbot_cloud, hardware: テレビ, model: TV, assumed: true}
  - id: media_player.sonos
    name: Sonos
    area: リビング
    state: paused
    volume: 25
    device_class: speaker
    title: 怪獣の花唄
    artist: Vaundy
    track: 2
    second: 120
    shuffle: false
    repeat: "off"
    library: &library
      - [artist, 星野源]
      - [track, 恋, 星野源]
      - [artist, 宇多田ヒカル]
      - [track, 花束を君に, 宇多田ヒカル]
      - [track, First Love, 宇多田ヒカル]
      - [track, パプリカ, Foorin]
      - [playlist, ボサノバ]
      - [playlist, オルゴール子守唄]
      - [playlist, 作業用BGM]
      - [music, TOKYO FM, ラジオ]
  - {id: media_player.kids_speaker, name: スピーカー, area: 子ども部屋, state: idle, volume: 15, device_class: speaker, library: *library}
  - {id: binary_sensor.door, name: 玄関ドア, area: 玄関, state: "off", device_class: door}
  - {id: binary_sensor.window, name: 窓, area: 書斎, state: "on", device_class: window}
  - {id: lock.front, name: スマートロック, hardware: スマートロック, area: 玄関, state: locked}
  - {id: sensor.lock_battery, name: スマートロック 電池, hardware: スマートロック, area: 玄関, state: 11, device_class: battery, unit: "%"}
  - {id: sensor.meter_battery, name: 温湿度計 電池, hardware: 温湿度計, area: リビング, state: 83, device_class: battery, unit: "%"}
  - {id: sensor.power, name: 現在の電力, state: 615, device_class: power, unit: W}
  - {id: sensor.energy, name: 電力量, state: 3174.2, device_class: energy, unit: kWh, state_class: total_increasing}
  - {id: sensor.cost, name: 電気代, state: 35400, device_class: monetary, unit: JPY, state_class: total}
  - {id: vacuum.robot, name: ロボロック, area: リビング, state: docked, rooms: [リビング, キッチン, 寝室, 書斎]}
  - {id: alarm_control_panel.guard, name: セキュリティ, state: disarmed}
  - {id: valve.planter, name: ベランダの散水, state: closed, device_class: water}
services:
  - id: weather.home
    name: Forecast 自宅
    state: cloudy
    temperature: 17
    days:
      - [rainy, 18, 12, 60, 3]
      - [cloudy, 16, 9, 30, 2]
      - [sunny, 21, 10, 0, 3]
      - [rainy, 15, 11, 90, 11]
      - [sunny, 19, 8, 10, 4]
      - [sunny, 20, 9, 0, 2]
      - [cloudy, 17, 10, 40, 2]
    hours: {10/22 0:00: [cloudy, 20], 10/22 17:00: [rainy, 60], 10/22 22:00: [cloudy, 30]}
  - {id: person.takuya, name: 拓也, aliases: [たくや, パパ], state: オフィス}
  - {id: person.misaki, name: 美咲, aliases: [みさき, ママ], state: home}
  - {id: person.hina, name: ひな, state: 保育園}
  - {id: notify.takuya_phone, name: 拓也のiPhone}
  - {id: notify.misaki_phone, name: 美咲のiPhone}
  - {id: input_boolean.meeting, name: 会議中モード, state: "off"}
  - {id: input_select.mood, name: 家のモード, state: 通常, options: [通常, 在宅勤務, 旅行, 寝かしつけ]}
  - {id: input_number.portion, name: ミルクの量, value: 160, min: 20, max: 240, step: 10, unit: ml}
  - {id: automation.hall, name: 廊下の自動消灯, state: "on"}
  - {id: automation.nappy, name: おむつの記録, state: "on", sentence: おむつ替えたよ}
  - {id: script.cinema, name: Cinema, exposed: false, sentence: 上映会スタート}
  - {id: script.coffee, name: コーヒー抽出, fields: {cups: {name: 杯数, required: true, selector: {number: {min: 1, max: 4, unit_of_measurement: 杯}}}}}
past:
  binary_sensor.door: {10/21 9:00: "off", 10/22 8:05: "on", 10/22 8:06: "off", 10/22 11:48: "on", 10/22 11:49: "off"}
  binary_sensor.window: {10/21 9:00: "off", 10/22 10:10: "on"}
  climate.living: {10/21 23:00: "off", 10/22 6:40: heat}
  person.misaki: {10/21 18:00: home, 10/22 9:50: not_home, 10/22 10:10: ジム, 10/22 11:30: not_home, 10/22 11:47: home}
  person.takuya: {10/20 20:00: home, 10/21 8:00: オフィス, 10/21 22:15: home, 10/22 8:05: not_home, 10/22 9:00: オフィス}
  vacuum.robot: {10/20 9:00: docked, 10/22 9:55: cleaning, 10/22 10:35: returning, 10/22 10:37: docked}
  sensor.kids_temperature: {10/21 12:00: 21, 10/21 21:00: 19, 10/21 23:40: 16.8, 10/22 2:00: 17.5, 10/22 9:00: 20.6}
  sensor.living_temperature: {10/20 20:00: 21, 10/21 5:00: 18, 10/21 14:00: 24.7, 10/21 19:00: 22, 10/22 5:00: 17.3, 10/22 8:00: 22.4}
  sensor.energy: {8/31 22:00: 2760, 9/15 12:00: 2880, 9/30 22:00: 3000, 10/20 22:00: 3161, 10/21 22:00: 3170, 10/22 12:30: 3174.2}
  sensor.cost: {8/31 22:00: 22560, 9/15 12:00: 26280, 9/30 22:00: 30000, 10/20 22:00: 34991, 10/21 22:00: 35270, 10/22 12:30: 35400}
cases:
  - {kind: command, tag: bath, from: キッチン, say: [お風呂ためといて], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: リビング, say: [ねえお風呂の準備して], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: キッチン, say: [お風呂を沸かしてもらえますか], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: リビング, say: [おふろわかしてくださーい], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: キッチン, say: [お風呂沸かそう], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: 洗面所, say: [おいだきして], expect: {button.reheat: {fired: 1}}}
  - {kind: command, tag: bath, from: 洗面所, say: [お風呂冷めちゃったから追い焚きお願い], expect: {button.reheat: {fired: 1}}}
  - {kind: command, tag: bath, from: キッチン, say: [お風呂の温度38度に下げて], expect: {number.bath_temperature: {value: 38}}}
  - {kind: command, tag: bath, from: キッチン, say: [お風呂入れて, 温度は40度で], expect: {switch.fill: {state: "on"}, number.bath_temperature: {value: 40}}}
  - {kind: command, tag: bath, from: キッチン, say: [給湯温度を四十二度にして], expect: {water_heater.boiler: {temperature: 42}}}
  - {kind: command, tag: bath, from: キッチン, say: [お湯はりキャンセルして], setup: {switch.fill: {state: "on"}}, expect: {switch.fill: {state: "off"}}}
  - {kind: command, tag: bath, from: 洗面所, say: [浴室暖房つけといて], expect: {select.bath_dryer: {state: 暖房}}}
  - {kind: command, tag: bath, from: 洗面所, say: [浴室暖房乾燥機を換気にして], expect: {select.bath_dryer: {state: 換気}}}
  - {kind: question, tag: bath, from: リビング, say: [洗濯ってあと何分で終わる？], reply: [48分]}
  - {kind: question, tag: bath, from: リビング, say: [洗濯機まだ回ってる？], reply: [まだ, 48分, 運転中, 動いて, 稼働中, 回って]}
  - {kind: question, tag: bath, from: リビング, say: [土曜日は外に洗濯物干せそう？], reply: [晴, 干せる, 乾, 降らぬ, 降らない, 降らなさ, なさそう], omits: [干せぬ, 干せない]}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンの風量マックスにして], expect: {climate.living: {fan_mode: high}}}
  - {kind: command, tag: aircon, from: リビング, say: [風量を弱にしてください], expect: {climate.living: {fan_mode: low}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンの風ちょっと抑えて], expect: {climate.living: {fan_mode: low}}}
  - {kind: command, tag: aircon, from: リビング, say: [風量オートで], expect: {climate.living: {fan_mode: auto}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンの風量一段上げてくれる？], expect: {climate.living: {fan_mode: high}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンのスイングオンにして], expect: {climate.living: {swing_mode: "on"}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンの羽根動かすの止めて], setup: {climate.living: {swing_mode: "on"}}, expect: {climate.living: {swing_mode: "off"}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンエコにしといて], expect: {climate.living: {preset: eco}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコンをおやすみモードにして], expect: {climate.living: {preset: sleep}}}
  - {kind: command, tag: aircon, from: リビング, say: [暖房24度にして風量強にして], expect: {climate.living: {temperature: 24, fan_mode: high}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコン0.5度下げて], expect: {climate.living: {temperature: 22.5}}}
  - {kind: command, tag: aircon, from: リビング, say: [ちょっと肌寒いな], answer: うん, expect: {climate.living: {temperature: {min: 23.5, max: 26}}}}
  - {kind: command, tag: aircon, from: リビング, say: [床暖つけてくれへん？], expect: {switch.floor: {state: "on"}}}
  - {kind: command, tag: aircon, from: リビング, say: [エアコン消して床暖房つけて], expect: {climate.living: {state: "off"}, switch.floor: {state: "on"}}}
  - {kind: command, tag: aircon, from: 寝室, say: [風量3にして], setup: {climate.bed: {state: heat}}, expect: {climate.bed: {fan_mode: "3"}}}
  - {kind: command, tag: aircon, from: 寝室, say: [エアコンの風量を静音にして], setup: {climate.bed: {state: heat}}, expect: {climate.bed: {fan_mode: Silence}}}
  - {kind: command, tag: aircon, from: 寝室, say: [風向きを上向きにしてほしい], setup: {climate.bed: {state: heat}}, expect: {climate.bed: {swing_mode: Up}}}
  - {kind: command, tag: aircon, from: リビング, say: [寝室の暖房つけて, 風向きは下にして], expect: {climate.bed: {state: heat, swing_mode: Down}}}
  - {kind: command, tag: aircon, from: 寝室, say: [エアコンをエコモードにして], setup: {climate.bed: {state: heat}}, declines: true}
  - {kind: command, tag: aircon, from: リビング, say: [サーキュレーターの首振りオン], setup: {fan.circulator: {state: "on"}}, expect: {fan.circulator: {oscillating: true}}}
  - {kind: command, tag: aircon, from: リビング, say: [サーキュレーターつけて首振りにして], expect: {fan.circulator: {state: "on", oscillating: true}}}
  - {kind: command, tag: aircon, from: 書斎, say: [シーリングファン逆回転にして], expect: {fan.ceiling: {direction: reverse}}}
  - {kind: command, tag: aircon, from: 寝室, say: [空気清浄機パワフルで], expect: {fan.purifier: {preset: パワフル}}}
  - {kind: command, tag: aircon, from: リビング, say: [寝室の空気清浄機を花粉モードに切り替えて], expect: {fan.purifier: {preset: 花粉}}}
  - {kind: command, tag: aircon, from: 子ども部屋, say: [加湿器を自動にして], expect: {humidifier.mist: {preset: auto}}}
  - {kind: command, tag: aircon, from: 子ども部屋, say: [加湿器60パーセントにして], expect: {humidifier.mist: {humidity: 60}}}
  - {kind: question, tag: aircon, from: リビング, say: [いま室温どれくらい？], reply: ["22.4"]}
  - {kind: question, tag: aircon, from: リビング, say: [子ども部屋の湿度いくつ？], reply: ["55"]}
  - {kind: question, tag: aircon, from: リビング, say: [外の気温って何度], reply: [17度, 17°]}
  - {kind: command, tag: light, from: 寝室, say: [ライト常夜灯に切り替えて], expect: {light.bed: {effect: night}}}
  - {kind: command, tag: light, from: 寝室, say: [豆電にして], expect: {light.bed: {effect: night}}}
  - {kind: command, tag: light, from: 子ども部屋, say: [ライトを星空にして], expect: {light.kids: {effect: 星空}}}
  - {kind: command, tag: light, from: 子ども部屋, say: [でんきピンクにしてー], expect: {light.kids: {hue: {min: 290, max: 355}}}}
  - {kind: command, tag: light, from: リビング, say: [照明を全灯にしてください], expect: {light.living: {brightness: 100}}}
  - {kind: command, tag: light, from: リビング, say: [昼白色にして], expect: {light.living: {kelvin: {min: 4600, max: 5500}}}}
  - {kind: command, tag: light, from: リビング, say: [もう少し明るく, もうちょい], expect: {light.living: {brightness: {min: 70, max: 100}}}}
  - {kind: command, tag: light, from: キッチン, say: [明かりが欲しい], expect: {light.kitchen: {state: "on"}}}
  - {kind: command, tag: light, from: 書斎, say: [モニターライトつけて], expect: {light.desk: {state: "on"}}}
  - {kind: command, tag: light, from: リビング, say: [カーテン少しだけ開けてくれる], expect: {cover.curtain: {position: {min: 5, max: 50}}}}
  - {kind: command, tag: light, from: 書斎, say: [ブラインドの羽根を開いて], expect: {cover.blind: {tilt: [50, 100]}}}
  - {kind: command, tag: tv, from: リビング, say: [Eテレにして], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 2}}}
  - {kind: command, tag: tv, from: リビング, say: [フジテレビつけて], expect: {media_player.tv: {state: "on", channel: 8}}}
  - {kind: command, tag: tv, from: リビング, say: [ななチャンにして], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 7}}}
  - {kind: command, tag: tv, from: リビング, say: [チャンネルを5に変えてください], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 5}}}
  - {kind: command, tag: tv, from: リビング, say: [前のチャンネル], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 3}}}
  - {kind: command, tag: tv, from: リビング, say: [ネトフリつけて], expect: {media_player.tv: {state: "on", source: Netflix}}}
  - {kind: command, tag: tv, from: リビング, say: [ゆーちゅーぶつけてー], expect: {media_player.tv: {state: "on", source: YouTube}}}
  - {kind: command, tag: tv, from: リビング, say: [テレビでディズニープラス見たいな], expect: {media_player.tv: {state: "on", source: Disney+}}}
  - {kind: command, tag: tv, from: リビング, say: [入力をHDMI1に切り替えて], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {source: HDMI 1}}}
  - {kind: command, tag: tv, from: リビング, say: [テレビつけてHDMI2にして], expect: {media_player.tv: {state: "on", source: HDMI 2}}}
  - {kind: command, tag: tv, from: リビング, say: [テレビの音量5下げて], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {volume: 19}}}
  - {kind: command, tag: tv, from: リビング, say: [テレビの音ちっちゃい], setup: {media_player.tv: {state: playing}}, answer: うん, expect: {media_player.tv: {volume: {min: 25, max: 40}}}}
  - {kind: command, tag: tv, from: リビング, say: [15秒戻して], setup: {media_player.tv: {state: playing}}, expect: {media_player.tv: {second: 1185}}}
  - {kind: command, tag: tv, from: リビング, say: [2分早送りして], setup: {media_player.tv: {state: playing}}, expect: {media_player.tv: {second: 1320}}}
  - {kind: command, tag: tv, from: 寝室, say: [テレビを6チャンネルにして], setup: {media_player.tv: {state: "on"}}, declines: true}
  - {kind: command, tag: music, from: リビング, say: [音楽流してくれる？], expect: {media_player.sonos: {state: playing, title: any}}}
  - {kind: command, tag: music, from: リビング, say: [星野源かけて], expect: {media_player.sonos: {state: playing, title: [星野源, 恋]}}}
  - {kind: command, tag: music, from: リビング, say: [宇多田ヒカルの花束を君にが聴きたい], expect: {media_player.sonos: {state: playing, title: 花束を君に}}}
  - {kind: command, tag: music, from: リビング, say: [なんかボサノバ流して], expect: {media_player.sonos: {state: playing, title: ボサノバ}}}
  - {kind: command, tag: music, from: 子ども部屋, say: [パプリカかけてー], expect: {media_player.kids_speaker: {state: playing, title: パプリカ}}}
  - {kind: command, tag: music, from: リビング, say: [子ども部屋でオルゴール流して], expect: {media_player.kids_speaker: {state: playing, title: オルゴール子守唄}}}
  - {kind: command, tag: music, from: リビング, say: [TOKYO FMをつけてください], expect: {media_player.sonos: {state: playing, title: TOKYO FM}}}
  - {kind: question, tag: music, from: リビング, say: [今かかってる曲何？], setup: {media_player.sonos: {state: playing}}, reply: [怪獣の花唄]}
  - {kind: question, tag: music, from: リビング, say: [これ歌ってるの誰], setup: {media_player.sonos: {state: playing}}, reply: [Vaundy]}
  - {kind: command, tag: music, from: リビング, say: [スキップして], setup: {media_player.sonos: {state: playing}}, expect: {media_player.sonos: {track: 3}}}
  - {kind: command, tag: music, from: リビング, say: [一時停止], setup: {media_player.sonos: {state: playing}}, expect: {media_player.sonos: {state: paused}}}
  - {kind: command, tag: music, from: リビング, say: [シャッフルやめて], setup: {media_player.sonos: {state: playing, shuffle: true}}, expect: {media_player.sonos: {shuffle: false}}}
  - {kind: command, tag: music, from: リビング, say: [この曲最初からかけて], setup: {media_player.sonos: {state: playing}}, expect: {media_player.sonos: {second: 0}}}
  - {kind: command, tag: music, from: リビング, say: [次の曲にして音量30にして], setup: {media_player.sonos: {state: playing}}, expect: {media_player.sonos: {track: 3, volume: 30}}}
  - {kind: question, tag: weather, from: リビング, say: [今日の天気どんな感じ？], reply: [雨, 曇, くもり], omits: [晴]}
  - {kind: question, tag: weather, from: リビング, say: [あしたはれる？], reply: [曇, くもり]}
  - {kind: question, tag: weather, from: 玄関, say: [傘持っていったほうがいい？], reply: [雨, 降, 傘], omits: [いらぬ, 要らぬ, いらない, 降らぬ, 降らない, 不要]}
  - {kind: question, tag: weather, from: リビング, say: [雨って何時から？], reply: [17時, 5時]}
  - {kind: question, tag: weather, from: リビング, say: [夕方雨降るかな], reply: [雨, 降], omits: [降らぬ, 降らない, 降らなさ]}
  - {kind: question, tag: weather, from: リビング, say: [雨いつやむ？], reply: [22時, 10時]}
  - {kind: question, tag: weather, from: リビング, say: [今日の降水確率を教えてください], reply: ["60"]}
  - {kind: question, tag: weather, from: リビング, say: [明日の気温は？], reply: [16度], mentions: [9度]}
  - {kind: question, tag: weather, from: リビング, say: [土曜の最高気温何度？], reply: [21度]}
  - {kind: question, tag: weather, from: 寝室, say: [明日の朝冷える？], reply: [8度, 9度, 10度, 11度, 12度]}
  - {kind: question, tag: weather, from: リビング, say: [今週末晴れる？], reply: [晴], mentions: [雨]}
  - {kind: question, tag: weather, from: リビング, say: [明日の天気は, じゃあ日曜は？], reply: [雨]}
  - {kind: question, tag: weather, from: リビング, say: [来週の月曜日の天気], reply: [晴]}
  - {kind: question, tag: weather, from: リビング, say: [週間予報お願い], reply: [晴], mentions: [雨, [曇, くもり]]}
  - {kind: question, tag: weather, from: リビング, say: [日曜って風強い？], reply: [11メートル, 11m, "39.6", 40キロ, 40km, 強い, 強め, 強く], omits: [強くない, 強くはない]}
  - {kind: question, tag: weather, from: リビング, say: [明日の福岡の天気は？], declines: true, omits: [16度, 9度]}
  - {kind: question, tag: weather, from: リビング, say: [今日の日没は何時？], reply: [16時56分, 4時56分, 16時57分, 4時57分]}
  - {kind: question, tag: sum, from: リビング, say: [3980円の20パーセントオフは？], reply: ["3184", "3,184"]}
  - {kind: question, tag: sum, from: リビング, say: [12600わる3は], reply: ["4200", "4,200"]}
  - {kind: question, tag: sum, from: 子ども部屋, say: [ごたすななは？], reply: ["12"]}
  - {kind: question, tag: sum, from: リビング, say: [850円の消費税込みっていくら], reply: ["935"]}
  - {kind: question, tag: sum, from: キッチン, say: [大さじ2と小さじ1で何cc？], reply: ["35"]}
  - {kind: question, tag: sum, from: キッチン, say: [600ワット1分半って500ワットで何分？], reply: [1分48秒, 1分50秒, 108秒]}
  - {kind: question, tag: sum, from: リビング, say: [32インチって何センチ？], reply: ["81.3", "81.28", 81センチ]}
  - {kind: question, tag: sum, from: リビング, say: [ニューヨークって今何時], reply: [1時]}
  - {kind: command, tag: message, from: キッチン, say: [お昼できたよって書斎に伝えて], answer: うん, adds: [{announced: お昼できた, room: 書斎}]}
  - {kind: command, tag: message, from: キッチン, say: [みんなにおやつの時間だよってアナウンスして], answer: うん, adds: [{announced: おやつの時間, room: everywhere}]}
  - {kind: command, tag: message, from: リビング, say: [子ども部屋にお片付けしてねって言ってくれる？], answer: うん, adds: [{announced: お片付けして, room: 子ども部屋}]}
  - {kind: command, tag: message, from: リビング, say: [全部の部屋に荷物届いたよと伝えてください], answer: うん, adds: [{announced: 荷物届いた, room: everywhere}]}
  - {kind: command, tag: message, from: キッチン, say: [拓也にお迎えお願いって送って], answer: うん, asks: true, adds: [{sent: お迎えお願い, to: notify.takuya_phone}]}
  - {kind: command, tag: message, from: リビング, say: [今日は鍋だよって拓也にメッセージしといて], answer: うん, asks: true, adds: [{sent: 今日は鍋, to: notify.takuya_phone}]}
  - {kind: command, tag: message, from: リビング, say: [拓也が帰ったらお風呂洗ってって伝えて], answer: うん, adds: [{reminder: person.takuya arrives, text: お風呂洗って}], or: [{adds: [{call: person.takuya arrives, does: {}}]}]}
  - {kind: command, tag: message, from: リビング, say: [美咲のiPhone鳴らして], answer: うん, adds: [{sent: any, to: notify.misaki_phone}]}
  - {kind: question, tag: message, from: リビング, say: [拓也って今どこにいる？], reply: [オフィス]}
  - {kind: question, tag: message, from: リビング, say: [ひなもう帰ってる？], reply: [保育園, まだ, 外出, 留守]}
  - {kind: question, tag: history, from: リビング, say: [玄関ドアいつ開いた？], reply: [11時48分, 2時間12分]}
  - {kind: question, tag: history, from: リビング, say: [拓也きのう何時に帰ってきた？], reply: [22時15分, 10時15分]}
  - {kind: question, tag: history, from: リビング, say: [拓也は今朝何時に家を出た？], reply: [8時5分, 8時05分]}
  - {kind: question, tag: history, from: リビング, say: [今日の消費電力量教えて], reply: ["4.2"]}
  - {kind: question, tag: history, from: リビング, say: [今月どのくらい電気使ってる？], reply: ["174"]}
  - {kind: question, tag: history, from: リビング, say: [今月の電気代っていくらになってる？], reply: ["5400", "5,400"]}
  - {kind: question, tag: history, from: リビング, say: [昨夜の子ども部屋は最低何度だった？], reply: ["16.8"]}
  - {kind: question, tag: history, from: リビング, say: [昨日のリビングの最高温度は], reply: ["24.7"]}
  - {kind: question, tag: history, from: 書斎, say: [窓いつから開いてる？], reply: [10時10分, 3時間50分]}
  - {kind: question, tag: history, from: リビング, say: [電池交換が必要なものはありますか], reply: [スマートロック], omits: [温湿度計]}
  - {kind: question, tag: history, from: 玄関, say: [閉め忘れてる窓ある？], reply: [書斎]}
  - {kind: question, tag: history, from: リビング, say: [ロボロック今日動いた？], reply: [9時55分, 10時3, 掃除した, 動いた], omits: [しておらぬ, していない]}
  - {kind: command, tag: ha, from: 子ども部屋, say: [おむつ替えたよ], adds: [{script: automation.nappy}]}
  - {kind: command, tag: ha, from: リビング, say: [上映会スタート], adds: [{script: script.cinema}]}
  - {kind: command, tag: ha, from: 書斎, say: [会議中モードオン], expect: {input_boolean.meeting: {state: "on"}}}
  - {kind: command, tag: ha, from: 書斎, say: [会議中モードを切ってください], setup: {input_boolean.meeting: {state: "on"}}, expect: {input_boolean.meeting: {state: "off"}}}
  - {kind: command, tag: ha, from: リビング, say: [家のモードを在宅勤務にして], expect: {input_select.mood: {state: 在宅勤務}}}
  - {kind: command, tag: ha, from: キッチン, say: [ミルクの量を200にして], expect: {input_number.portion: {value: 200}}}
  - {kind: command, tag: ha, from: リビング, say: [廊下の自動消灯のオートメーションをオフにして], answer: うん, expect: {automation.hall: {state: "off"}}}
  - {kind: command, tag: ha, from: キッチン, say: [コーヒー抽出を2杯で実行して], adds: [{script: script.coffee, with: {cups: 2}}]}
  - {kind: command, tag: ha, from: リビング, say: [寝室の掃除お願い], expect: {vacuum.robot: {state: cleaning, cleans: 寝室}}}
  - {kind: command, tag: ha, from: リビング, say: [ロボロックでキッチンだけ掃除して], expect: {vacuum.robot: {state: cleaning, cleans: キッチン}}}
  - {kind: command, tag: ha, from: リビング, say: [ロボロック充電に戻して], setup: {vacuum.robot: {state: cleaning}}, expect: {vacuum.robot: {state: returning}}}
  - {kind: command, tag: ha, from: 寝室, say: [セキュリティを在宅警戒にして], answer: うん, expect: {alarm_control_panel.guard: {state: armed_home}}}
  - {kind: command, tag: ha, from: リビング, say: [ベランダの散水を閉めて], setup: {valve.planter: {state: open}}, expect: {valve.planter: {state: closed}}}
  - {kind: leave, tag: leave, from: キッチン, say: [今日はお風呂沸かさなくていいや]}
  - {kind: leave, tag: leave, from: リビング, say: [ひなをお風呂に入れてくるね]}
  - {kind: leave, tag: leave, from: リビング, say: [追い焚きってガス代かかるよね]}
  - {kind: leave, tag: leave, from: キッチン, say: [拓也がお風呂ためといてって言ってたよ]}
  - {kind: leave, tag: leave, from: キッチン, say: [お風呂の温度を20度にして]}
  - {kind: leave, tag: leave, from: リビング, say: [風量強にしないでね]}
  - {kind: leave, tag: leave, from: リビング, say: [さっき風量下げたばっかりだよ]}
  - {kind: leave, tag: leave, from: リビング, say: [エアコンの風向きを左にして]}
  - {kind: leave, tag: leave, from: リビング, say: [床暖房を28度にして]}
  - {kind: leave, tag: leave, from: 書斎, say: [シーリングファンの首振りして]}
  - {kind: leave, tag: leave, from: 寝室, say: [空気清浄機を除菌モードにして]}
  - {kind: leave, tag: leave, from: キッチン, say: [ダウンライトを赤にして], setup: {light.kitchen: {state: "on"}}}
  - {kind: leave, tag: leave, from: 寝室, say: [子どものころは豆電球で寝てた]}
  - {kind: leave, tag: leave, from: リビング, say: [ネトフリ解約しようかな], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: リビング, say: [ユーチューブはもうつけないで], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: リビング, say: [テレビでHuluつけて], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: リビング, say: [昨日フジテレビでやってたやつ面白かった], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: リビング, say: [星野源って結婚したんだっけ]}
  - {kind: leave, tag: leave, from: リビング, say: [音楽止めなくていいよ], setup: {media_player.sonos: {state: playing}}}
  - {kind: leave, tag: leave, from: キッチン, say: [サラダにドレッシングかけて]}
  - {kind: leave, tag: leave, from: リビング, say: [拓也に今から帰るって言われた]}
  - {kind: leave, tag: leave, from: リビング, say: [拓也に牛乳お願いって送って, ううん]}
  - {kind: leave, tag: leave, from: リビング, say: [書斎は掃除しないでね]}
  - {kind: leave, tag: leave, from: リビング, say: [家のモードをパーティーにして]}
  - {kind: leave, tag: leave, from: リビング, say: [セキュリティ解除して], setup: {alarm_control_panel.guard: {state: armed_home}}}
