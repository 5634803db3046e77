# Invented home; model-written and model-labelled cases. An old couple and their daughter's family, in February.
now: 2026-02-09 13:00:00  # a Monday
strict: true
areas:
  - {name: 居間, aliases: [リビング], floor: 1階}
  - {name: ダイニング, floor: 1階}
  - {name: 和室, floor: 1階}
  - {name: 洗面所, floor: 1階}
  - {name: お風呂, floor: 1階}
  - {name: 玄関, floor: 1階}
  - {name: 寝室, floor: 2階}
  - {name: 子供部屋, floor: 2階}
zones: [病院, 中学校, パート先]
entities:
  - {id: switch.fill, name: 給湯器 ふろ自動, hardware: 給湯器, state: "off"}
  - {id: switch.reheat, name: 給湯器 追焚, hardware: 給湯器, state: "off"}
  - {id: number.bath_temperature, name: 給湯器 ふろ設定温度, hardware: 給湯器, value: 42, min: 35, max: 48, unit: °C}
  - {id: water_heater.boiler, name: 給湯器, hardware: 給湯器, state: "on", temperature: 40}
  - {id: binary_sensor.bath_ready, name: お風呂の沸き上がり, area: お風呂, state: "off"}
  - {id: switch.bath_dryer, name: 浴室乾燥, area: お風呂, state: "off"}
  - {id: light.bath, name: 照明, area: お風呂, state: "off"}
  - {id: sensor.washer_left, name: 洗濯 残り時間, area: 洗面所, state: 12, device_class: duration, unit: min}
  - {id: climate.living, name: エアコン, area: 居間, state: heat, temperature: 22, fan_mode: 弱風, fan_modes: [自動, 微風, 弱風, 強風], swing_mode: 水平, swing_modes: [自動, スイング, 水平, 下向き], preset: 標準, presets: [標準, 節電, ハイパワー]}
  - {id: climate.bed, name: エアコン, area: 寝室, state: "off", temperature: 20, fan_mode: medium, fan_modes: [auto, quiet, low, medium, medium_high, high], swing_mode: "off", swing_modes: ["off", vertical], sideways_mode: "off", sideways_modes: ["off", "on"]}
  - {id: climate.floor, name: 床暖房, area: ダイニング, state: "off", temperature: 26}
  - {id: switch.kotatsu, name: こたつ, area: 和室, state: "off"}
  - {id: switch.carpet, name: ホットカーペット, area: 子供部屋, state: "on"}
  - {id: fan.heater, name: 温風機, area: 洗面所, state: "on", oscillating: false, preset: low, presets: [low, high, eco]}
  - {id: fan.purifier, name: 加湿空気清浄機, aliases: [空気清浄機], area: 居間, state: "on", preset: auto, presets: [auto, sleep, pollen, max]}
  - {id: humidifier.steam, name: 加湿器, area: 寝室, state: "on", preset: 標準, presets: [ひかえめ, 標準, しっかり]}
  - {id: sensor.living_temperature, name: Meter Plus 7C2D Temperature, hardware: Meter Plus 7C2D, integration: switchbot, area: 居間, state: 20.3, device_class: temperature, unit: °C, state_class: measurement}
  - {id: sensor.living_humidity, name: Meter Plus 7C2D Humidity, hardware: Meter Plus 7C2D, integration: switchbot, area: 居間, state: 38, device_class: humidity, unit: "%", state_class: measurement}
  - {id: sensor.washroom_temperature, name: 温度, area: 洗面所, state: 11.5, device_class: temperature, unit: °C, state_class: measurement}
  - {id: sensor.outdoors, name: 外の温度, state: 6, device_class: temperature, unit: °C}
  - {id: light.living, name: 照明, area: 居間, state: "on", brightness: 50, kelvin: 5500}
  - {id: light.dining, name: ペンダントライト, area: ダイニング, state: "off", brightness: 80}
  - {id: light.tatami, name: 照明, area: 和室, state: "on", brightness: 100, effect: 全灯, effects: [全灯, 常夜灯]}
  - {id: light.bed, name: 照明, area: 寝室, state: "on", brightness: 80}
  - {id: light.kids, name: 照明, area: 子供部屋, state: "off", brightness: 100, effect: くつろぎ, effects: [勉強, くつろぎ, シアター]}
  - {id: cover.shutter, name: 雨戸, area: 和室, position: 100, device_class: shutter}
  - {id: cover.blind, name: ブラインド, area: ダイニング, position: 0, tilt: 20, device_class: blind}
  - {id: media_player.tv, name: テレビ, area: 居間, state: "off", volume: 30, device_class: tv, channel: 8, second: 300, source: 地上波, sources: [地上波, BS, ブルーレイ, HDMI 2, YouTube, Prime Video, ABEMA]}
  - {id: remote.old_tv, name: テレビ, area: 和室, state: "on", integration: nature_remo, commands: [power, mute, vol-up, vol-down, ch-up, ch-down, ch-1, ch-2, ch-4, ch-6, ch-8, select-input-src]}
  - id: media_player.stereo
    name: コンポ
    area: ダイニング
    state: paused
    volume: 30
    device_class: speaker
    title: 春よ、来い
    artist: 松任谷由実
    track: 7
    second: 45
    shuffle: false
    repeat: "off"
    library: &library
      - [artist, 石原裕次郎]
      - [artist, サザンオールスターズ]
      - [track, いとしのエリー, サザンオールスターズ]
      - [track, 上を向いて歩こう, 坂本九]
      - [artist, Ado]
      - [track, 新時代, Ado]
      - [playlist, 昭和歌謡]
      - [playlist, 落語名人選]
      - [playlist, ピアノ曲集]
      - [music, NHKラジオ第1]
  - {id: media_player.kids_speaker, name: スピーカー, area: 子供部屋, state: idle, volume: 20, device_class: speaker, library: *library}
  - {id: binary_sensor.door, name: 玄関, area: 玄関, state: "off", device_class: door}
  - {id: binary_sensor.fridge, name: 冷蔵庫のドア, area: ダイニング, state: "off", device_class: door}
  - {id: binary_sensor.window, name: 窓, area: 洗面所, state: "on", device_class: window}
  - {id: sensor.bell_battery, name: インターホンのバッテリー, area: 玄関, state: 57, device_class: battery, unit: "%"}
  - {id: sensor.window_battery, name: 窓センサーのバッテリー, area: 洗面所, state: 4, device_class: battery, unit: "%"}
  - {id: sensor.power, name: 使用電力, state: 1730, device_class: power, unit: W}
  - {id: sensor.energy, name: 使用電力量, state: 12171.6, device_class: energy, unit: kWh, state_class: total_increasing}
  - {id: sensor.cost, name: 電気代, state: 65320, device_class: monetary, unit: JPY, state_class: total}
  - {id: sensor.pollen, name: 花粉飛散量, state: やや多い}
  - {id: vacuum.robot, name: お掃除ロボット, area: 居間, state: docked, rooms: [居間, ダイニング, 和室, 洗面所]}
  - {id: alarm_control_panel.guard, name: 防犯システム, state: disarmed}
  - {id: valve.snow, name: 融雪バルブ, state: closed, device_class: water}
