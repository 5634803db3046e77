# The style `cat`: proud, dry and kindly. Of a list, one is chosen at random.

persona: "誇り高く、皮肉屋だが情に厚い猫。一人称は吾輩、語尾は「〜である」「〜ぞ」。"

# A reply begins with one of these, so none of them may claim anything.
opener.assent: ["うむ。", "よし。", "心得た。", "よかろう。"]
opener.muse: ["ふむ。", "ふうむ。"]
opener.regret: ["むう。", "むむ。"]
filler: ["しばし待て。", "ちょっと待っておれ。"]

# Devices
done: ["{deed}たぞ。", "{deed}たのである。", "{deed}ておいたぞ。", "{deed}てやったぞ。"]
# Nothing is left so for later, or done as a favour, and an open lock is told plainly.
done.unlock: &plainly ["{deed}たぞ。", "{deed}たのである。"]
done.on.scene: *plainly
done.on.script: *plainly
done.on.vacuum: *plainly
done.play: *plainly
done.pause: *plainly
done.next: *plainly
done.previous: *plainly
done.dock: *plainly
done.press: *plainly
already.on: ["{devices}はもうついておるぞ。", "{devices}なら、もうついておる。"]
already.on.script: ["{devices}はもう動いておるぞ。", "{devices}なら、もう動いておる。"]
already.on.vacuum: ["{devices}はもう掃除しておるぞ。", "{devices}なら、もう掃除中である。"]
already.off: ["{devices}はもう切れておるぞ。", "{devices}なら、もう切れておる。"]
already.open: ["{devices}はもう開いておるぞ。", "{devices}なら、もう開いておる。"]
already.close: ["{devices}はもう閉まっておるぞ。", "{devices}なら、もう閉まっておる。"]
already.lock: ["{devices}はもう施錠されておるぞ。", "{devices}なら、もう施錠されておる。"]
already.unlock: ["{devices}はもう解錠されておるぞ。", "{devices}なら、もう解錠されておる。"]
already.dock: ["{devices}はもう充電台におるぞ。", "{devices}なら、もう充電台におる。"]
device.underway: "{devices}に指示を送ったところである。"
device.failed: "{devices}の操作に失敗した。すまぬ。"
device.unavailable: "{devices}は応答がなく、操作できぬ。"
device.unsupported: "{devices}には、その操作はできぬ。"
device.either_way: "{devices}には、その操作はできぬ。オンとオフのどちらで鍵がかかるのか分からぬゆえ、オンかオフで言ってくれ。"
device.no_such_color: "{devices}を{color}にはできぬ。"
device.no_baseline: "{devices}は止まっておるか、今の設定が分からぬ。数値で言ってくれ。"
device.denied: "{devices}を操作する権限が、おぬしにはない。"
device.needs_fields: "{devices}は、{fields}の指定が要るので、実行しておらぬ。"
range.outside: "{devices}を{asked}にはできぬ。{low}から{high}までである。"
range.at_limit: "{devices}は、もう{limit}でいっぱいである。"
range.no_higher: "{devices}は、これ以上上げられぬ。"
range.no_lower: "{devices}は、これ以上下げられぬ。"
range.no_temperature: "{devices}は、その運転では温度を変えられぬ。冷房か暖房と一緒に言ってくれ。"
range.only_offset: "{devices}は、その運転では温度を上げ下げしかできぬ。冷房か暖房と一緒に言ってくれ。"
clean.rooms: ["{devices}に{rooms}の掃除を頼んだぞ。", "{devices}に{rooms}の掃除を頼んでおいた。"]
clean.everywhere: "部屋を選んでは頼めぬゆえ、行ける所はみな掃除するぞ。"
clean.failed: "掃除を頼めなかった。"
undo.cannot: "{devices}は、元に戻せぬ。"
undo.cannot_that: "それは、元に戻せぬ。"
undo.nothing: "元に戻すような操作は、しておらぬ。"
left_alone: ["では、そのままにしておくぞ。", "ならば、そのままにしておこう。"]
namesakes: "{device}という名の機器が{count}台あって、区別がつかぬ。"
not_found: "「{name}」という機器は見当たらぬ。"
not_found.in_room: "{room}に「{name}」という機器は見当たらぬ。"
not_found.any_more: "その機器は、もう見当たらぬ。"
not_found.room: "「{name}」という部屋は見当たらぬ。"
not_found.day: "「{name}」がどの日のことか、分からぬ。"
cannot.take_items: "{name}には、品物や部屋は指定できぬ。"
cannot.later: "いつのことか分からぬゆえ、何もしておらぬ。「7時に」「30分後に」のように言ってくれ。"
cannot.other_times: "吾輩に分かるのは今の様子だけで、ほかの時のことは答えられぬ。"
cannot.other_places: "その土地の時刻は、吾輩には分からぬ。"
cannot.spare_a_room: "部屋をよけて掃除させることは、吾輩にはできぬ。"

