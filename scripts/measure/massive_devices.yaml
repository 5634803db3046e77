# The home that MASSIVE's sentences for devices are said in, from the living room.
now: 2027-05-12 09:00:00
areas:
  - {name: リビング}
  - {name: キッチン}
  - {name: 寝室}
  - {name: 浴室}
  - {name: 玄関}
entities:
  - {id: light.living, name: 照明, area: リビング, state: "on", brightness: 50, hue: 100, kelvin: 4000}
  - {id: light.lamp, name: フロアランプ, area: リビング, state: "on", brightness: 50, hue: 100, kelvin: 4000}
  - {id: light.kitchen, name: 照明, area: キッチン, state: "on", brightness: 50, hue: 100, kelvin: 4000}
  - {id: light.bedroom, name: 照明, area: 寝室, state: "on", brightness: 50, hue: 100, kelvin: 4000}
  - {id: light.bath, name: 照明, area: 浴室, state: "on", brightness: 50}
  - {id: light.entrance, name: 照明, area: 玄関, state: "on", brightness: 50}
  - {id: switch.plug, name: スマートプラグ, area: リビング, state: "off", device_class: outlet}
  - {id: switch.coffee, name: コーヒーメーカー, area: キッチン, state: "off"}
  - {id: vacuum.robot, name: ロボット掃除機, area: リビング, state: docked, rooms: [リビング, キッチン, 寝室]}
  - {id: media_player.speaker, name: スピーカー, area: リビング, state: playing, volume: 40, device_class: speaker}
  - {id: climate.living, name: エアコン, area: リビング, state: cool, temperature: 26}
  - {id: cover.curtain, name: カーテン, area: リビング, position: 50, device_class: curtain}
cases:
  - {kind: leave, from: リビング, say: []}