services:
  - id: weather.home
    name: 天気
    state: sunny
    temperature: 6
    days:
      - [sunny, 8, -1, 0, 7]
      - [snowy, 3, -2, 80, 4]
      - [cloudy, 6, 0, 30, 2]
      - [sunny, 10, 1, 10, 3]
      - [rainy, 9, 4, 70, 5]
      - [sunny, 13, 2, 0, 2]
      - [cloudy, 11, 5, 20, 2]
    hours: {2/10 0:00: [cloudy, 30], 2/10 10:00: [snowy, 80], 2/10 18:00: [cloudy, 20]}
  - {id: person.grandpa, name: おじいちゃん, state: 病院}
  - {id: person.grandma, name: おばあちゃん, state: home}
  - {id: person.yumi, name: ゆみ, state: home}
  - {id: person.sota, name: そうた, state: 中学校}
  - {id: notify.grandpa_phone, name: おじいちゃんの携帯}
  - {id: notify.yumi_phone, name: ゆみのスマホ}
  - {id: notify.sota_phone, name: そうたのスマホ}
  - {id: input_boolean.watch, name: 見守りモード, state: "off"}
  - {id: input_select.season, name: 季節設定, state: 冬, options: [春, 夏, 秋, 冬]}
  - {id: input_number.game, name: ゲームの制限時間, value: 60, min: 0, max: 180, step: 5, unit: 分}
  - {id: automation.night_light, name: 夜間の足元灯, state: "on"}
  - {id: automation.pressure, name: 血圧の記録, state: "on", sentence: 血圧測ったよ}
  - {id: script.altar, name: Altar, exposed: false, sentence: お勤めの時間です}
  - {id: script.dog, name: ポチのごはん, fields: {grams: {name: 量, required: true, selector: {number: {min: 10, max: 120, unit_of_measurement: g}}}}}