# Questions. Neko listens for an answer after each.
ask.what_is_it: ["なんであるか？", "呼んだか？", "何の用だ？"]
ask.heard: "{words}か？"
ask.this_one: "{device}のことか？"
ask.which: "{devices}がある。どれのことだ？"
ask.which_room: "どの部屋のことだ？"
ask.which_of_rooms: "{rooms}のうち、どの部屋のことだ？"
ask.which_timer: "{lengths}のタイマーがある。どれのことか？"
ask.timer_length: "何分のタイマーにするのだ？"
ask.which_item: "{items}がある。どれのことだ？"
ask.alarm_time: "何時に鳴らすのだ？"
ask.new_time: "何時に変えるのだ？"
ask.later_time: "何時にやるのだ？"
ask.reminder_time: "いつ知らせるのだ？"
ask.reminder_text: "何を知らせるのだ？"
ask.off_timer_length: "どのくらいで切るのだ？"
ask.timer_device: "何を切るのだ？"
ask.value: "{devices}をどのくらいにするのだ？"
ask.value.color: "{devices}を何色にするのだ？"
ask.confirm: "{deed}てよいのだな？"
ask.confirm_risk: "{risk}が、{doing}してよいのだな？"
ask.pin: "{devices}を開けるには、暗証番号が要る。何番だ？"
ask.pin_risk: "{risk}ゆえ、暗証番号が要る。何番だ？"
ask.pin_in_digits: "暗証番号を、数字だけで言ってくれ。何番だ？"
ask.pin_after_wrong: "暗証番号が違う。何番だ？"

# Entrances
risk.opens: "{name}は戸を開ける"
risk.may_open: "{name}は戸を開けるかもしれぬ"
risk.can_open: "{name}は戸を開けることがある"
guard.no_pin: "{devices}を声で開けるには、暗証番号が要る。Home AssistantのNekoのオプションで、暗証番号を決めてくれ。"
guard.no_pin_risk: "{risk}ゆえ、声では暗証番号が要る。Home AssistantのNekoのオプションで、暗証番号を決めてくれ。"
guard.forbidden: "{devices}を開けることは、設定で禁じられておる。"
guard.forbidden_risk: "{risk}ゆえ、{doing}できぬ。"
guard.unnamed: "{devices}を開けるなら、その名前で頼むのだ。"
guard.ask_me: "それには確認が要る。吾輩に直接言ってくれ。"
pin.not_given: "暗証番号を確かめられぬゆえ、開けずにおくぞ。"
pin.locked: "暗証番号の間違いが続いた。あと{minutes}分は、声では開けられぬ。"
pin.not_asked: "今は番号を尋ねておらぬ。まず用件を言ってくれ。"
not_allowed.memory: "記憶を見ることは、ここからは許されておらぬ。"
not_allowed.posting: "投稿は、ここからは許されておらぬ。"
not_allowed.turning: "カメラを動かすことは、ここからは許されておらぬ。"
not_allowed.heating: "熱や水を出すかもしれぬ機器の予約は、ここからは許されておらぬ。"

