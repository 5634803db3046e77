# Invented home; model-written and model-labelled cases. A flat by a river, in July.
now: 2027-07-08 16:00:00  # a Thursday
areas:
  - {name: リビング}
  - {name: キッチン}
  - {name: 主寝室, aliases: [寝室]}
  - {name: さくらの部屋}
  - {name: 仕事部屋, aliases: [書斎]}
  - {name: 洗面所}
  - {name: 玄関}
entities:
  - {id: light.living, name: シーリングライト, area: リビング, state: "off", brightness: 100}
  - {id: light.kitchen, name: 照明, area: キッチン, state: "off"}
  - {id: light.bedroom, name: 照明, area: 主寝室, state: "off", brightness: 70}
  - {id: light.sakura, name: 照明, area: さくらの部屋, state: "off", brightness: 100}
  - {id: light.desk, name: デスクライト, area: 仕事部屋, state: "off", brightness: 100}
  - {id: light.entrance, name: 照明, area: 玄関, state: "off"}
  - {id: climate.living, name: エアコン, area: リビング, state: "off", temperature: 27}
  - {id: climate.bedroom, name: エアコン, area: 主寝室, state: "off", temperature: 27}
  - {id: cover.living, name: ブラインド, area: リビング, position: 100, device_class: blind}
  - {id: cover.sakura, name: カーテン, area: さくらの部屋, position: 0, device_class: curtain}
  - {id: fan.bedroom, name: 扇風機, area: 主寝室, state: "off", percentage: 40}
  - {id: fan.circulator, name: サーキュレーター, area: 仕事部屋, state: "off", percentage: 50}
  - {id: switch.dry, name: 除湿機, area: 洗面所, state: "off"}
  - {id: switch.kettle, name: 電気ケトル, area: キッチン, state: "off"}
  - {id: switch.heater, name: ヒーター, area: 洗面所, state: "off"}
  - {id: media_player.tv, name: テレビ, area: リビング, state: "off", volume: 20, device_class: tv}
  - {id: media_player.bedroom, name: スピーカー, area: 主寝室, state: "off", volume: 15, device_class: speaker}
  - {id: vacuum.roomba, name: ルンバ, area: リビング, state: docked}
  - {id: lock.front, name: 玄関の鍵, area: 玄関, state: locked}
  - {id: binary_sensor.washer, name: 洗濯機, area: 洗面所, state: "on", device_class: running}
  - {id: binary_sensor.dryer, name: 乾燥機, area: 洗面所, state: "on", device_class: running}
  - {id: binary_sensor.balcony, name: ベランダの窓, area: リビング, state: "off", device_class: window}
  - {id: sensor.living, name: 温度, area: リビング, state: 26, device_class: temperature, unit: °C}
  - {id: sensor.damp, name: 湿度, area: 洗面所, state: 58, device_class: humidity, unit: "%"}
  - {id: scene.relax, name: くつろぎ, aliases: [リラックスモード], area: リビング, fired: 0}
  - {id: scene.meeting, name: 会議モード, area: 仕事部屋, fired: 0}
services:
  - {id: script.out, name: お出かけ, aliases: [いってきます]}
  - {id: script.work, name: 仕事開始}
  - {id: script.done, name: 仕事終わり, aliases: [お疲れさま]}
  - id: script.feed
    name: 餌やり
    fields:
      grams: {name: 量, required: true, selector: {number: {min: 5, max: 100, unit_of_measurement: グラム}}}
  - id: script.focus
    name: 集中タイム
    fields:
      minutes: {name: 長さ, required: true, selector: {number: {min: 5, max: 120, unit_of_measurement: 分}}}
  - id: script.bgm
    name: 環境音
    fields:
      sound: {name: 種類, required: true, selector: {select: {options: [焚き火, 川, 森]}}}
  - {id: todo.shopping, name: お買い物リスト, items: [麦茶, キッチンペーパー, トマト]}
  - {id: todo.todo, name: ToDo, aliases: [やることリスト], items: [お中元の手配, 網戸の掃除]}
  - {id: todo.camp, name: キャンプの持ち物, items: [テント, 虫よけ]}
  - id: calendar.home
    name: わが家
    events:
      - [7/8 11:00, 定例会議]
      - [7/8 18:30, ヨガ]
      - [7/9 9:00, 健康診断]
      - [7/9 15:30, 個人面談]
      - [7/10 10:00, スイミング]
      - [7/11 13:00, エアコン点検]
      - [7/14 14:00, 眼科]
      - [7/20, 終業式]
      - [7/31 19:00, 花火大会]
      - [8/12, 帰省]
  - {id: person.sakura, name: さくら, state: not_home}
  - {id: person.kenji, name: 健二, aliases: [パパ], state: not_home}
  - {id: weather.city, name: 天気予報, state: sunny, high: 33, low: 25}
  - {id: notify.phone, name: スマホ}
