# What `scripts/bench --only spoken` says in the living room of bench_home.yaml. The cases are
# commands as in cases/README.md, and model-written.
commands:
  - {say: キッチンの電気をつけて, expect: {light.kitchen: {state: "on"}}}
  - {say: テレビをつけて, expect: {media_player.tv: {state: "on"}}}
  - {say: 寝室の照明を消して, setup: {light.bedroom: {state: "on"}}, expect: {light.bedroom: {state: "off"}}}
  - {say: リビングのカーテンを開けて, expect: {cover.living: {position: 100}}}
  - {say: エアコンを消して, setup: {climate.living: {state: cool}}, expect: {climate.living: {state: "off"}}}
  - {say: 加湿器をつけて, expect: {humidifier.bedroom: {state: "on"}}}
  - {say: 冷房を26度にして, expect: {climate.living: {state: cool, temperature: 26}}}
  - {say: こたつを消して, setup: {switch.kotatsu: {state: "on"}}, expect: {switch.kotatsu: {state: "off"}}}
  - {say: 玄関の電気をつけて, expect: {light.entrance: {state: "on"}}}
  - {say: 寝室のカーテンを閉めて, setup: {cover.bedroom: {position: 100}}, expect: {cover.bedroom: {position: 0}}}
  - {say: テレビの音量を30にして, setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {volume: 30}}}
  - {say: フロアランプをつけて, expect: {light.floor_lamp: {state: "on"}}}
  - {say: 暖房をつけて, expect: {climate.living: {state: heat}}}
  - {say: サーキュレーターを止めて, setup: {switch.circulator: {state: "on"}}, expect: {switch.circulator: {state: "off"}}}
  - {say: 寝室の照明を50パーセントにして, expect: {light.bedroom: {state: "on", brightness: 50}}}
  - {say: コーヒーメーカーをつけて, expect: {switch.coffee: {state: "on"}}}
  - {say: 電気毛布を切って, setup: {switch.blanket: {state: "on"}}, expect: {switch.blanket: {state: "off"}}}
  - {say: 台所の電気を消してください, setup: {light.kitchen: {state: "on"}}, expect: {light.kitchen: {state: "off"}}}
  - {say: テレビ消して, setup: {media_player.tv: {state: "on"}}, expect: {media_player.tv: {state: "off"}}}
  - {say: シーリングライトをつけて, expect: {light.living: {state: "on"}}}

# One request in parts, with the seconds between them. Each fails if only its first part is heard.
paused:
  a hesitation, of 1.5 s and 1 s:
    - say: [リビングの, えーと, 電気消して]
      pauses: [1.5, 1]
      setup: {light.living: {state: "on"}}
      expect: {light.living: {state: "off"}}
    - say: [寝室の, えーと, カーテン開けて]
      pauses: [1.5, 1]
      expect: {cover.bedroom: {position: 100}}
  a second clause after 0.5 s:
    - &second_clause
      say: [テレビ消して, あとカーテンも閉めて]
      pauses: [0.5]
      setup: {media_player.tv: {state: "on"}, cover.living: {position: 100}}
      expect: {media_player.tv: {state: "off"}, cover.living: {position: 0}}
    - &second_sentence
      say: [キッチンの電気をつけて, それからエアコンを消して]
      pauses: [0.5]
      setup: {climate.living: {state: cool}}
      expect: {light.kitchen: {state: "on"}, climate.living: {state: "off"}}
  a correction after 0.4 s:
    - say: [テレビ消して, あ、やっぱりつけて]
      pauses: [0.4]
      expect: {media_player.tv: {state: "on"}}
    - say: [寝室のカーテン閉めて, あ、やっぱり開けて]
      pauses: [0.4]
      setup: {cover.bedroom: {position: 50}}
      expect: {cover.bedroom: {position: 100}}
  a held button, and 2 s after a whole request:
    - {<<: *second_clause, pauses: [2], held: true}
    - {<<: *second_sentence, pauses: [2], held: true}
