# Invented home; model-written and model-labelled cases. A week's alarms, timers, routines and lists.
now: 2026-12-16 19:00:00  # a Wednesday
areas:
  - {name: リビング, aliases: [居間]}
  - {name: キッチン, aliases: [台所]}
  - {name: 寝室}
  - {name: 子供部屋}
  - {name: 洗面所}
  - {name: 玄関}
entities:
  - {id: light.living, name: 照明, area: リビング, state: "off", brightness: 100}
  - {id: light.kitchen, name: 照明, area: キッチン, state: "off", brightness: 100}
  - {id: light.bed, name: 照明, area: 寝室, state: "off", brightness: 60}
  - {id: light.kids, name: 照明, area: 子供部屋, state: "off", brightness: 100}
  - {id: light.bath, name: 照明, area: 洗面所, state: "off"}
  - {id: climate.living, name: エアコン, area: リビング, state: "off", temperature: 22}
  - {id: climate.floor, name: 床暖房, area: リビング, state: "off", temperature: 25}
  - {id: climate.bed, name: エアコン, area: 寝室, state: "off", temperature: 20}
  - {id: cover.curtain, name: カーテン, area: 寝室, position: 0, device_class: curtain}
  - {id: cover.shutter, name: シャッター, aliases: [雨戸], area: リビング, position: 0, device_class: shutter}
  - {id: cover.shutter2, name: シャッター, area: 子供部屋, position: 0, device_class: shutter}
  - {id: fan.fan, name: 換気扇, area: 洗面所, state: "off", percentage: 50}
  - {id: fan.purifier, name: 空気清浄機, area: リビング, state: "off", percentage: 50}
  - {id: media_player.tv, name: テレビ, area: リビング, state: "off", volume: 30, device_class: tv}
  - {id: media_player.bed, name: スピーカー, area: 寝室, state: "off", volume: 20, device_class: speaker}
  - {id: switch.kotatsu, name: こたつ, area: リビング, state: "off"}
  - {id: vacuum.roomba, name: ルンバ, area: リビング, state: docked}
  - {id: lock.door, name: 玄関の鍵, area: 玄関, state: locked}
  - {id: binary_sensor.window, name: 窓, area: 寝室, state: "off", device_class: window}
  - {id: binary_sensor.washer, name: 洗濯機, area: 洗面所, state: "off", device_class: running}
  - {id: sensor.temperature, name: 温度, area: リビング, state: 21, device_class: temperature, unit: °C}
  - {id: scene.home, name: ただいま, fired: 0}
  - {id: scene.movie, name: 映画モード, area: リビング, fired: 0}
services:
  - {id: script.morning, name: おはよう}
  - {id: script.leaving, name: いってきます}
  - {id: script.night, name: おやすみ}
  - {id: todo.shopping, name: 買い物リスト, items: [納豆, ねぎ]}
  - {id: todo.tasks, name: やることリスト, items: [大掃除]}
  - id: calendar.family
    name: 家族の予定
    events:
      - [12/16 20:00, オンライン英会話]
      - [12/17 15:00, 歯医者]
      - [12/22 10:00, 授業参観]
      - [12/24 18:00, クリスマス会]
      - [1/15 18:30, 新年会]
  - id: calendar.garbage
    name: ゴミ収集
    read_only: true
    events: [[12/16, プラスチック], [12/17, 燃えるゴミ], [12/19, 資源ゴミ], [12/22, 燃えるゴミ]]
  - {id: person.papa, name: パパ, state: not_home}
  - {id: person.mama, name: ママ, state: home}
  - {id: weather.home, name: 天気, state: sunny, high: 12, low: 3}
  - {id: notify.phone, name: スマホ}
things:
  morning: {alarm: 12/17 6:30}
  bell: {bell: ringing}
  five: {timer: +5m}
  eight: {timer: +8m}
  twelve: {timer: +12m}
  pasta: {timer: +8m, text: パスタ}
  egg: {timer: +12m, text: [卵, 玉子, たまご]}
  milk: {item: 牛乳, in: todo.shopping}