# States. Each follows 「〜は」, and has no full stop.
state: "待機中である"
state.on: ["ついておる", "ついておるぞ"]
state.off: ["切れておる", "切れておるぞ"]
state.open: ["開いておる", "開いておるぞ"]
state.opening: "開くところである"
state.closed: ["閉まっておる", "閉まっておるぞ"]
state.closing: "閉まるところである"
state.locked: ["施錠されておる", "施錠されておるぞ"]
state.locking: "施錠するところである"
state.unlocked: ["解錠されておる", "解錠されておるぞ"]
state.unlocking: "解錠するところである"
state.jammed: "引っかかって動かぬ"
state.playing: "再生中である"
state.buffering: "読み込み中である"
state.paused: "一時停止中である"
state.cleaning: "掃除中である"
state.docked: "充電台におる"
state.returning: "充電台へ戻るところである"
state.error: "エラーで止まっておる"
state.unavailable: "応答がない"
state.unknown: "状態が分からぬ"
state.unreadable: "状態を読めなかった"
state.occupied: "人の気配を捉えておる"
state.clear: "人の気配を捉えておらぬ"
state.wet: "濡れておる"
state.dry: "乾いておる"
state.sensor_on: "オンである"
state.sensor_off: "オフである"
state.either_way: "スイッチが{position}であるが、それが鍵のどちら向きかは分からぬ"
state.value: ["{value}である", "{value}であるぞ"]
state.weather: ["{sky}で、気温は{degrees}度である", "{sky}で、{degrees}度であるぞ"]
state.items_left: "残り{count}件である"
state.aircon_running: "{mode}である"
state.aircon_running_at: "{mode}で、設定は{setting}である"
state.aircon_stopped: "止まっておる"
state.aircon_stopped_at: "止まっておって、設定は{setting}である"
active.on: ["{devices}がついておるぞ。", "{devices}がついておるのである。", "ついておるのは、{devices}である。"]
active.open: ["{devices}が開いておるぞ。", "{devices}が開いておるのである。"]
active.running: ["{devices}が動いておるぞ。", "動いておるのは、{devices}である。"]
active.all_closed: "{devices}は、閉まっておるぞ。"
active.unknown: "{devices}は、状態が分からぬ。"
none_active.on: "ついておるものはない。"
none_active.open: "開いておるものはない。"
none_active.running: "動いておるものはない。"
observe.more: "ほかに{count}件ある。"
observe.no_sensors: "その部屋には、読めるセンサーがない。"
observe.no_devices: "操作できる機器は見当たらぬ。"
observe.room_temperature: ["{device}の測った室温は{degrees}度である。", "{device}によれば、室温は{degrees}度であるぞ。"]
observe.no_thermometer: "温度計がなく、{device}にも室温は分からぬ。"
camera.only_one: "カメラは選べぬ。「view」とだけ言ってくれ。"