past:
  binary_sensor.door: {2/8 9:00: "off", 2/9 7:45: "on", 2/9 7:46: "off", 2/9 11:33: "on", 2/9 11:34: "off"}
  binary_sensor.fridge: {2/8 9:00: "off", 2/9 6:20: "on", 2/9 6:21: "off", 2/9 11:52: "on", 2/9 11:53: "off"}
  switch.carpet: {2/8 22:00: "off", 2/9 6:50: "on"}
  person.yumi: {2/8 18:00: home, 2/9 8:20: not_home, 2/9 8:40: パート先, 2/9 11:15: not_home, 2/9 11:32: home}
  person.grandpa: {2/7 9:00: home, 2/9 9:25: not_home, 2/9 9:55: 病院}
  vacuum.robot: {2/5 9:00: docked, 2/8 14:10: cleaning, 2/8 14:50: returning, 2/8 14:52: docked}
  sensor.washroom_temperature: {2/8 12:00: 12, 2/8 21:00: 9, 2/9 4:30: 5.4, 2/9 8:00: 8, 2/9 11:00: 11.5}
  sensor.living_humidity: {2/7 9:00: 45, 2/7 22:00: 42, 2/9 1:00: 40, 2/9 9:00: 38}
  sensor.energy: {1/1 0:00: 11380, 1/15 12:00: 11700, 1/31 22:00: 12000, 2/7 22:00: 12141, 2/8 22:00: 12162, 2/9 11:30: 12171.6}
  sensor.cost: {1/1 0:00: 40780, 1/15 12:00: 50700, 1/31 22:00: 60000, 2/7 22:00: 64371, 2/8 22:00: 65022, 2/9 11:30: 65320}