cases:
  - {kind: command, tag: alarm, from: 寝室, say: [明日の朝6時半に起こして], now: 12/16 22:00, adds: [{alarm: 12/17 6:30}]}
  - {kind: command, tag: alarm, from: 寝室, say: [7時にアラームかけて], now: 12/16 22:00, adds: [{alarm: 12/17 7:00}]}
  - {kind: command, tag: alarm, from: 寝室, say: [平日は毎朝6時に起こして], now: 12/16 22:00, adds: [{alarm: 12/17 6:00, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}]}
  - {kind: question, tag: alarm, from: 寝室, say: [アラーム何時にセットしてある？], now: 12/16 22:00, given: [morning], reply: [6時30分, 6時半]}
  - {kind: command, tag: alarm, from: 寝室, say: [明日のアラームをキャンセルして], now: 12/16 22:00, given: [morning], answer: うん, drops: [morning]}
  - {kind: command, tag: alarm, from: 寝室, say: [アラーム止めて], now: 12/17 6:30, given: [bell], drops: [bell]}
  - {kind: command, tag: alarm, from: 寝室, say: [スヌーズ], now: 12/17 6:30, given: [bell], drops: [bell], adds: [{alarm|timer: 12/17 6:35-6:40}]}
  - {kind: command, tag: alarm, from: 寝室, say: [あと5分寝かせて], now: 12/17 6:30, given: [bell], drops: [bell], adds: [{alarm|timer: +5m}]}
  - {kind: command, tag: alarm, from: 寝室, say: [20分後に起こして], now: 12/16 22:00, adds: [{alarm|timer: +20m}]}
  - {kind: command, tag: alarm, from: 寝室, say: [8時間後にアラーム], now: 12/16 22:00, adds: [{alarm|timer: +8h}]}
  - {kind: command, tag: alarm, from: 寝室, say: [目覚まし6時], now: 12/16 22:00, adds: [{alarm: 12/17 6:00}]}
  - {kind: command, tag: alarm, from: 寝室, say: [7時になったら教えて], now: 12/16 22:00, adds: [{alarm|reminder: 12/17 7:00}]}
  - {kind: command, tag: alarm, from: 寝室, say: [朝7時にカーテン開けて], now: 12/16 22:00, adds: [{call: 12/17 7:00, does: {cover.curtain: {position: 100}}}]}
  - {kind: command, tag: routine, from: 寝室, say: [おはよう], now: 12/17 6:30, adds: [{script: script.morning}]}
  - {kind: command, tag: routine, from: 玄関, say: [いってきます], now: 12/17 8:00, adds: [{script: script.leaving}]}
  - {kind: command, tag: routine, from: 玄関, say: [行ってきまーす], now: 12/17 8:00, adds: [{script: script.leaving}]}
  - {kind: command, tag: routine, from: 玄関, say: [ただいま], expect: {scene.home: {fired: 1}}}
  - {kind: command, tag: routine, from: 寝室, say: [おやすみ], now: 12/16 23:00, adds: [{script: script.night}]}
  - {kind: command, tag: routine, from: 寝室, say: [おやすみなさい], now: 12/16 23:00, adds: [{script: script.night}]}
  - {kind: command, tag: routine, from: 寝室, say: [もう寝るね], now: 12/16 23:00, adds: [{script: script.night}]}
  - {kind: command, tag: routine, from: リビング, say: [おやすみを実行して], adds: [{script: script.night}]}
  - {kind: command, tag: routine, from: リビング, say: [映画モード], expect: {scene.movie: {fired: 1}}}
  - {kind: command, tag: routine, from: リビング, say: [映画モード終わり]}
  - {kind: command, tag: routine, from: 玄関, say: [全部消して], setup: {light.living: {state: "on"}, media_player.tv: {state: "on"}, climate.living: {state: heat}}, answer: うん, expect: {light.living: {state: "off"}, media_player.tv: {state: "off"}, climate.living: {state: "off"}}}
  - {kind: command, tag: routine, from: 玄関, say: [家中の電気とエアコン消して], setup: {light.living: {state: "on"}, climate.living: {state: heat}, climate.floor: {state: heat}}, answer: うん, expect: {light.living: {state: "off"}, climate.living: {state: "off"}, climate.floor: {state: ["off", heat]}}}
  - {kind: question, tag: routine, from: 玄関, say: [戸締まり大丈夫？], setup: {binary_sensor.window: {state: "on"}}, mentions: [窓, [開, あい]]}
  - {kind: question, tag: routine, from: 玄関, say: [窓開いてるところある？], setup: {binary_sensor.window: {state: "on"}}, mentions: [寝室]}
  - {kind: question, tag: routine, from: 玄関, say: [消し忘れない？], setup: {light.kitchen: {state: "on"}}, mentions: [[キッチン, 台所]]}
  - {kind: command, tag: routine, from: 玄関, say: [鍵閉めて], setup: {lock.door: {state: unlocked}}, expect: {lock.door: {state: locked}}}
  - {kind: command, tag: routine, from: リビング, say: [玄関の鍵開けて, うん], expect: {lock.door: {state: unlocked}}}
  - {kind: command, tag: routine, from: リビング, say: [シャッター全部閉めて], setup: {cover.shutter: {position: 100}, cover.shutter2: {position: 100}, cover.curtain: {position: 100}}, expect: {cover.shutter: {position: 0}, cover.shutter2: {position: 0}}}
  - {kind: command, tag: routine, from: リビング, say: [雨戸閉めて], setup: {cover.shutter: {position: 100}, cover.curtain: {position: 100}}, expect: {cover.shutter: {position: 0}}}
  - {kind: command, tag: timer, from: キッチン, say: [3分タイマー], adds: [{timer: +3m}]}
  - {kind: command, tag: timer, from: キッチン, say: [パスタのタイマー8分], adds: [pasta]}
  - {kind: command, tag: timer, from: キッチン, say: [ゆで卵タイマーを7分でセットして], adds: [{timer: +7m, text: [ゆで卵, 茹で卵, ゆでたまご]}]}
  - {kind: question, tag: timer, from: キッチン, say: [パスタのタイマー8分, 卵のタイマー12分, パスタあと何分？], meanwhile: [eight, twelve], adds: [pasta, egg], reply: [8分, 7分], omits: [12分, 11分]}
  - {kind: question, tag: timer, from: キッチン, say: [8分タイマー, 12分タイマー, あと何分？], meanwhile: [eight, twelve], adds: [eight, twelve], mentions: [[8分, 7分], [12分, 11分]]}
  - {kind: command, tag: timer, from: キッチン, say: [8分タイマー, 12分タイマー, 8分のタイマー止めて], meanwhile: [eight, twelve], adds: [twelve]}
  - {kind: command, tag: timer, from: キッチン, say: [8分タイマー, 12分タイマー, タイマー止めて], meanwhile: [eight, twelve], adds: [eight, twelve], asks: true}
  - {kind: command, tag: timer, from: キッチン, say: [8分タイマー, 12分タイマー, 卵のタイマー止めて], meanwhile: [eight, twelve], adds: [eight, twelve]}
  - {kind: command, tag: timer, from: キッチン, say: [5分タイマー, タイマー2分延長して], meanwhile: [five], adds: [{timer: +7m}]}
  - {kind: command, tag: timer, from: キッチン, say: [5分タイマー, あと1分追加して], meanwhile: [five], adds: [{timer: +6m}]}
  - {kind: command, tag: timer, from: キッチン, say: [5分タイマー, タイマー一時停止], meanwhile: [five], adds: [{timer: +5m, paused: true}]}
  - {kind: command, tag: timer, from: キッチン, say: [5分タイマー, やっぱり3分にして], meanwhile: [five], adds: [{timer: +3m}]}
  - {kind: command, tag: timer, from: キッチン, say: [5分タイマー, タイマーを3分に変更して], meanwhile: [five], adds: [{timer: +3m}]}
  - {kind: command, tag: timer, from: キッチン, say: [1分半計って], adds: [{timer: +90s}]}
  - {kind: command, tag: timer, from: キッチン, say: [タイマーかけて, 5分], adds: [five]}
  - {kind: command, tag: timer, from: キッチン, say: [カップ麺3分], adds: [{timer: +3m}]}
  - {kind: command, tag: timer, from: キッチン, say: [8分タイマー, 12分タイマー, タイマー全部キャンセル], meanwhile: [eight, twelve], answer: うん}
  - {kind: command, tag: timer, from: キッチン, say: [ストップウォッチスタート], then: ストップウォッチ止めて, reply: [0秒, 1秒, 1分]}
  - {kind: command, tag: timer, from: キッチン, say: [10分経ったら火を止めるように言って], adds: [{timer|reminder: +10m, text: 火}]}
  - {kind: command, tag: reminder, from: リビング, say: [夜8時に薬を飲むようにリマインドして], adds: [{reminder: 12/16 20:00, text: 薬}]}
  - {kind: command, tag: reminder, from: リビング, say: [毎朝8時に薬って言って], adds: [{reminder: 12/17 8:00, repeat: FREQ=DAILY, text: 薬}]}
  - {kind: command, tag: reminder, from: リビング, say: [30分後に洗濯物を取り込むって教えて], adds: [{reminder|timer: +30m, text: 洗濯物}]}
  - {kind: command, tag: reminder, from: リビング, say: [毎週火曜の朝に燃えるゴミって教えて], answer: 7時, adds: [{reminder: 12/22 5:00-9:00, repeat: "FREQ=WEEKLY;BYDAY=TU", text: 燃えるゴミ}]}
  - {kind: question, tag: reminder, from: リビング, say: [リマインダー何がある？], given: [{reminder: 12/16 20:00, text: 薬を飲む}], mentions: [薬, [8時, 20時]]}
  - {kind: command, tag: reminder, from: リビング, say: [明日ゴミ出すの忘れないように言ってね], answer: 朝7時, adds: [{reminder: 12/17 5:00-9:00, text: ゴミ}]}
  - {kind: question, tag: reminder, from: リビング, say: [今日は何ゴミの日？], mentions: [プラスチック], omits: [燃える]}
  - {kind: question, tag: reminder, from: リビング, say: [明日のゴミは？], mentions: [燃えるゴミ], omits: [プラスチック]}
  - {kind: question, tag: reminder, from: リビング, say: [次の資源ゴミいつ？], reply: [19日, 土曜, しあさって]}
  - {kind: command, tag: reminder, from: リビング, say: [薬飲んだよ], adds: [{log: any}]}
  - {kind: question, tag: reminder, from: リビング, say: [今日薬飲んだっけ？], now: 12/16 9:00, earlier: [薬飲んだよ], reply: [8時, 1時間前]}
  - {kind: command, tag: later, from: 寝室, say: [30分後にテレビ消して], now: 12/16 22:00, setup: {media_player.tv: {state: "on"}}, adds: [{call: +30m, does: {media_player.tv: {state: "off"}}}]}
  - {kind: command, tag: later, from: 寝室, say: [エアコン2時間後に切って], now: 12/16 22:00, setup: {climate.bed: {state: heat}}, adds: [{call: +2h, does: {climate.bed: {state: "off"}}}]}
  - {kind: command, tag: later, from: 寝室, say: [エアコンの切タイマー1時間], now: 12/16 22:00, setup: {climate.bed: {state: heat}}, adds: [{call: +1h, does: {climate.bed: {state: "off"}}}]}
  - {kind: command, tag: later, from: 寝室, say: [エアコンのタイマーを2時間にして], now: 12/16 22:00, setup: {climate.bed: {state: heat}}, adds: [{call: +2h, does: {climate.bed: {state: "off"}}}]}
  - {kind: command, tag: later, from: 寝室, say: [スリープタイマー30分], now: 12/16 22:00, setup: {media_player.bed: {state: playing}}, adds: [{call: +30m, does: {media_player.bed: {state: ["off", "on", paused]}}}]}
  - {kind: command, tag: later, from: 寝室, say: [おやすみタイマー1時間], now: 12/16 22:00, setup: {media_player.bed: {state: playing}}, adds: [{call: +1h, does: {media_player.bed: {state: ["off", "on", paused]}}}]}
  - {kind: command, tag: later, from: 寝室, say: [朝6時に暖房つけといて], now: 12/16 22:00, answer: うん, adds: [{call: 12/17 6:00, does: {climate.bed: {state: heat}}}]}
  - {kind: command, tag: later, from: 洗面所, say: [換気扇を30分だけ回して], now: 12/16 22:00, expect: {fan.fan: {state: "on"}}, adds: [{call: +30m, does: {fan.fan: {state: "off"}}}]}
  - {kind: command, tag: later, from: リビング, say: [こたつ1時間つけて], now: 12/16 22:00, answer: うん, expect: {switch.kotatsu: {state: "on"}}, adds: [{call: +1h, does: {switch.kotatsu: {state: "off"}}}]}
  - {kind: command, tag: later, from: リビング, say: [28度超えたら冷房つけて], now: 12/16 22:00, adds: [{call: sensor.temperature above 28, does: {climate.living: {state: cool}}}]}
  - {kind: command, tag: later, from: リビング, say: [洗濯終わったら教えて], now: 12/16 22:00, setup: {binary_sensor.washer: {state: "on"}}, adds: [{reminder: binary_sensor.washer finishes}]}
  - {kind: command, tag: later, from: リビング, say: [パパが帰ってきたら教えて], now: 12/16 22:00, adds: [{reminder: person.papa arrives}]}
  - {kind: command, tag: later, from: リビング, say: [毎日日没にシャッター閉めて], now: 12/16 22:00, setup: {cover.shutter: {position: 100}}, adds: [{call: 12/17 16:20-16:40, repeat: FREQ=DAILY, does: {cover.shutter: {position: 0}}}]}
  - {kind: question, tag: calendar, from: リビング, say: [今日の予定は？], mentions: [英会話], omits: [歯医者]}
  - {kind: question, tag: calendar, from: リビング, say: [明日の予定教えて], mentions: [歯医者], omits: [英会話]}
  - {kind: question, tag: calendar, from: リビング, say: [次の予定は？], mentions: [英会話]}
  - {kind: question, tag: calendar, from: リビング, say: [歯医者いつだっけ？], mentions: [[明日, あした, 17日], [3時, 15時]]}
  - {kind: command, tag: calendar, from: リビング, say: [金曜の3時に美容院の予定入れて], answer: うん, adds: [{event: 12/18 15:00, text: 美容院}]}
  - {kind: command, tag: calendar, from: リビング, say: [明日の歯医者キャンセルして], answer: うん, drops: [{event: 12/17 15:00, text: 歯医者}]}
  - {kind: question, tag: calendar, from: リビング, say: [1月15日の予定は？], mentions: [新年会]}
  - {kind: question, tag: calendar, from: リビング, say: [来週の予定は？], mentions: [授業参観, クリスマス会], omits: [歯医者]}
  - {kind: question, tag: calendar, from: リビング, say: [今日何日？], mentions: [16日]}
  - {kind: question, tag: calendar, from: リビング, say: [今年は令和何年？], mentions: [8年]}
  - {kind: question, tag: calendar, from: リビング, say: [お正月まであと何日？], mentions: [16日]}
  - {kind: question, tag: calendar, from: リビング, say: [ニューヨークは今何時？], mentions: [5時]}
  - {kind: command, tag: list, from: キッチン, say: [牛乳を買い物リストに追加して], adds: [milk]}
  - {kind: command, tag: list, from: キッチン, say: [醤油切れた], answer: うん, adds: [{item: [醤油, しょうゆ], in: todo.shopping}]}
  - {kind: command, tag: list, from: キッチン, say: [トイレットペーパー買っといて], answer: うん, adds: [{item: トイレットペーパー, in: todo.shopping}]}
  - {kind: command, tag: list, from: キッチン, say: [買い物リストに卵と食パンとしょうゆ], adds: [{item: [卵, 玉子, たまご], in: todo.shopping}, {item: 食パン, in: todo.shopping}, {item: [しょうゆ, 醤油], in: todo.shopping}]}
  - {kind: command, tag: list, from: キッチン, say: [買い物リストにさといもとはちみつを追加], adds: [{item: [さといも, 里芋], in: todo.shopping}, {item: [はちみつ, 蜂蜜], in: todo.shopping}]}
  - {kind: question, tag: list, from: キッチン, say: [買い物リスト何がある？], mentions: [納豆, ねぎ]}
  - {kind: command, tag: list, from: キッチン, say: [納豆買った], answer: うん, drops: [{item: 納豆}]}
  - {kind: command, tag: list, from: キッチン, say: [買い物リスト全部消して], answer: うん, drops: [{item: 納豆}, {item: ねぎ}]}
  - {kind: question, tag: list, from: キッチン, say: [買い物リストに納豆入ってる？], reply: [納豆, 入って], omits: [ない, ません]}
  - {kind: command, tag: list, from: キッチン, say: [牛乳を買い物リストに入れて, あとバターも], meanwhile: [milk], adds: [milk, {item: バター, in: todo.shopping}]}
  - {kind: command, tag: list, from: キッチン, say: [やることリストに年賀状を出すを追加して], adds: [{item: 年賀状を出す, in: todo.tasks}]}
  - {kind: command, tag: list, from: キッチン, say: [買い物リストをスマホに送って], adds: [{sent: 納豆}]}