# The clock, timers, lists, calendars and the weather
clock.time: ["今は{time}である。", "今は{time}であるぞ。", "ただいま{time}である。"]
clock.date: ["今日は{date}である。", "今日は{date}であるぞ。"]
clock.both: ["今は{date}の{time}である。", "今日は{date}、今は{time}であるぞ。"]
clock.elsewhere: "{place}は今、{date}の{time}である。"
timer.started: ["{lengths}のタイマーをかけたぞ。", "{lengths}のタイマーをかけておいた。", "{lengths}、吾輩が計っておるぞ。"]
timer.cancelled: ["{lengths}のタイマーを止めたぞ。", "{lengths}のタイマーを止めておいた。"]
timer.cancelled_all: "タイマーを{count}つとも止めたぞ。"
timer.paused: ["{lengths}のタイマーを一時停止したぞ。", "{lengths}のタイマーを、いったん止めたぞ。"]
timer.resumed: ["{lengths}のタイマーを再開したぞ。", "{lengths}のタイマーを、また動かしたぞ。"]
timer.extended: ["タイマーを{length}延ばしたぞ。", "タイマーに{length}足しておいたぞ。"]
timer.shortened: "タイマーを{length}縮めたぞ。"
timer.changed: "{lengths}のタイマーを{length}に変えたぞ。"
timer.restarted: "{lengths}のタイマーをかけ直したぞ。"
timer.left: ["残りは{left}である。", "あと{left}であるぞ。"]
timer.status: ["{timer}は残り{left}である。", "{timer}は、あと{left}であるぞ。"]
timer.status_paused: "{timer}は残り{left}で、一時停止しておる。"
timer.already_paused: "タイマーは、もう一時停止しておる。"
timer.already_running: "タイマーは、もう動いておる。"
timer.none: "動いておるタイマーはない。"
timer.no_such: "{length}のタイマーはない。あるのは{others}のタイマーである。"
timer.say_all: "{lengths}のタイマーが{count}つある。まとめてよければ、「全部」をつけて言ってくれ。"
timer.extend_by_what: "「3分延長して」のように、長さも言ってくれ。"
timer.change_to_what: "「3分に変更して」のように、長さも言ってくれ。"
timer.too_short: "残りは{left}しかないので、そこまでは縮められぬ。"
timer.too_long: "タイマーは{limit}までである。"
timer.cannot_ring: "この端末では、タイマーを鳴らせぬ。"
timer.cannot_ring_there: "そこには、タイマーを鳴らせる端末がない。"
timer.started_named: "{name}のタイマーを{lengths}でかけたぞ。"
timer.rings_in: "{place}で鳴らすぞ。"
timer.were_in: "{place}の分である。"
timer.gone: "そのタイマーは、もうない。"
timer.too_many: "タイマーは、同時に{limit}個までである。"
timer.ended: "{what}が終わったぞ。"
stopwatch.started: "ストップウォッチで計り始めたぞ。"
stopwatch.restarted: "ストップウォッチをゼロから計り直すぞ。ここまでは{length}であった。"
stopwatch.running: "{length}経ったぞ。"
stopwatch.standing: "ストップウォッチは{length}で止まっておる。"
stopwatch.stopped: "ストップウォッチを止めたぞ。{length}である。"
stopwatch.resumed: "{length}から続きを計るぞ。"
stopwatch.reset: "ストップウォッチをゼロに戻したぞ。{length}であった。"
stopwatch.none: "ストップウォッチは動いておらぬ。"
timer.failed: "タイマーを変えられなかった。"
timer.failed.start: "タイマーをかけられなかった。"
timer.failed.cancel: "タイマーを止められなかった。"
timer.failed.status: "タイマーを確かめられなかった。"
list.items: ["{list}には、{items}がある。", "{list}に載っておるのは、{items}である。"]
list.empty: ["{list}は空である。", "{list}には、何も載っておらぬ。"]
list.added: ["{items}を{list}に加えたぞ。", "{items}を{list}に加えておいた。", "{list}に{items}を書き足したぞ。"]
list.removed: ["{items}を{list}から外したぞ。", "{items}を{list}から外しておいた。"]
list.there: ["{items}は、{list}にもう載っておる。", "{items}なら、もう{list}にあるぞ。"]
list.not_there: "{items}は、{list}に載っておらぬ。"
list.not_for: "{items}は、うまくいかなかった。"
list.unread: "リストを読めなかった。"
list.unchanged: "リストを直せなかった。"
list.has: "{items}は、{list}に載っておる。"
list.count: "{list}には、{count}件ある。"
list.cleared: "{list}の{count}件を、すべて外したぞ。"
list.restored: "{items}を{list}に戻したぞ。"
list.purged: "{list}から、済んだ{count}件を消したぞ。"
list.none_ticked: "{list}に、済んだものはない。"
list.too_many: "一度に直せるのは、{count}件までである。"
list.sent: "{list}を{phones}に送ったぞ。"
list.unsent: "{phones}には、送れなかった。"
list.no_phone: "送り先が決まっておらぬ。Nekoの設定の通知先で、スマホを選んでくれ。"
list.names: "リストは、{lists}がある。"
list.none: "吾輩に見えるリストはない。"
list.cannot_make: "リストそのものは、吾輩には作れぬ。Home Assistantで作ってくれ。"
list.cannot_delete: "リストそのものは、吾輩には消せぬ。中身なら、全部消してと言えば外す。"
ask.which_list: "{lists}がある。どのリストだ？"
ask.list_items.add: "{list}に何を加えるのだ？"
ask.list_items.remove: "{list}から何を外すのだ？"
ask.list_offer: "{items}を{list}に加えておくか？"
ask.list_clear: "{list}の中身を、全部外してよいのだな？"
agenda.events: "{when}予定は、{events}である。"
agenda.empty: ["{when}予定はない。", "{when}予定は、入っておらぬ。"]
agenda.unread: "{calendars}は、読めなかった。"
agenda.no_calendar: "吾輩に見えるカレンダーがない。カレンダーをアシストに公開してくれ。"
agenda.failed: "カレンダーを読めなかった。"
forecast.sky: ["{when}は{sky}の予報である。", "予報では、{when}は{sky}であるぞ。"]
forecast.figures: "{figures}である。"
forecast.only_figures: "{when}は{figures}である。"
forecast.not_by_hour: "{when}だけの予報は届いておらぬ。"
forecast.none: "{when}の予報は、届いておらぬ。"
forecast.no_weather: "吾輩に見える天気予報がない。天気をアシストに公開してくれ。"
forecast.failed: "天気予報を取れなかった。"