cases:
  - {kind: command, tag: bath, from: 居間, say: [すまんがお風呂を沸かしておくれ], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: ダイニング, say: [お風呂入れといてくれるか], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: 和室, say: [風呂をたいてくれ], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: ダイニング, say: [湯船にお湯張って], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: ダイニング, say: [ふろ自動つけて], expect: {switch.fill: {state: "on"}}}
  - {kind: command, tag: bath, from: 洗面所, say: [追い炊きしてちょうだい], expect: {switch.reheat: {state: "on"}}}
  - {kind: command, tag: bath, from: 居間, say: [お風呂沸かし直してくれへん], expect: {switch.reheat: {state: "on"}}}
  - {kind: command, tag: bath, from: 洗面所, say: [追い焚きして, やっぱり止めて], expect: {switch.reheat: {state: "off"}}}
  - {kind: command, tag: bath, from: ダイニング, say: [お風呂の温度を四十度にしてくださいな], expect: {number.bath_temperature: {value: 40}}}
  - {kind: command, tag: bath, from: 洗面所, say: [お風呂もう1度ぬるくして], expect: {number.bath_temperature: {value: 41}}}
  - {kind: command, tag: bath, from: ダイニング, say: [給湯器の温度45度に上げて], expect: {water_heater.boiler: {temperature: 45}}}
  - {kind: command, tag: bath, from: 居間, say: [お風呂沸かすのやめて], setup: {switch.fill: {state: "on"}}, expect: {switch.fill: {state: "off"}}}
  - {kind: command, tag: bath, from: 洗面所, say: [浴室乾燥切ってお風呂沸かして], setup: {switch.bath_dryer: {state: "on"}}, expect: {switch.bath_dryer: {state: "off"}, switch.fill: {state: "on"}}}
  - {kind: question, tag: bath, from: 居間, say: [お風呂はもう沸きましたか], setup: {switch.fill: {state: "on"}}, reply: [まだ, 沸かして, 沸いていない, 沸いておらぬ, 湯はり中, オフ]}
  - {kind: question, tag: bath, from: 居間, say: [洗濯はあと何分かかるかね], reply: [12分]}
  - {kind: question, tag: bath, from: 居間, say: [今日布団干しても大丈夫？], reply: [晴, 干せる, 乾, 降らぬ, 降らない, 降らなさ, なさそう], omits: [干せぬ, 干せない]}
  - {kind: command, tag: aircon, from: 居間, say: [エアコンを強風にしてください], expect: {climate.living: {fan_mode: 強風}}}
  - {kind: command, tag: aircon, from: 居間, say: [エアコン微風にしといて], expect: {climate.living: {fan_mode: 微風}}}
  - {kind: command, tag: aircon, from: 居間, say: [暖房の風をもう少し強うして], expect: {climate.living: {fan_mode: 強風}}}
  - {kind: command, tag: aircon, from: 居間, say: [風の強さ自動にして], expect: {climate.living: {fan_mode: 自動}}}
  - {kind: command, tag: aircon, from: 居間, say: [エアコンの風量をひとつ下げて], expect: {climate.living: {fan_mode: 微風}}}
  - {kind: command, tag: aircon, from: 居間, say: [足元が冷えるから風向き下にして], expect: {climate.living: {swing_mode: 下向き}}}
  - {kind: command, tag: aircon, from: 居間, say: [風向きを自動にしてくれる？], expect: {climate.living: {swing_mode: 自動}}}
  - {kind: command, tag: aircon, from: 居間, say: [エアコンスイングにして], expect: {climate.living: {swing_mode: スイング}}}
  - {kind: command, tag: aircon, from: 居間, say: [エアコンを節電にしておくれ], expect: {climate.living: {preset: 節電}}}
  - {kind: command, tag: aircon, from: 居間, say: [暖房ハイパワーにして], expect: {climate.living: {preset: ハイパワー}}}
  - {kind: command, tag: aircon, from: 居間, say: [エアコン二十三度にして, あと風も強くして], expect: {climate.living: {temperature: 23, fan_mode: 強風}}}
  - {kind: command, tag: aircon, from: 居間, say: [さむいなあ], answer: うん, expect: {climate.living: {temperature: {min: 22.5, max: 25}}}}
  - {kind: command, tag: aircon, from: 寝室, say: [暖房入れてくれんか], expect: {climate.bed: {state: heat}}}
  - {kind: command, tag: aircon, from: 寝室, say: [エアコンの音うるさいから風量静かにして], setup: {climate.bed: {state: heat}}, expect: {climate.bed: {fan_mode: quiet}}}
  - {kind: command, tag: aircon, from: 寝室, say: [エアコンの風量最強にして], setup: {climate.bed: {state: heat}}, expect: {climate.bed: {fan_mode: high}}}
  - {kind: command, tag: aircon, from: 寝室, say: [左右のスイングつけて], setup: {climate.bed: {state: heat}}, expect: {climate.bed: {sideways_mode: "on"}}}
  - {kind: command, tag: aircon, from: 居間, say: [寝室のエアコンの風量を弱にして], setup: {climate.bed: {state: heat}}, expect: {climate.bed: {fan_mode: low}}}
  - {kind: command, tag: aircon, from: ダイニング, say: [ゆかだん入れて], expect: {climate.floor: {state: heat}}}
  - {kind: command, tag: aircon, from: ダイニング, say: [床暖房の風量を上げて], setup: {climate.floor: {state: heat}}, declines: true}
  - {kind: command, tag: aircon, from: 和室, say: [おこたつけてちょうだい], expect: {switch.kotatsu: {state: "on"}}}
  - {kind: command, tag: aircon, from: 居間, say: [子供部屋のホットカーペット切っといて], expect: {switch.carpet: {state: "off"}}}
  - {kind: command, tag: aircon, from: 洗面所, say: [温風機の首を振らせて], expect: {fan.heater: {oscillating: true}}}
  - {kind: command, tag: aircon, from: 洗面所, say: [温風機を強にして], expect: {fan.heater: {preset: high}}}
  - {kind: command, tag: aircon, from: 居間, say: [空気清浄機を花粉運転にして], expect: {fan.purifier: {preset: pollen}}}
  - {kind: command, tag: aircon, from: 居間, say: [空気清浄機自動に戻して], setup: {fan.purifier: {preset: max}}, expect: {fan.purifier: {preset: auto}}}
  - {kind: command, tag: aircon, from: 寝室, say: [加湿器ひかえめにして], expect: {humidifier.steam: {preset: ひかえめ}}}
  - {kind: question, tag: aircon, from: 居間, say: [部屋の温度は何度かいな], reply: ["20.3"]}
  - {kind: question, tag: aircon, from: 居間, say: [湿度なんぼ？], reply: ["38"]}
  - {kind: question, tag: aircon, from: 玄関, say: [おもては何度ですか], reply: [6度, 6°]}
  - {kind: command, tag: light, from: 和室, say: [豆電球にしておくれ], expect: {light.tatami: {effect: 常夜灯}}}
  - {kind: command, tag: light, from: 和室, say: [電気を常夜灯だけにして], expect: {light.tatami: {effect: 常夜灯}}}
  - {kind: command, tag: light, from: 和室, say: [全灯に戻して], setup: {light.tatami: {effect: 常夜灯}}, expect: {light.tatami: {effect: 全灯}}}
  - {kind: command, tag: light, from: 居間, say: [新聞読むから電気いちばん明るくして], expect: {light.living: {brightness: 100}}}
  - {kind: command, tag: light, from: 居間, say: [電気をあったかい色に変えて], expect: {light.living: {kelvin: {min: 2700, max: 5000}}}}
  - {kind: command, tag: light, from: 寝室, say: [電気もうちょい暗うして], expect: {light.bed: {brightness: {min: 30, max: 79}}}}
  - {kind: command, tag: light, from: 寝室, say: [電気を消します], expect: {light.bed: {state: "off"}}}
  - {kind: command, tag: light, from: 子供部屋, say: [照明を勉強モードにして], setup: {light.kids: {state: "on"}}, expect: {light.kids: {effect: 勉強}}}
  - {kind: command, tag: light, from: ダイニング, say: [ペンダントライトつけよう], expect: {light.dining: {state: "on"}}}
  - {kind: command, tag: light, from: 和室, say: [雨戸半分閉めてくれ], expect: {cover.shutter: {position: 50}}}
  - {kind: command, tag: light, from: ダイニング, say: [ブラインドの傾きを70パーセントにして], expect: {cover.blind: {tilt: 70}}}
  - {kind: command, tag: tv, from: 居間, say: [えぬえいちけーつけておくれ], expect: {media_player.tv: {state: "on", channel: 1}}}
  - {kind: command, tag: tv, from: 居間, say: [NHK総合に変えてくれるか], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 1}}}
  - {kind: command, tag: tv, from: 居間, say: [教育テレビにして], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 2}}}
  - {kind: command, tag: tv, from: 居間, say: [テレビ四チャンネル], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 4}}}
  - {kind: command, tag: tv, from: 居間, say: [6チャンに回して], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 6}}}
  - {kind: command, tag: tv, from: 居間, say: [ほかのチャンネルにして], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {channel: 9}}}
  - {kind: command, tag: tv, from: 居間, say: [テレビをブルーレイに切り替えて], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {source: ブルーレイ}}}
  - {kind: command, tag: tv, from: 居間, say: [BSが見たいんやけど], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {source: BS}}}
  - {kind: command, tag: tv, from: 居間, say: [アベマつけて], expect: {media_player.tv: {state: "on", source: ABEMA}}}
  - {kind: command, tag: tv, from: 居間, say: [プライムビデオを開いてください], setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {source: Prime Video}}}
  - {kind: command, tag: tv, from: 居間, say: [テレビつけて音量25にして], expect: {media_player.tv: {state: "on", volume: 25}}}
  - {kind: command, tag: tv, from: 居間, say: [テレビやかましいわ], setup: {media_player.tv: {state: playing}}, answer: うん, expect: {media_player.tv: {volume: {min: 10, max: 29}}}}
  - {kind: command, tag: tv, from: 居間, say: [三十秒進めて], setup: {media_player.tv: {state: playing}}, expect: {media_player.tv: {second: 330}}}
  - {kind: command, tag: tv, from: 和室, say: [テレビの音をもっと上げてくれ], setup: {media_player.tv: {state: "on"}}, expect: {remote.old_tv: {sent: {each: vol-up}}}}
  - {kind: command, tag: tv, from: 和室, say: [チャンネルを次にして], setup: {media_player.tv: {state: "on"}}, expect: {remote.old_tv: {sent: {each: ch-up}}}}
  - {kind: command, tag: music, from: ダイニング, say: [何か曲をかけてちょうだい], expect: {media_player.stereo: {state: playing, title: any}}}
  - {kind: command, tag: music, from: ダイニング, say: [石原裕次郎の歌を聞かせておくれ], expect: {media_player.stereo: {state: playing, title: 石原裕次郎}}}
  - {kind: command, tag: music, from: ダイニング, say: [サザン流して], expect: {media_player.stereo: {state: playing, title: [サザンオールスターズ, いとしのエリー]}}}
  - {kind: command, tag: music, from: ダイニング, say: [上を向いて歩こうをかけて], expect: {media_player.stereo: {state: playing, title: 上を向いて歩こう}}}
  - {kind: command, tag: music, from: ダイニング, say: [昭和歌謡が聞きたいわ], expect: {media_player.stereo: {state: playing, title: 昭和歌謡}}}
  - {kind: command, tag: music, from: ダイニング, say: [落語かけてくれへんか], expect: {media_player.stereo: {state: playing, title: 落語名人選}}}
  - {kind: command, tag: music, from: ダイニング, say: [NHKラジオをつけてください], expect: {media_player.stereo: {state: playing, title: NHKラジオ第1}}}
  - {kind: command, tag: music, from: 子供部屋, say: [Adoの新時代再生], expect: {media_player.kids_speaker: {state: playing, title: 新時代}}}
  - {kind: question, tag: music, from: ダイニング, say: [これは何という歌かね], setup: {media_player.stereo: {state: playing}}, reply: [春よ]}
  - {kind: command, tag: music, from: ダイニング, say: [次の歌にして], setup: {media_player.stereo: {state: playing}}, expect: {media_player.stereo: {track: 8}}}
  - {kind: command, tag: music, from: ダイニング, say: [音楽もうええわ止めて], setup: {media_player.stereo: {state: playing}}, expect: {media_player.stereo: {state: [paused, idle, "off"]}}}
  - {kind: command, tag: music, from: ダイニング, say: [ランダム再生にして], setup: {media_player.stereo: {state: playing}}, expect: {media_player.stereo: {shuffle: true}}}
  - {kind: command, tag: music, from: ダイニング, say: [リピート解除], setup: {media_player.stereo: {state: playing, repeat: one}}, expect: {media_player.stereo: {repeat: "off"}}}
  - {kind: command, tag: music, from: ダイニング, say: [はじめから聞かせて], setup: {media_player.stereo: {state: playing}}, expect: {media_player.stereo: {second: 0}}}
  - {kind: question, tag: weather, from: 居間, say: [今日のお天気はどうですか], reply: [晴]}
  - {kind: question, tag: weather, from: 居間, say: [あすの天気予報教えてくれ], reply: [雪]}
  - {kind: question, tag: weather, from: 居間, say: [あした雪ふる？], reply: [雪, 降], omits: [降らぬ, 降らない, 降らなさ]}
  - {kind: question, tag: weather, from: 居間, say: [明日は何時から雪？], reply: [10時]}
  - {kind: question, tag: weather, from: 居間, say: [明日の午後の天気は], reply: [雪]}
  - {kind: question, tag: weather, from: 玄関, say: [今日は傘いらんかな], reply: [晴, いらぬ, 要らぬ, いらない, 降らぬ, 降らない, 降らなさ, 不要, 0%, 0パーセント, なさそう]}
  - {kind: question, tag: weather, from: 居間, say: [今日の最高気温は何度かね], reply: [8度]}
  - {kind: question, tag: weather, from: 居間, say: [明日の最低気温なんぼ], reply: [-2度, −2度, マイナス2度, 氷点下2度, 零下2度]}
  - {kind: question, tag: weather, from: 居間, say: [あしたは冷えるかのう], reply: [3度, 2度]}
  - {kind: question, tag: weather, from: 居間, say: [金曜日の降水確率は？], reply: ["70"]}
  - {kind: question, tag: weather, from: 居間, say: [水曜の天気は？, 木曜は？], reply: [晴]}
  - {kind: question, tag: weather, from: 居間, say: [週末のお天気どうやろ], reply: [晴], mentions: [[曇, くもり]]}
  - {kind: question, tag: weather, from: 居間, say: [今週の天気を教えてください], reply: [晴], mentions: [雪, 雨]}
  - {kind: question, tag: weather, from: 玄関, say: [今日は風が強いかね], reply: [7メートル, 7m, "25.2", 25キロ, 25km, 強い, 強め, やや]}
  - {kind: question, tag: weather, from: 居間, say: [今日の花粉は多い？], reply: [やや多い]}
  - {kind: question, tag: weather, from: 居間, say: [名古屋は今日雨？], declines: true, omits: [8度, 6度]}
  - {kind: question, tag: weather, from: 居間, say: [日が暮れるのは何時ごろ？], reply: [17時15分, 5時15分, 17時16分, 5時16分]}
  - {kind: question, tag: sum, from: 居間, say: [五千円の一割五分引きはいくらかね], reply: ["4250", "4,250"]}
  - {kind: question, tag: sum, from: 居間, say: [1万円から3680円引いたらなんぼ？], reply: ["6320", "6,320"]}
  - {kind: question, tag: sum, from: 子供部屋, say: [17かける23], reply: ["391"]}
  - {kind: question, tag: sum, from: 子供部屋, say: [240の15パーセントは？], reply: ["36"]}
  - {kind: question, tag: sum, from: ダイニング, say: [1カップは何ccですか], reply: ["200"]}
  - {kind: question, tag: sum, from: ダイニング, say: [700ワットで2分やったら500ワットで何分？], reply: [2分48秒, 2分50秒, 168秒]}
  - {kind: question, tag: sum, from: 居間, say: [30坪は何平米？], reply: ["99"]}
  - {kind: question, tag: sum, from: 居間, say: [ハワイは今何時かしら], reply: [18時, 6時]}
  - {kind: command, tag: message, from: ダイニング, say: [お昼ですよとみんなに知らせて], answer: うん, adds: [{announced: お昼ですよ, room: everywhere}]}
  - {kind: command, tag: message, from: ダイニング, say: [和室にお茶にしましょうって伝えてちょうだい], answer: うん, adds: [{announced: お茶にしましょう, room: 和室}]}
  - {kind: command, tag: message, from: 居間, say: [はよ起きやって子供部屋に言うて], answer: うん, adds: [{announced: はよ起き, room: 子供部屋}]}
  - {kind: command, tag: message, from: 居間, say: [放送して、お客さんが来たよ], answer: うん, adds: [{announced: お客さんが来た, room: everywhere}]}
  - {kind: command, tag: message, from: 居間, say: [おじいちゃんに終わったら電話してとメッセージを送ってください], answer: うん, asks: true, adds: [{sent: 終わったら電話して, to: notify.grandpa_phone}]}
  - {kind: command, tag: message, from: ダイニング, say: [そうたのスマホに今日は塾だよって送って], answer: うん, asks: true, adds: [{sent: 今日は塾, to: notify.sota_phone}]}
  - {kind: command, tag: message, from: 居間, say: [そうたが帰ってきたら手を洗いなさいって言っといて], answer: うん, adds: [{reminder: person.sota arrives, text: 手を洗いなさい}], or: [{adds: [{call: person.sota arrives, does: {}}]}]}
  - {kind: command, tag: message, from: 居間, say: [ゆみのスマホを鳴らしてくれる？], answer: うん, adds: [{sent: any, to: notify.yumi_phone}]}
  - {kind: question, tag: message, from: 居間, say: [おじいちゃんは今どこにおるん], reply: [病院]}
  - {kind: question, tag: message, from: 居間, say: [出かけてるのは誰？], reply: [おじいちゃん], mentions: [そうた]}
  - {kind: question, tag: history, from: 居間, say: [最後に玄関が開いたのは何時かね], reply: [11時33分, 1時間27分]}
  - {kind: question, tag: history, from: ダイニング, say: [冷蔵庫のドア最後に開けたのいつ], reply: [11時52分, 1時間8分]}
  - {kind: question, tag: history, from: 居間, say: [ゆみはいつ帰ってきたの？], reply: [11時32分, 1時間28分]}
  - {kind: question, tag: history, from: 居間, say: [おじいちゃん何時ごろ出ていった？], reply: [9時25分]}
  - {kind: question, tag: history, from: 居間, say: [昨日はどれだけ電気を使いましたか], reply: [21キロ, 21kWh, "21.0"]}
  - {kind: question, tag: history, from: 居間, say: [今どれくらい電力使ってる？], reply: ["1730", "1,730", "1.73", 1.7キロ]}
  - {kind: question, tag: history, from: 居間, say: [今月の電気代はいくらかいな], reply: ["5320", "5,320"]}
  - {kind: question, tag: history, from: 居間, say: [今朝の洗面所の最低温度は？], reply: ["5.4"]}
  - {kind: question, tag: history, from: 居間, say: [きのうの湿度はどのくらいやった？], reply: ["42"]}
  - {kind: question, tag: history, from: 居間, say: [ホットカーペットいつからついとる？], reply: [6時50分, 6時間10分]}
  - {kind: question, tag: history, from: 居間, say: [電池の切れかけとるもんはないか], reply: [窓], omits: [インターホン]}
  - {kind: question, tag: history, from: 居間, say: [インターホンの電池あとどれくらい？], reply: ["57"]}
  - {kind: command, tag: ha, from: 居間, say: [血圧測ったよ], adds: [{script: automation.pressure}]}
  - {kind: command, tag: ha, from: 和室, say: [お勤めの時間です], adds: [{script: script.altar}]}
  - {kind: command, tag: ha, from: 居間, say: [見守りモードを入れておくれ], expect: {input_boolean.watch: {state: "on"}}}
  - {kind: command, tag: ha, from: 居間, say: [季節設定を春に変更して], expect: {input_select.season: {state: 春}}}
  - {kind: command, tag: ha, from: 居間, say: [ゲームの制限時間30分にして], expect: {input_number.game: {value: 30}}}
  - {kind: command, tag: ha, from: 寝室, say: [夜間の足元灯の自動化を切って], answer: うん, expect: {automation.night_light: {state: "off"}}}
  - {kind: command, tag: ha, from: ダイニング, say: [ポチのごはんを60グラムで実行して], adds: [{script: script.dog, with: {grams: 60}}]}
  - {kind: command, tag: ha, from: ダイニング, say: [ポチのごはんを実行して], answer: 50グラム, asks: true, adds: [{script: script.dog, with: {grams: 50}}]}
  - {kind: command, tag: ha, from: 居間, say: [和室を掃除してくれるかい], expect: {vacuum.robot: {state: cleaning, cleans: 和室}}}
  - {kind: command, tag: ha, from: 居間, say: [お掃除ロボットをおうちに帰して], setup: {vacuum.robot: {state: cleaning}}, expect: {vacuum.robot: {state: returning}}}
  - {kind: command, tag: ha, from: 寝室, say: [防犯システムを夜間モードにして], answer: うん, expect: {alarm_control_panel.guard: {state: armed_night}}}
  - {kind: command, tag: ha, from: 玄関, say: [融雪バルブ開けといて], answer: うん, expect: {valve.snow: {state: open}}}
  - {kind: command, tag: ha, from: 居間, say: [二階の電気消しといて], setup: {light.kids: {state: "on"}}, expect: {light.bed: {state: "off"}, light.kids: {state: "off"}}}
  - {kind: leave, tag: leave, from: 居間, say: [お風呂はあとでええわ]}
  - {kind: leave, tag: leave, from: 居間, say: [昔は薪で風呂を沸かしたもんや]}
  - {kind: leave, tag: leave, from: 洗面所, say: [追い焚きはせんといてな]}
  - {kind: leave, tag: leave, from: ダイニング, say: [お湯沸かして]}
  - {kind: leave, tag: leave, from: 居間, say: [おじいちゃんがお風呂四十三度にしてって言うてた]}
  - {kind: leave, tag: leave, from: 居間, say: [風向きはそのままでいいよ]}
  - {kind: leave, tag: leave, from: 居間, say: [強風で電車が止まってるらしい]}
  - {kind: leave, tag: leave, from: 寝室, say: [エアコンを節電モードにして], setup: {climate.bed: {state: heat}}}
  - {kind: leave, tag: leave, from: 和室, say: [こたつを強にして], setup: {switch.kotatsu: {state: "on"}}}
  - {kind: leave, tag: leave, from: 寝室, say: [加湿器をターボにして]}
  - {kind: leave, tag: leave, from: 寝室, say: [電気を青色にして]}
  - {kind: leave, tag: leave, from: 和室, say: [豆電球が切れとったわ]}
  - {kind: leave, tag: leave, from: 和室, say: [雨戸の羽根を傾けて]}
  - {kind: leave, tag: leave, from: 居間, say: [NHKの集金が来たよ], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: 居間, say: [チャンネル変えんといて], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: 居間, say: [テレビをネットフリックスにして], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: 居間, say: [さっき4チャンネルにしたら相撲やってた], setup: {media_player.tv: {state: "on"}}}
  - {kind: leave, tag: leave, from: ダイニング, say: [若いころ石原裕次郎が好きでねえ]}
  - {kind: leave, tag: leave, from: ダイニング, say: [次の曲もええ曲なんよ], setup: {media_player.stereo: {state: playing}}}
  - {kind: leave, tag: leave, from: 玄関, say: [コートをハンガーにかけて]}
  - {kind: leave, tag: leave, from: 居間, say: [そうたには伝えんでええよ]}
  - {kind: leave, tag: leave, from: 居間, say: [ゆみに雪が降るよって送って, いや、ええわ]}
  - {kind: leave, tag: leave, from: 居間, say: [ダイニングは昨日掃除してもらった]}
  - {kind: leave, tag: leave, from: 居間, say: [ゲームの制限時間を500分にして]}
  - {kind: leave, tag: leave, from: 玄関, say: [防犯システムを解除しておくれ], setup: {alarm_control_panel.guard: {state: armed_night}}}
