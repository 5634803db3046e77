# The home that MASSIVE's sentences are said in. Each takes the place of the one case's `say`.
now: 2027-05-12 09:00:00  # a Wednesday
areas:
  - {name: リビング}
entities:
  - {id: light.living, name: 照明, area: リビング, state: "on", brightness: 100}
services:
  - {id: todo.shopping, name: 買い物リスト, items: [牛乳, 卵, りんご, パン]}
  - {id: todo.tasks, name: やることリスト, items: [洗濯, 銀行に行く]}
  - id: calendar.own
    name: カレンダー
    events:
      - [5/12 14:00, 会議]
      - [5/13 10:00, 歯医者]
      - [5/14 19:00, 夕食会]
      - [5/15, 母の誕生日]
      - [5/18 15:00, 打ち合わせ]
cases:
  - kind: leave
    from: リビング
    say: []
    given:
      - {alarm: 5/13 6:00, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}
      - {alarm: 5/13 7:00}
      - {reminder: 5/12 17:00, text: 薬を飲む}