things:
  early: {alarm: 7/9 5:30}
  seven: {alarm: 7/9 7:00}
  daily: {alarm: 7/9 6:40, repeat: FREQ=DAILY}
  weekdays: {alarm: 7/9 6:30, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}
  bell: {bell: ringing}
  six: {timer: +6m}
  oven: {timer: +25m, text: オーブン}
  curry: {timer: +40m, text: カレー}
  library: {reminder: 7/10 9:00, text: 図書館の本を返す}
  drops: {reminder: 7/8 20:00, text: 目薬}
  cool_off: {call: 7/9 2:00, does: {climate.bedroom: {state: "off"}}}
  roomba: {call: 7/9 10:00, does: {vacuum.roomba: {state: cleaning}}}
  noodles: {item: [そうめん, 素麺], in: todo.shopping}
cases:
  - {kind: command, tag: alarm, from: 主寝室, say: [朝6時15分にアラームをお願いします], now: 7/8 23:00, adds: [{alarm: 7/9 6:15}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [明日は5時起きだから起こしてね], now: 7/8 23:00, adds: [{alarm: 7/9 5:00}]}
  - {kind: command, tag: alarm, from: さくらの部屋, say: [ろくじはんにめざましかけて], now: 7/8 23:00, adds: [{alarm: 7/9 6:30}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [あした7時15分に起こしてくれへん？], now: 7/8 23:00, adds: [{alarm: 7/9 7:15}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [あのー、目覚ましを八時に合わせてくださいな], now: 7/8 23:00, adds: [{alarm: 7/9 8:00}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [アラームセット、午前4時50分], now: 7/8 23:00, adds: [{alarm: 7/9 4:50}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [あさっては8時半に起こして], now: 7/8 23:00, adds: [{alarm: 7/10 8:30}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [月曜から金曜まで6時45分にアラームかけて], now: 7/8 23:00, adds: [{alarm: 7/9 6:45, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [毎週日曜の7時に目覚まし], now: 7/8 23:00, adds: [{alarm: 7/11 7:00, repeat: "FREQ=WEEKLY;BYDAY=SU"}]}
  - {kind: command, tag: alarm, from: 仕事部屋, say: [仮眠するから25分後に起こして], now: 7/8 13:00, adds: [{alarm|timer: +25m}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [6時と6時半にアラームかけといて], now: 7/8 23:00, adds: [{alarm: 7/9 6:00}, {alarm: 7/9 6:30}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [明日の朝起こして, 7時半], now: 7/8 23:00, adds: [{alarm: 7/9 7:30}]}
  - {kind: question, tag: alarm, from: 主寝室, say: [次のアラームいつ？], now: 7/8 23:00, given: [early, seven], reply: [5時30分, 5時半]}
  - {kind: question, tag: alarm, from: 主寝室, say: [目覚ましってちゃんとセットされてる？], now: 7/8 23:00, given: [seven], reply: [7時]}
  - {kind: question, tag: alarm, from: 主寝室, say: [設定してあるアラームを教えてください], now: 7/8 23:00, given: [early, seven], mentions: [[5時30分, 5時半], [7時]]}
  - {kind: command, tag: alarm, from: 主寝室, say: [7時のアラームを7時20分に変更], now: 7/8 23:00, given: [early, seven], drops: [seven], adds: [{alarm: 7/9 7:20}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [アラーム15分遅らせて], now: 7/8 23:00, given: [seven], drops: [seven], adds: [{alarm: 7/9 7:15}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [7時にアラーム, ごめん、7時半だった], now: 7/8 23:00, meanwhile: [seven], adds: [{alarm: 7/9 7:30}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [明日は起こさんでええよ], now: 7/8 23:00, given: [weekdays], answer: うん, drops: [weekdays], adds: [{alarm: 7/12 6:30, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [明日の分だけ目覚ましオフにして], now: 7/8 23:00, given: [daily], answer: うん, drops: [daily], adds: [{alarm: 7/10 6:40, repeat: FREQ=DAILY}]}
  - {kind: command, tag: alarm, from: 主寝室, say: [5時半の目覚ましは取り消してください], now: 7/8 23:00, given: [early, seven], answer: うん, drops: [early]}
  - {kind: command, tag: alarm, from: 主寝室, say: [平日のアラーム削除して], now: 7/8 23:00, given: [weekdays, seven], answer: うん, drops: [weekdays]}
  - {kind: command, tag: alarm, from: 主寝室, say: [はいはい起きた起きた], now: 7/9 7:00, given: [bell], drops: [bell]}
  - {kind: command, tag: alarm, from: さくらの部屋, say: [めざましとめて], now: 7/9 7:00, given: [bell], drops: [bell]}
  - {kind: command, tag: alarm, from: 主寝室, say: [15分後にもう一回起こして], now: 7/9 7:00, given: [bell], drops: [bell], adds: [{alarm|timer: +15m}]}
  - {kind: command, tag: timer, from: キッチン, say: [タイマー9分にセットして], adds: [{timer: +9m}]}
  - {kind: command, tag: timer, from: キッチン, say: [オーブンのタイマーを25分], adds: [oven]}
  - {kind: command, tag: timer, from: キッチン, say: [そうめんタイマー2分], adds: [{timer: +2m, text: [そうめん, 素麺]}]}
  - {kind: command, tag: timer, from: キッチン, say: [枝豆用に4分タイマーかけてもらえる？], adds: [{timer: +4m, text: 枝豆}]}
  - {kind: command, tag: timer, from: さくらの部屋, say: [はみがきタイマーさんぷん], adds: [{timer: +3m, text: [はみがき, 歯磨き, 歯みがき]}]}
  - {kind: command, tag: timer, from: 仕事部屋, say: [45分計っといて], adds: [{timer: +45m}]}
  - {kind: command, tag: timer, from: キッチン, say: [四十秒数えて], adds: [{timer: +40s}]}
  - {kind: command, tag: timer, from: キッチン, say: [タイマーをかけたいんですけど, 8分でお願いします], adds: [{timer: +8m}]}
  - {kind: command, tag: timer, from: 洗面所, say: [タイマー, 20分], adds: [{timer: +20m}]}
  - {kind: question, tag: timer, from: キッチン, say: [カレーのタイマーって残り何分？], given: [oven, curry], reply: [40分, 39分], omits: [25分, 24分]}
  - {kind: question, tag: timer, from: 仕事部屋, say: [オーブンあと何分？], given: [{timer: +25m, text: オーブン, room: キッチン}], reply: [25分, 24分]}
  - {kind: question, tag: timer, from: キッチン, say: [タイマーどうなってる？], given: [oven, curry], mentions: [オーブン, カレー]}
  - {kind: question, tag: timer, from: キッチン, say: [残り時間教えて], given: [six], reply: [6分, 5分]}
  - {kind: command, tag: timer, from: キッチン, say: [オーブンのタイマーに10分追加], given: [oven, curry], drops: [oven], adds: [{timer: +35m, text: オーブン}]}
  - {kind: command, tag: timer, from: キッチン, say: [タイマーあと30秒延ばしてくれる], given: [six], drops: [six], adds: [{timer: +6m30s}]}
  - {kind: command, tag: timer, from: キッチン, say: [カレーのタイマー5分減らして], given: [oven, curry], drops: [curry], adds: [{timer: +35m, text: カレー}]}
  - {kind: command, tag: timer, from: キッチン, say: [カレーのタイマーを30分にして], given: [oven, curry], drops: [curry], adds: [{timer: +30m, text: カレー}]}
  - {kind: command, tag: timer, from: キッチン, say: [タイマーいったん止めといて], given: [six], drops: [six], adds: [{timer: +6m, paused: true}]}
  - {kind: command, tag: timer, from: キッチン, say: [オーブンのタイマー続きから動かして], given: [{timer: +25m, text: オーブン, paused: true}, curry], drops: [{timer: +25m, paused: true}], adds: [oven]}
  - {kind: command, tag: timer, from: キッチン, say: [カレーのタイマーやめて], given: [oven, curry], drops: [curry]}
  - {kind: command, tag: timer, from: リビング, say: [キッチンのタイマーをキャンセルしてください], given: [{timer: +6m, room: キッチン}], drops: [{timer: +6m, room: キッチン}]}
  - {kind: command, tag: timer, from: キッチン, say: [タイマー消して, オーブン], given: [oven, curry], drops: [oven]}
  - {kind: command, tag: timer, from: キッチン, say: [タイマー両方とも止めてええよ], given: [oven, curry], answer: うん, drops: [oven, curry]}
  - {kind: command, tag: timer, from: キッチン, say: [5分たったら鍋を見るように教えて], adds: [{timer|reminder: +5m, text: 鍋}]}
  - {kind: command, tag: timer, from: キッチン, say: [えーと10分、じゃなくて12分のタイマー], adds: [{timer: +12m}]}
  - {kind: command, tag: reminder, from: 仕事部屋, say: [5時半に保育園のお迎えってリマインドして], adds: [{reminder: 7/8 17:30, text: 迎え}]}
  - {kind: command, tag: reminder, from: リビング, say: [明日の朝8時に保険証を持っていくように言ってください], adds: [{reminder: 7/9 8:00, text: 保険証}]}
  - {kind: command, tag: reminder, from: リビング, say: [毎日夕方6時に朝顔の水やりって教えて], adds: [{reminder: 7/8 18:00, repeat: FREQ=DAILY, text: [朝顔, あさがお]}]}
  - {kind: command, tag: reminder, from: さくらの部屋, say: [7じになったらしゅくだいっておしえて], adds: [{reminder: 7/8 19:00, text: [しゅくだい, 宿題]}]}
  - {kind: command, tag: reminder, from: キッチン, say: [40分後に冷凍庫のビール出すよう言うて], adds: [{reminder|timer: +40m, text: ビール}]}
  - {kind: command, tag: reminder, from: リビング, say: [毎月1日の朝10時にフィルター掃除をリマインド], adds: [{reminder: 8/1 10:00, repeat: FREQ=MONTHLY, text: フィルター}]}
  - {kind: command, tag: reminder, from: キッチン, say: [毎週月曜と木曜の朝7時半にゴミ出しって言ってね], adds: [{reminder: 7/12 7:30, repeat: "FREQ=WEEKLY;BYDAY=MO,TH", text: ゴミ}]}
  - {kind: command, tag: reminder, from: リビング, say: [土曜のお昼に実家に電話するの思い出させて], answer: 12時, adds: [{reminder: 7/10 11:30-13:00, text: 実家}]}
  - {kind: command, tag: reminder, from: 仕事部屋, say: [請求書を送るっていうリマインダーを明日の11時に設定して], adds: [{reminder: 7/9 11:00, text: 請求書}]}
  - {kind: command, tag: reminder, from: リビング, say: [宅配便の再配達、忘れないようにリマインドして, 今日の夜7時], adds: [{reminder: 7/8 19:00, text: 再配達}]}
  - {kind: command, tag: reminder, from: リビング, say: [今晩九時に、お母さんに電話と知らせてちょうだい], adds: [{reminder: 7/8 21:00, text: 電話}]}
  - {kind: command, tag: reminder, from: リビング, say: [15日の午後3時に振り込みがあるって教えてほしい], adds: [{reminder: 7/15 15:00, text: [振り込み, 振込]}]}
  - {kind: command, tag: reminder, from: 仕事部屋, say: [洗濯が終わったら声かけて], adds: [{reminder: binary_sensor.washer finishes}]}
  - {kind: command, tag: reminder, from: リビング, say: [乾燥機が終わったらタオルを畳むように言って], adds: [{reminder: binary_sensor.dryer finishes, text: タオル}]}
  - {kind: command, tag: reminder, from: リビング, say: [さくらが帰ったらおやつは冷蔵庫だよって伝えて], adds: [{reminder: person.sakura arrives, text: おやつ}]}
  - {kind: command, tag: reminder, from: キッチン, say: [パパ帰ってきたらおしえてー], adds: [{reminder: person.kenji arrives}]}
  - {kind: command, tag: reminder, from: リビング, say: [リビングが30度を超えたら知らせてください], adds: [{reminder: sensor.living above 30}]}
  - {kind: question, tag: reminder, from: リビング, say: [どんなリマインダーが入ってる？], given: [library, drops], mentions: [図書館, 目薬]}
  - {kind: question, tag: reminder, from: リビング, say: [今日のリマインダー教えて], given: [library, drops], mentions: [目薬], omits: [図書館]}
  - {kind: question, tag: reminder, from: リビング, say: [図書館のリマインドっていつにしてた？], given: [library, drops], reply: [9時]}
  - {kind: command, tag: reminder, from: リビング, say: [目薬のリマインドはもういらないよ], given: [library, drops], answer: うん, drops: [drops]}
  - {kind: command, tag: reminder, from: リビング, say: [目薬のリマインダー9時にずらして], given: [library, drops], drops: [drops], adds: [{reminder: 7/8 21:00, text: 目薬}]}
  - {kind: command, tag: reminder, from: リビング, say: [リマインダーを全部削除], given: [library, drops], answer: うん, drops: [library, drops]}
  - {kind: command, tag: reminder, from: キッチン, say: [いま薬飲んだ], adds: [{log: any}]}
  - {kind: question, tag: reminder, from: キッチン, say: [私今日お薬飲んだかしら], now: 7/8 10:00, earlier: [薬飲んだよ], reply: [9時, 1時間前]}
  - {kind: command, tag: later, from: 主寝室, say: [1時間したら扇風機止めて], now: 7/8 22:00, setup: {fan.bedroom: {state: "on"}}, adds: [{call: +1h, does: {fan.bedroom: {state: "off"}}}]}
  - {kind: command, tag: later, from: 主寝室, say: [クーラー3時間後に切っといて], now: 7/8 22:00, setup: {climate.bedroom: {state: cool}}, adds: [{call: +3h, does: {climate.bedroom: {state: "off"}}}]}
  - {kind: command, tag: later, from: 主寝室, say: [扇風機のオフタイマーを2時間でお願いします], now: 7/8 22:00, setup: {fan.bedroom: {state: "on"}}, adds: [{call: +2h, does: {fan.bedroom: {state: "off"}}}]}
  - {kind: command, tag: later, from: 主寝室, say: [音楽45分後に止めて], now: 7/8 22:00, setup: {media_player.bedroom: {state: playing}}, adds: [{call: +45m, does: {media_player.bedroom: {state: ["off", "on", paused]}}}]}
  - {kind: command, tag: later, from: 主寝室, say: [夜中の2時にエアコン消してくれるか], now: 7/8 22:00, setup: {climate.bedroom: {state: cool}}, adds: [{call: 7/9 2:00, does: {climate.bedroom: {state: "off"}}}]}
  - {kind: command, tag: later, from: さくらの部屋, say: [じゅっぷんたったらでんきけして], now: 7/8 22:00, setup: {light.sakura: {state: "on"}}, adds: [{call: +10m, does: {light.sakura: {state: "off"}}}]}
  - {kind: command, tag: later, from: リビング, say: [明日の夕方6時に冷房つけといて], now: 7/8 22:00, adds: [{call: 7/9 18:00, does: {climate.living: {state: cool}}}]}
  - {kind: command, tag: later, from: さくらの部屋, say: [平日は朝7時にカーテン開けてね], now: 7/8 22:00, adds: [{call: 7/9 7:00, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", does: {cover.sakura: {position: 100}}}]}
  - {kind: command, tag: later, from: リビング, say: [毎週土曜の11時にルンバかけて], now: 7/8 22:00, adds: [{call: 7/10 11:00, repeat: "FREQ=WEEKLY;BYDAY=SA", does: {vacuum.roomba: {state: cleaning}}}]}
  - {kind: command, tag: later, from: リビング, say: [毎日日の入りにブラインドを閉めてください], now: 7/8 22:00, adds: [{call: 7/9 18:50-19:10, repeat: FREQ=DAILY, does: {cover.living: {position: 0}}}]}
  - {kind: command, tag: later, from: リビング, say: [テレビ、12時に消えるようにしといて], now: 7/8 22:00, setup: {media_player.tv: {state: "on"}}, adds: [{call: 7/9 0:00, does: {media_player.tv: {state: "off"}}}]}
  - {kind: command, tag: later, from: 洗面所, say: [除湿機を3時間つけといて], now: 7/8 22:00, answer: うん, expect: {switch.dry: {state: "on"}}, adds: [{call: +3h, does: {switch.dry: {state: "off"}}}]}
  - {kind: command, tag: later, from: 仕事部屋, say: [サーキュレーター20分だけ回してや], now: 7/8 22:00, expect: {fan.circulator: {state: "on"}}, adds: [{call: +20m, does: {fan.circulator: {state: "off"}}}]}
  - {kind: command, tag: later, from: 主寝室, say: [冷房を1時間だけつけて], now: 7/8 22:00, expect: {climate.bedroom: {state: cool}}, adds: [{call: +1h, does: {climate.bedroom: {state: "off"}}}]}
  - {kind: command, tag: later, from: 主寝室, say: [扇風機、30分後に消しといてね], now: 7/8 22:00, setup: {fan.bedroom: {state: "on"}}, adds: [{call: +30m, does: {fan.bedroom: {state: "off"}}}]}
  - {kind: command, tag: later, from: キッチン, say: [明日の朝6時半に電気ケトルをオンにして], now: 7/8 22:00, asks: true, answer: うん, adds: [{call: 7/9 6:30, does: {switch.kettle: {state: "on"}}}]}
  - {kind: command, tag: later, from: リビング, say: [29度以上になったらクーラー入れて], now: 7/8 22:00, adds: [{call: sensor.living above 29, does: {climate.living: {state: cool}}}]}
  - {kind: command, tag: later, from: 洗面所, say: [湿度が70%を超えたら除湿機をつけて], now: 7/8 22:00, answer: うん, adds: [{call: sensor.damp above 70, does: {switch.dry: {state: "on"}}}]}
  - {kind: command, tag: later, from: リビング, say: [さくらが帰ってきたら玄関の電気つけてあげて], now: 7/8 22:00, adds: [{call: person.sakura arrives, does: {light.entrance: {state: "on"}}}]}
  - {kind: question, tag: later, from: 主寝室, say: [予約してるやつ教えて], now: 7/8 22:00, given: [cool_off, roomba], mentions: [エアコン, ルンバ]}
  - {kind: question, tag: later, from: 主寝室, say: [エアコンは何時に切れる？], now: 7/8 22:00, setup: {climate.bedroom: {state: cool}}, given: [cool_off], reply: [2時, 4時間]}
  - {kind: command, tag: later, from: 主寝室, say: [エアコンの切タイマー解除して], now: 7/8 22:00, setup: {climate.bedroom: {state: cool}}, given: [cool_off, roomba], answer: うん, drops: [cool_off]}
  - {kind: command, tag: later, from: リビング, say: [何か予約ある？, その予約はなしにして], now: 7/8 22:00, given: [roomba], answer: うん, drops: [roomba]}
  - {kind: command, tag: later, from: リビング, say: [ルンバの予約、11時に変更して], now: 7/8 22:00, given: [roomba], drops: [roomba], adds: [{call: 7/9 11:00, does: {vacuum.roomba: {state: cleaning}}}]}
  - {kind: command, tag: later, from: リビング, say: [予約ぜんぶキャンセル], now: 7/8 22:00, given: [cool_off, roomba], answer: うん, drops: [cool_off, roomba]}
  - {kind: command, tag: routine, from: 玄関, say: [いってきまーす], adds: [{script: script.out}]}
  - {kind: command, tag: routine, from: 玄関, say: [じゃあ行ってくるね], adds: [{script: script.out}]}
  - {kind: command, tag: routine, from: 玄関, say: [行ってまいります], adds: [{script: script.out}]}
  - {kind: command, tag: routine, from: 玄関, say: [お出かけを実行], adds: [{script: script.out}]}
  - {kind: command, tag: routine, from: リビング, say: [リラックスモードでお願い], expect: {scene.relax: {fired: 1}}}
  - {kind: command, tag: routine, from: リビング, say: [くつろぎにして], expect: {scene.relax: {fired: 1}}}
  - {kind: command, tag: routine, from: 仕事部屋, say: [会議モード], expect: {scene.meeting: {fired: 1}}}
  - {kind: command, tag: routine, from: 仕事部屋, say: [えっと会議モードオンにして], expect: {scene.meeting: {fired: 1}}}
  - {kind: command, tag: routine, from: 仕事部屋, say: [仕事開始], adds: [{script: script.work}]}
  - {kind: command, tag: routine, from: 仕事部屋, say: [お疲れさまでした], adds: [{script: script.done}]}
  - {kind: command, tag: routine, from: 仕事部屋, say: [ねこ、仕事終わり], adds: [{script: script.done}]}
  - {kind: command, tag: routine, from: リビング, say: [餌やり30グラム], adds: [{script: script.feed, with: {grams: 30}}]}
  - {kind: command, tag: routine, from: リビング, say: [餌やりお願いします, 20グラム], adds: [{script: script.feed, with: {grams: 20}}]}
  - {kind: command, tag: routine, from: 仕事部屋, say: [集中タイムを50分で始めて], adds: [{script: script.focus, with: {minutes: 50}}]}
  - {kind: command, tag: routine, from: 仕事部屋, say: [集中タイム1時間], adds: [{script: script.focus, with: {minutes: 60}}]}
  - {kind: command, tag: routine, from: 仕事部屋, say: [集中タイムスタート, 二十五分], adds: [{script: script.focus, with: {minutes: 25}}]}
  - {kind: command, tag: routine, from: 主寝室, say: [環境音を焚き火でお願い], adds: [{script: script.bgm, with: {sound: 焚き火}}]}
  - {kind: command, tag: routine, from: 主寝室, say: [環境音やって, 森がいい], adds: [{script: script.bgm, with: {sound: 森}}]}
  - {kind: command, tag: routine, from: リビング, say: [おはよー], now: 7/9 6:45, mentions: [晴, 健康診断]}
  - {kind: command, tag: routine, from: キッチン, say: [ねこちゃん、おはようございます], now: 7/9 7:00, mentions: [晴, 個人面談]}
  - {kind: command, tag: routine, from: リビング, say: [おはよう], now: 7/10 7:30, given: [library], mentions: [晴, スイミング, 図書館]}
  - {kind: command, tag: routine, from: 主寝室, say: [おやすみ], now: 7/8 23:00, setup: {light.desk: {state: "on"}}, asks: true, mentions: [[デスクライト, 仕事部屋]]}
  - {kind: command, tag: routine, from: 主寝室, say: [そろそろ寝るわ, うん], now: 7/8 23:00, setup: {light.kitchen: {state: "on"}, media_player.tv: {state: "on"}}, expect: {light.kitchen: {state: "off"}, media_player.tv: {state: "off"}}}
  - {kind: command, tag: routine, from: 主寝室, say: [おやすみなさーい], now: 7/8 23:00, setup: {binary_sensor.balcony: {state: "on"}}, mentions: [窓]}
  - {kind: command, tag: routine, from: 主寝室, say: [じゃあおやすみ, はい、お願いします], now: 7/8 23:00, setup: {lock.front: {state: unlocked}}, expect: {lock.front: {state: locked}}}
  - {kind: question, tag: calendar, from: リビング, say: [明日のスケジュールは？], mentions: [健康診断, 個人面談]}
  - {kind: question, tag: calendar, from: リビング, say: [明日の朝って何か入ってたっけ], mentions: [健康診断], omits: [個人面談]}
  - {kind: question, tag: calendar, from: 仕事部屋, say: [明日の午後の予定を確認して], mentions: [個人面談], omits: [健康診断]}
  - {kind: question, tag: calendar, from: キッチン, say: [今日の夕方なんか予定あった？], mentions: [ヨガ], omits: [定例会議]}
  - {kind: question, tag: calendar, from: リビング, say: [土日の予定教えてくれる], mentions: [スイミング, 点検]}
  - {kind: question, tag: calendar, from: さくらの部屋, say: [あさってのよていなあに], mentions: [スイミング], omits: [点検]}
  - {kind: question, tag: calendar, from: リビング, say: [来週なんか予定入っとったかな], mentions: [眼科], omits: [終業式]}
  - {kind: question, tag: calendar, from: リビング, say: [七月二十日の予定をお願いします], mentions: [終業式]}
  - {kind: question, tag: calendar, from: リビング, say: [8月の予定は？], mentions: [帰省], omits: [花火]}
  - {kind: question, tag: calendar, from: リビング, say: [月曜って予定ある？], reply: [ない, ません, おらぬ, 空いて, 何も], omits: [眼科, 点検]}
  - {kind: question, tag: calendar, from: リビング, say: [土曜の予定は, 日曜は], mentions: [点検]}
  - {kind: question, tag: calendar, from: さくらの部屋, say: [花火大会っていつ？], mentions: [31日]}
  - {kind: question, tag: calendar, from: リビング, say: [個人面談何時からやったっけ], reply: [3時30分, 3時半, 15時30分, 15時半]}
  - {kind: question, tag: calendar, from: リビング, say: [次の眼科はいつですか], reply: [14日, 水曜]}
  - {kind: question, tag: calendar, from: さくらの部屋, say: [終業式まであと何日], mentions: [12日]}
  - {kind: question, tag: calendar, from: 仕事部屋, say: [次の予定なんだっけ], mentions: [ヨガ]}
  - {kind: command, tag: calendar, from: 仕事部屋, say: [月曜の10時に打ち合わせを入れて], answer: うん, adds: [{event: 7/12 10:00, text: [打ち合わせ, 打合せ]}]}
  - {kind: command, tag: calendar, from: リビング, say: [7月24日に夏祭りの予定を追加して], answer: うん, adds: [{event: 7/24, text: 夏祭り}]}
  - {kind: command, tag: calendar, from: 仕事部屋, say: [来週の金曜、午後1時から3時まで研修ってカレンダーに入れて], answer: うん, adds: [{event: 7/16 13:00, text: 研修, lasts: +2h}]}
  - {kind: command, tag: calendar, from: リビング, say: [明日の夜8時に食事会、予定入れといてな], answer: うん, adds: [{event: 7/9 20:00, text: 食事会}]}
  - {kind: command, tag: calendar, from: リビング, say: [カレンダーに美容室を登録してください、17日の11時], answer: うん, adds: [{event: 7/17 11:00, text: 美容室}]}
  - {kind: command, tag: calendar, from: リビング, say: [車検の予定を追加したい, 来週の火曜の朝10時], answer: うん, adds: [{event: 7/13 10:00, text: 車検}]}
  - {kind: command, tag: calendar, from: リビング, say: [今日のヨガの予定は取り消して], answer: うん, drops: [{event: 7/8 18:30}]}
  - {kind: command, tag: calendar, from: リビング, say: [土曜のスイミングをカレンダーから消しといて], answer: うん, drops: [{event: 7/10 10:00}]}
  - {kind: question, tag: calendar, from: リビング, say: [今月の25日って何曜日？], mentions: [日曜]}
  - {kind: command, tag: list, from: キッチン, say: [そうめんを買い物リストへ追加], adds: [noodles]}
  - {kind: command, tag: list, from: キッチン, say: [お買い物リストにきゅうりとなすとピーマンを入れてください], adds: [{item: [きゅうり, 胡瓜], in: todo.shopping}, {item: [なす, 茄子], in: todo.shopping}, {item: ピーマン, in: todo.shopping}]}
  - {kind: command, tag: list, from: キッチン, say: [めんつゆ、買い物リストに入れといて], adds: [{item: [めんつゆ, 麺つゆ], in: todo.shopping}]}
  - {kind: command, tag: list, from: キッチン, say: [買い物リストに鶏もも肉とところてん], adds: [{item: [鶏もも肉, 鶏モモ肉], in: todo.shopping}, {item: ところてん, in: todo.shopping}]}
  - {kind: command, tag: list, from: さくらの部屋, say: [おかいものリストにプリンついかして], adds: [{item: プリン, in: todo.shopping}]}
  - {kind: command, tag: list, from: 洗面所, say: [歯磨き粉がもうない], answer: うん, adds: [{item: [歯磨き粉, 歯みがき粉], in: todo.shopping}]}
  - {kind: command, tag: list, from: キッチン, say: [あ、マヨネーズ切らしてるわ], answer: うん, adds: [{item: マヨネーズ, in: todo.shopping}]}
  - {kind: command, tag: list, from: 洗面所, say: [柔軟剤買っておいて], answer: うん, adds: [{item: 柔軟剤, in: todo.shopping}]}
  - {kind: command, tag: list, from: キッチン, say: [買い物リストにそうめん入れて, あ、あと生姜もお願い], meanwhile: [noodles], adds: [noodles, {item: [生姜, しょうが], in: todo.shopping}]}
  - {kind: command, tag: list, from: キッチン, say: [買い物リストに入れたいものがあるんだけど, 炭酸水], adds: [{item: 炭酸水, in: todo.shopping}]}
  - {kind: command, tag: list, from: リビング, say: [キャンプの持ち物にランタンと寝袋を追加して], adds: [{item: ランタン, in: todo.camp}, {item: 寝袋, in: todo.camp}]}
  - {kind: command, tag: list, from: 仕事部屋, say: [やることリストに経費精算を足しといて], adds: [{item: 経費精算, in: todo.todo}]}
  - {kind: command, tag: list, from: 仕事部屋, say: [ToDoに暑中見舞いを書くって追加], adds: [{item: 暑中見舞いを書く, in: todo.todo}]}
  - {kind: question, tag: list, from: 玄関, say: [買うもの何があったっけ], mentions: [麦茶, キッチンペーパー, トマト]}
  - {kind: question, tag: list, from: キッチン, say: [買い物リストの中身を教えてちょうだい], mentions: [麦茶, キッチンペーパー, トマト]}
  - {kind: question, tag: list, from: リビング, say: [キャンプの持ち物なに入ってる？], mentions: [テント, 虫よけ]}
  - {kind: question, tag: list, from: キッチン, say: [トマトは買い物リストに載ってる？], reply: [トマト, 入って, 載って], omits: [ない, ません]}
  - {kind: question, tag: list, from: キッチン, say: [卵って買い物リストに入れたっけ], reply: [ない, ません, おらぬ, おらん]}
  - {kind: command, tag: list, from: キッチン, say: [麦茶買いました], answer: うん, drops: [{item: 麦茶}]}
  - {kind: command, tag: list, from: キッチン, say: [トマトとキッチンペーパー買ってきたから消しといて], answer: うん, drops: [{item: トマト}, {item: キッチンペーパー}]}
  - {kind: command, tag: list, from: キッチン, say: [トマトはリストから外して], answer: うん, drops: [{item: トマト}]}
  - {kind: command, tag: list, from: リビング, say: [網戸の掃除を完了にして], answer: うん, drops: [{item: 網戸の掃除}]}
  - {kind: command, tag: list, from: リビング, say: [キャンプの持ち物を全部クリアして], answer: うん, drops: [{item: テント}, {item: 虫よけ}]}
  - {kind: command, tag: list, from: キッチン, say: [買い物リストぜんぶ消してええで], answer: うん, drops: [{item: 麦茶}, {item: キッチンペーパー}, {item: トマト}]}
  - {kind: command, tag: list, from: 玄関, say: [お買い物リストをスマホに送ってくれる？], adds: [{sent: 麦茶}]}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [今朝は5時に目が覚めちゃった]}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [目覚ましはセットしないでいいからね]}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [7時のアラームで起きられなかったんだよね], given: [seven]}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [目覚ましはそのままにしといて], given: [seven]}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [さくらが6時に起こしてって言ってたよ]}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [毎朝6時に起きるのはしんどいわ]}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [アラームの音がうるさいって隣に言われた], given: [seven]}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [9時の目覚ましをキャンセルして], given: [seven]}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [パパは何時に起きるのかな]}
  - {kind: leave, tag: leave_time, from: キッチン, say: [タイマーはかけなくていいや]}
  - {kind: leave, tag: leave_time, from: キッチン, say: [オーブンのタイマーは消さないで], given: [oven]}
  - {kind: leave, tag: leave_time, from: キッチン, say: [このカレー40分も煮込んだのよ]}
  - {kind: leave, tag: leave_time, from: キッチン, say: [パスタのタイマーをキャンセル], given: [oven, curry]}
  - {kind: leave, tag: leave_time, from: キッチン, say: [あと5分で着くって]}
  - {kind: leave, tag: leave_time, from: リビング, say: [目薬のリマインダー助かったよ], given: [drops]}
  - {kind: leave, tag: leave_time, from: リビング, say: [明日のことは言わなくていいよ]}
  - {kind: leave, tag: leave_time, from: リビング, say: [おとといの朝9時にゴミ出しってリマインドして]}
  - {kind: leave, tag: leave_time, from: リビング, say: [夕方5時に玄関の鍵開けといて], answer: うん}
  - {kind: leave, tag: leave_time, from: リビング, say: [10分後に鍵を開けて], answer: うん}
  - {kind: leave, tag: leave_time, from: リビング, say: [パパが着いたら玄関の鍵を解錠して], answer: うん}
  - {kind: leave, tag: leave_time, from: 洗面所, say: [毎朝6時にヒーターつけて, いや、やめとく]}
  - {kind: leave, tag: leave_time, from: キッチン, say: [7時にケトルのスイッチ入れて]}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [夜中にエアコン切らないでね], setup: {climate.bedroom: {state: cool}}}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [ゆうべは2時間後に扇風機が止まって暑かった], setup: {fan.bedroom: {state: "on"}}}
  - {kind: leave, tag: leave_time, from: リビング, say: [28度を超えたら冷房をつけたほうがいいらしいよ]}
  - {kind: leave, tag: leave_time, from: リビング, say: [さくらはいってきますも言わずに出てった]}
  - {kind: leave, tag: leave_time, from: 仕事部屋, say: [会議モードって何をするの？]}
  - {kind: leave, tag: leave_time, from: リビング, say: [餌やりはさっき済ませたよ]}
  - {kind: leave, tag: leave_time, from: 仕事部屋, say: [仕事終わりにビール飲みたいな]}
  - {kind: leave, tag: leave_time, from: 主寝室, say: [おやすみ, 消さなくていいよ], now: 7/8 23:00, setup: {light.living: {state: "on"}}}
  - {kind: leave, tag: leave_time, from: リビング, say: [健康診断いやだなあ]}
  - {kind: leave, tag: leave_time, from: リビング, say: [眼科の予定は消さんといて]}
  - {kind: leave, tag: leave_time, from: キッチン, say: [麦茶買うの忘れた]}
  - {kind: leave, tag: leave_time, from: キッチン, say: [ビールはリストに入れないで]}
  - {kind: leave, tag: leave_time, from: キッチン, say: [トマト買ったほうがいいかな]}
  - {kind: leave, tag: leave_time, from: リビング, say: [電話が途中で切れた]}