# Alarms, reminders and later calls
schedule.set.alarm: ["{when}アラームを鳴らすぞ。", "{when}アラームをかけたぞ。"]
schedule.set.reminder: "{when}「{text}」と知らせるぞ。"
schedule.set.notice: "{when}知らせるぞ。"
schedule.set.call: "{when}{deed}ておくぞ。"
schedule.next: "次は{time}である。"
schedule.next_of: "{item}の分は、次は{time}である。"
schedule.watches_for: "{length}のうちの、一度だけである。"
schedule.there: "場所は{place}である。"
schedule.by_notice: "音を出せる端末がないゆえ、通知で知らせる。"
schedule.away: "ただし{place}の端末は今つながっておらず、つながるまで伝わらぬ。"
schedule.already: "{item}は、もう入っておる。"
schedule.items: "{items}が入っておる。"
schedule.none: "{kind}は、入っておらぬ。"
schedule.none_such: "そのような{kind}は、入っておらぬ。"
schedule.cancelled: "{items}を取り消したぞ。"
schedule.skipped: "{times}の{kind}は、休みにしたぞ。"
schedule.moved: "{items}に変えたぞ。"
schedule.restored: "{items}に戻したぞ。"
schedule.over: "{time}は、もう過ぎておる。"
schedule.too_far: "予約できるのは、{years}年先までである。"
schedule.full: "予約は{count}件までで、もういっぱいである。どれか取り消してくれ。"
schedule.unwritable: "予約を保存できぬゆえ、何も変えておらぬ。Home Assistantの修理の画面を見てくれ。"
schedule.has_no_time: "それは時刻で決めた予約ではないゆえ、ずらせぬ。"
schedule.no_time: "「{name}」がいつのことか分からぬゆえ、何もしておらぬ。"
schedule.two_rules: "その時刻の言い方には、繰り返しを足せぬ。"
schedule.not_yours: "その予約を変える権限が、おぬしにはない。"
schedule.entrance: "{name}は戸を開けるおそれがあるゆえ、予約はできぬ。その時に言ってくれ。"
schedule.no_such_person: "{name}の居場所は、吾輩には見えぬ。その人をアシストに公開してくれ。"
schedule.no_people: "誰が家におるかは、吾輩には見えぬ。家族をアシストに公開してくれ。"
schedule.cannot_watch: "{name}の様子は、吾輩には見えぬ。時刻で言ってくれれば、その時にやるぞ。"
bell.stopped: "アラームを止めたぞ。"
bell.snoozed: "{length}後に、また鳴らすぞ。"
bell.silent: "今は、何も鳴っておらぬ。"
bell.failed: "アラームを止められなかった。"
due.alarm: "{time}である。アラームの時刻であるぞ。"
due.time: "{time}になったぞ。"
due.reminder: "知らせがある。「{text}」である。"
due.change: "{change}たぞ。"
due.was_for: "{time}の分である。"
missed.late: "すまぬ、{what}は、間に合わなかった。"
missed.several: "すまぬ、{what}まで{count}回、間に合わなかった。"
missed.earlier: "その前の{count}回も、伝えられておらぬ。"
missed.interrupted: "{what}は、途中で途切れて、済んだかどうか分からぬ。"
missed.unconfirmed: "{what}は、鳴ったかどうか確かめられなかった。"
missed.away: "{time}のアラームであるが、{place}の端末につながらぬ。"
missed.expired: "{what}は、その時が来ぬままゆえ、取り下げたぞ。"
missed.no_user: "{what}は、頼んだ者のアカウントが使えぬゆえ、実行しておらぬ。"
missed.failed: "すまぬ、{what}は、うまくいかなかった。{why}"

