# The demo's home, in the format of cases/README.md.
areas:
  - {name: リビング, aliases: [居間]}
  - {name: 寝室}
  - {name: 玄関}
  - {name: 浴室}
entities:
  - {id: light.living_room, name: リビングの照明, area: リビング, state: "off", brightness: 100}
  - {id: light.bedroom, name: 寝室の照明, area: 寝室, state: "off", brightness: 80}
  - {id: light.color_bulb, name: カラー電球, area: リビング, state: "off", brightness: 60, hue: 30, kelvin: 4000}
  - {id: climate.air_conditioner, name: エアコン, area: リビング, state: "off", temperature: 24,
     fan_mode: auto, fan_modes: [auto, low, medium, high], swing_mode: "off", swing_modes: ["off", "on"]}
  - {id: cover.curtain, name: カーテン, area: リビング, position: 0, device_class: curtain}
  - {id: media_player.tv, name: テレビ, area: リビング, state: "off", volume: 20, device_class: tv,
     channel: 1, source: 地デジ, sources: [地デジ, HDMI 1, HDMI 2, YouTube, Netflix]}
  - {id: media_player.speaker, name: スピーカー, area: リビング, state: idle, volume: 30, device_class: speaker,
     track: 1, second: 0, shuffle: false,
     library: [[playlist, ジャズ], [playlist, 雨の音], [track, 月の光, ドビュッシー], [track, ジムノペディ, サティ]]}
  - {id: switch.plug, name: プラグ, area: リビング, state: "off"}
  - {id: fan.bedroom, name: 扇風機, area: 寝室, state: "off", percentage: 50}
  - {id: humidifier.bedroom, name: 加湿器, area: 寝室, state: "off"}
  - {id: vacuum.robot, name: 掃除機, area: リビング, state: docked}
  - {id: lock.front_door, name: 玄関の鍵, area: 玄関, state: locked}
  - {id: switch.bath, name: 給湯器 Bath auto mode setting, area: 浴室, state: "off",
     integration: echonetlite, hardware: 給湯器}
  - {id: switch.reheat, name: 給湯器 Bath additional boil-up operation setting, area: 浴室, state: "off",
     integration: echonetlite, hardware: 給湯器}
  - {id: number.bath, name: 給湯器 Set value of bath temperature, area: 浴室, value: 40, min: 35, max: 48, unit: "°C",
     integration: echonetlite, hardware: 給湯器}
  - {id: scene.movie, name: 映画モード, fired: 0}
  - {id: sensor.living_room_temperature, name: 温湿度計 温度, area: リビング, state: "22.4", device_class: temperature, unit: "°C"}
  - {id: sensor.living_room_humidity, name: 温湿度計 湿度, area: リビング, state: "46", device_class: humidity, unit: "%"}
  - {id: todo.shopping, name: 買い物リスト, items: [牛乳]}
  - {id: calendar.family, name: 家族の予定}
  - {id: weather.home, name: 天気, state: sunny, hours: {},
     days: [[sunny, 18, 9, 10, 2], [rainy, 14, 10, 80, 5], [cloudy, 16, 8, 30, 3]]}