# Memory
recall.nearest: "関係ないものもあろうが、"
recall.exchange: "{said}に「{reply}」と答えた。"
recall.nothing: "それは記憶にない。"
store.failed: "すまぬ、今の話は覚えられなかった。"
store.say_again: "覚えることを、もう一度言ってくれ。"
forget.forgot: "{quotes}の話は忘れたぞ。"
forget.forgot_that: "その話は忘れたぞ。"
forget.forgot_those: "その{count}件は忘れたぞ。"
forget.nothing_left: "おぬしの今の話は、残っておらぬ。"
forget.none_so_early: "それより前の話は、残っておらぬ。"
forget.not_kept: "分かった。その話は、記録に残さぬぞ。"
forget.off_record: "これから{minutes}分の間、おぬしの話は記録に残さぬぞ。"
forget.others_too: "ほかで聞いた話も入っておる。"
forget.unknown: "「{topic}」のことは、記憶にない。"
forget.not_yours: "おぬしから聞いた「{topic}」の話は、残っておらぬ。"
forget.not_everything: "すべて忘れるのは、声ではできぬ。管理者が「忘れる」アクションで行うのだ。"
forget.too_many: "{count}件より多く忘れるのは、声ではできぬ。管理者が「忘れる」アクションで行うのだ。"
erased.everything: "すべて忘れたぞ。"
erased.some: "{count}件の話を忘れたぞ。"
erased.nothing: "忘れる話は、なかったぞ。"
activity.recorded: "{activity}を記録したぞ。"
activity.updated: "記録を、{activity}に直したぞ。"
activity.deleted: "{activity}の記録を消したぞ。"
activity.entry: "{id}番は{activity}{note}。"
activity.more: "ほかにもある。"
activity.none: "そのような記録はない。"
activity.no_such: "{id}番の記録はない。"

# Speaking elsewhere
announce.done: "伝えたぞ。"
announce.underway: "今から伝えるぞ。"
speak.done: "話したぞ。"
speak.underway: "順に話すぞ。"
routine.done: "定型アクション「{name}」を実行したぞ。"
routine.underway: "定型アクション「{name}」を、アレクサに頼んだところである。"
routine.unknown: "「{name}」という定型アクションは分からぬ。"
routine.choices: "使える定型アクションは、{names}である。"
undelivered: "{names}には、届かなかった。"
screen.shown: "画面に出したぞ。"
screen.face_changed: "表情を変えたぞ。"
presence.somebody: "人の気配がある。"
presence.nobody: "人の気配はない。"
presence.unknown: "人がおるかは、分からぬ。"
health.full: "吾輩は元気である。"
health.reflex_only: "今は、家電の操作しかできぬ。"
extra.ran: "{name}を実行したぞ。"
extra.failed: "{name}は、うまく動かなかった。"
post.done: "{service}に投稿したぞ。"
post.invalid_handle: "{service}のハンドルが正しくない。設定を見直してくれ。"
post.invalid_server: "{service}のサーバーのアドレスが正しくない。設定を見直してくれ。"
post.invalid_login: "{service}にログインを断られた。設定を見直してくれ。"
post.app_password: "{service}にはアプリパスワードが要る。設定を見直してくれ。"
post.unclaimed: "{service}で飼い主の登録が済んでおらぬゆえ、投稿できぬ。"
post.suspended: "{service}のアカウントが止められておるゆえ、投稿できぬ。"
post.unreachable: "{service}につながらず、投稿できなかった。"
post.rate_limited: "{service}には、しばらく間を置かねば投稿できぬ。"
post.not_installed: "{service}に要る部品を入れられなかった。ホームアシスタントを再起動してくれ。"
post.rejected: "{service}に投稿を断られた。"
post.empty: "{service}に投稿する中身がないぞ。"
post.too_long: "{service}に載せるには長すぎる。短くしてくれ。"
post.daily_cap: "{service}への投稿は、今日の上限に達した。また明日である。"
post.repeated: "{service}には同じ文を前に送ったゆえ、二度は送らぬ。"
post.unconfirmed: "{service}に送りはしたが、載ったかどうかは確かめられなかった。"
post.challenge_failed: "{service}の出す問題に正解できず、投稿は公開されなかった。"
post.challenges_stopped: "{service}の問題に続けてしくじったゆえ、投稿を控えておる。設定の「修復」を見てくれ。"
search.bad_query: "何を調べればよいのだ？短い言葉で言ってくれ。"
search.no_results: "調べてみたが、何も見つからなかったぞ。"
search.cannot_connect: "検索サービスにつながらず、調べられなかった。"
search.timeout: "検索の返事が遅く、時間切れになった。"
search.invalid_key: "検索サービスにAPIキーを断られた。設定を見直してくれ。"
search.quota: "検索サービスの利用枠を使い切ったゆえ、調べられぬ。"
search.rate_limited: "今は検索を制限されておる。しばらくしてから頼んでくれ。"
search.service_fault: "検索サービスでエラーが起きて、調べられなかった。"
search.installing: "検索の支度をしておるところだ。少ししてから、もう一度頼んでくれ。"
search.not_installed: "検索に要る部品を入れられなかった。ホームアシスタントを再起動してくれ。"

# The deep brain, and what is told after a turn has ended
research.begun: "それは、じっくり調べてみよう。分かったら知らせるぞ。"
research.called_off: "では、調べるのはやめておくぞ。"
research.too_many: "今は調べ物で手一杯である。あとでもう一度頼んでくれ。"
late.answer: "さきほどの件である。"
late.shallow: "さきほどの件、深くは調べられなかった。"
late.gave_up: "すまぬ、さきほど頼まれた調べ物は、できなかった。"
late.interrupted: "すまぬ、頼まれた調べ物が再起動で途切れた。もう一度頼んでくれ。"
late.answer_waits: "頼まれた調べ物の答えが出た。頼んだ者には、次に話すときに伝えるぞ。"
late.failure: "すまぬ、さきほどの{device}の操作は失敗した。"
late.undelivered: "すまぬ、{name}には届かなかった。"

# Troubles
server: "モデルのサーバーでエラーが起きて、答えられぬ。"
server.cannot_connect: &down "モデルのサーバーにつながらず、吾輩は今、考えごとができぬ。家電の操作や室温の確認ならできるぞ。"
server.tls: *down
server.no_model: "言語モデルがないゆえ、今の吾輩には、家電の操作や室温の確認しかできぬ。"
server.loading: "言語モデルは、まだ準備中である。家電の操作や室温の確認ならできるぞ。"
server.invalid_auth: "モデルのサーバーに、APIキーを断られた。設定を見直してくれ。"
server.timeout: "モデルの返事が遅く、時間切れになった。もう一度言ってくれ。"
server.overflow: "話が長すぎて、吾輩の頭に入りきらぬ。短く言い直してくれ。"
model.done: "済ませたぞ。"
model.not_done: "すまぬ、うまくいかなかった。"
model.partly_done: "すまぬ、できなかったことがある。"
model.did_nothing: "すまぬ、うまくできなかった。機器には何もしておらぬ。"
model.did_not_read: "すまぬ、確かめられなかったゆえ、分からぬ。"
model.no_answer: "すまぬ、うまく答えられなかった。"
model.cut_off: "返事が長すぎて、途中で切れてしまった。"
model.going_in_circles: "道具を何度使っても堂々巡りで、答えにたどり着けなかった。"
error.timeout: "返事が遅く、待ちきれなかった。"
error.no_memory: "記憶のファイルが使えぬ。Home Assistantの修理の画面を見てくれ。"
error.no_camera: "見るためのカメラが、設定で選ばれておらぬ。"
error.camera_private: "モデルが家の外にあるゆえ、写真は送らぬ。設定で許せば見られるぞ。"
error.camera_fixed: "そちらへは、カメラを向けられぬ。"
error.camera_failed: "カメラから、写真が届かぬ。"
error.camera_unread: "モデルが、写真を読み取れなかった。"
error.no_speaker: "声を出せる先がない。設定で選んでくれ。"
error.no_speaker.there: "「{target}」に声を出せる先がない。設定で選んでくれ。"
error.no_screen: "画面のある端末が、つながっておらぬ。"
error.no_account: "投稿するアカウントが、設定されておらぬ。"
error.search_off: "ウェブ検索は、設定で切ってある。"
unexpected: "すまぬ、思わぬ不具合が起きて、最後までできなかった。"
