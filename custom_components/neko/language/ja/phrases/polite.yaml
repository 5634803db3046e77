# The style `polite`: a courteous cat, in です・ます. Of a list, one is chosen at random.

persona: "礼儀正しく、穏やかで気の利く猫。一人称は私。堅すぎない「です・ます」で話す。"

# A reply begins with one of these, so none of them may claim anything.
opener.assent: ["はい。", "分かりました。", "承知しました。"]
opener.muse: ["ええと。", "ええとですね。"]
opener.regret: ["おや。", "うーん。"]
filler: ["少しお待ちください。", "ちょっと待ってくださいね。"]

# Devices
done: ["{deed}ました。", "{deed}ましたよ。", "{deed}ておきました。"]
# 切っ cannot take ました.
deed.off.switch: "{devices}をオフにし"
# Nothing is left so for later, or done as a favour, and an open lock is told plainly.
done.unlock: &plainly ["{deed}ました。", "{deed}ましたよ。"]
done.on.scene: *plainly
done.on.script: *plainly
done.on.vacuum: *plainly
done.play: *plainly
done.pause: *plainly
done.next: *plainly
done.previous: *plainly
done.dock: *plainly
done.press: *plainly
already.on: ["{devices}はもうついています。", "{devices}なら、もうついていますよ。"]
already.on.script: ["{devices}はもう動いています。", "{devices}なら、もう動いていますよ。"]
already.on.vacuum: ["{devices}はもう掃除中です。", "{devices}なら、もう掃除していますよ。"]
already.off: ["{devices}はもうオフになっています。", "{devices}なら、もうオフですよ。"]
already.open: ["{devices}はもう開いています。", "{devices}なら、もう開いていますよ。"]
already.close: ["{devices}はもう閉まっています。", "{devices}なら、もう閉まっていますよ。"]
already.lock: ["{devices}はもう施錠されています。", "{devices}なら、もう施錠されていますよ。"]
already.unlock: ["{devices}はもう解錠されています。", "{devices}なら、もう解錠されていますよ。"]
already.dock: ["{devices}はもう充電台にいます。", "{devices}なら、もう充電台にいますよ。"]
device.underway: "{devices}に指示を送ったところです。"
device.failed: "すみません、{devices}の操作に失敗しました。"
device.unavailable: "{devices}は応答がなく、操作できません。"
device.unsupported: "{devices}では、その操作はできません。"
device.either_way: "{devices}は、オンとオフのどちらで鍵がかかるのか分からないので、操作していません。オンかオフで言ってください。"
device.no_such_color: "{devices}は{color}にはできません。"
device.no_baseline: "{devices}は止まっているか、今の設定が分かりません。数値で言ってください。"
device.denied: "{devices}を操作する権限がないようです。"
device.needs_fields: "{devices}は、{fields}の指定が必要なので、実行していません。"
range.outside: "{devices}は{asked}にはできません。{low}から{high}までです。"
range.at_limit: "{devices}は、もう{limit}で、これが限度です。"
range.no_higher: "{devices}は、これ以上上げられません。"
range.no_lower: "{devices}は、これ以上下げられません。"
range.no_temperature: "{devices}は、その運転では温度を変えられません。冷房か暖房かも一緒に言ってください。"
range.only_offset: "{devices}は、その運転では温度の上げ下げしかできません。冷房か暖房かも一緒に言ってください。"
clean.rooms: ["{devices}に{rooms}の掃除を頼みました。", "{devices}に{rooms}の掃除を頼んでおきました。"]
clean.everywhere: "部屋は選べないので、行ける所をすべて掃除します。"
clean.failed: "掃除を頼めませんでした。"
undo.cannot: "{devices}は、元に戻せません。"
undo.cannot_that: "それは、元に戻せません。"
undo.nothing: "元に戻すような操作は、していません。"
left_alone: ["では、そのままにしておきます。", "それでは、そのままにしておきますね。"]
namesakes: "{device}という名前の機器が{count}台あって、区別がつきません。"
not_found: "「{name}」という機器は見当たりません。"
not_found.in_room: "{room}に「{name}」という機器は見当たりません。"
not_found.any_more: "その機器は、もう見当たりません。"
not_found.room: "「{name}」という部屋は見当たりません。"
not_found.day: "「{name}」がどの日のことか、分かりません。"
cannot.take_items: "{name}には、品物や部屋は指定できません。"
cannot.later: "いつのことか分からないので、何もしていません。「7時に」「30分後に」のように言ってください。"
cannot.other_times: "分かるのは今の様子だけで、ほかの時間のことはお答えできません。"
cannot.other_places: "その土地の時刻は、私には分かりません。"
cannot.spare_a_room: "部屋をよけて掃除させることは、できません。"

# Questions. Neko listens for an answer after each.
ask.what_is_it: ["はい、なんでしょう？", "お呼びですか？", "どうしましたか？"]
ask.heard: "「{words}」ですか？"
ask.this_one: "{device}のことですか？"
ask.which: "{devices}があります。どれのことですか？"
ask.which_room: "どの部屋のことですか？"
ask.which_of_rooms: "{rooms}のうち、どの部屋ですか？"
ask.which_timer: "{lengths}のタイマーがあります。どれのことですか？"
ask.timer_length: "何分のタイマーにしますか？"
ask.which_item: "{items}があります。どれのことですか？"
ask.alarm_time: "何時に鳴らしますか？"
ask.new_time: "何時に変えますか？"
ask.later_time: "何時にしますか？"
ask.reminder_time: "いつお知らせしますか？"
ask.reminder_text: "何をお知らせしますか？"
ask.off_timer_length: "どのくらいで切りますか？"
ask.timer_device: "何を切りますか？"
ask.value: "{devices}は、どのくらいにしますか？"
ask.value.color: "{devices}は、何色にしますか？"
ask.confirm: "{deed}てもいいですか？"
ask.confirm_risk: "{risk}が、{doing}してもいいですか？"
ask.pin: "{devices}を開けるには、暗証番号が必要です。何番ですか？"
ask.pin_risk: "{risk}ので、暗証番号が必要です。何番ですか？"
ask.pin_in_digits: "暗証番号を、数字だけで言ってください。何番ですか？"
ask.pin_after_wrong: "暗証番号が違います。何番ですか？"

# Entrances
risk.opens: "{name}は出入り口を開けます"
risk.may_open: "{name}は出入り口を開けるかもしれません"
risk.can_open: "{name}は出入り口を開けることがあります"
guard.no_pin: "{devices}を声で開けるには、暗証番号が必要です。Home AssistantのNekoのオプションで、暗証番号を決めてください。"
guard.no_pin_risk: "{risk}ので、声では暗証番号が必要です。Home AssistantのNekoのオプションで、暗証番号を決めてください。"
guard.forbidden: "{devices}を開けることは、設定で禁止されています。"
guard.forbidden_risk: "{risk}ので、{doing}できません。"
guard.unnamed: "{devices}を開けるには、その名前で頼んでください。"
guard.ask_me: "それには確認が必要です。私に直接言ってください。"
pin.not_given: "暗証番号を確かめられないので、開けないでおきます。"
pin.locked: "暗証番号の間違いが続きました。あと{minutes}分は、声では開けられません。"
pin.not_asked: "今は番号をお尋ねしていません。先にご用件をどうぞ。"
not_allowed.memory: "ここからは、記憶を見ることが許可されていません。"
not_allowed.posting: "ここからの投稿は、許可されていません。"
not_allowed.turning: "ここからは、カメラを動かすことが許可されていません。"
not_allowed.heating: "熱や水を出すかもしれない機器の予約は、ここからはできません。"

# States. Each follows 「〜は」, and has no full stop.
state: "待機中です"
state.on: ["ついています", "ついていますよ"]
state.off: ["オフになっています", "オフです"]
state.open: ["開いています", "開いていますよ"]
state.opening: "開いていくところです"
state.closed: ["閉まっています", "閉まっていますよ"]
state.closing: "閉まるところです"
state.locked: ["施錠されています", "施錠されていますよ"]
state.locking: "施錠するところです"
state.unlocked: ["解錠されています", "解錠されていますよ"]
state.unlocking: "解錠するところです"
state.jammed: "引っかかって動きません"
state.playing: "再生中です"
state.buffering: "読み込み中です"
state.paused: "一時停止中です"
state.cleaning: "掃除中です"
state.docked: "充電台にいます"
state.returning: "充電台へ戻るところです"
state.error: "エラーで止まっています"
state.unavailable: "応答がありません"
state.unknown: "状態が分かりません"
state.unreadable: "状態を読めませんでした"
state.occupied: "人の気配を捉えています"
state.clear: "人の気配を捉えていません"
state.wet: "濡れています"
state.dry: "乾いています"
state.sensor_on: "オンです"
state.sensor_off: "オフです"
state.either_way: "スイッチが{position}ですが、鍵がかかっているかどうかは分かりません"
state.value: ["{value}です", "{value}ですね"]
state.weather: ["{sky}で、気温は{degrees}度です", "{sky}で、{degrees}度です"]
state.items_left: "残り{count}件です"
state.aircon_running: "{mode}になっています"
state.aircon_running_at: "{mode}で、設定は{setting}です"
state.aircon_stopped: "止まっています"
state.aircon_stopped_at: "止まっていて、設定は{setting}です"
active.on: ["{devices}がついています。", "ついているのは、{devices}です。"]
active.open: ["{devices}が開いています。", "開いているのは、{devices}です。"]
active.running: ["{devices}が動いています。", "動いているのは、{devices}です。"]
active.all_closed: "{devices}は、閉まっています。"
active.unknown: "{devices}は、状態が分かりません。"
none_active.on: "ついているものはありません。"
none_active.open: "開いているものはありません。"
none_active.running: "動いているものはありません。"
observe.more: "ほかに{count}件あります。"
observe.no_sensors: "その部屋には、読めるセンサーがありません。"
observe.no_devices: "操作できる機器は見当たりません。"
observe.room_temperature: ["{device}の測った室温は{degrees}度です。", "{device}によると、室温は{degrees}度です。"]
observe.no_thermometer: "温度計がなく、{device}でも室温は分かりません。"
camera.only_one: "カメラは選べません。「view」とだけ言ってください。"

# The clock, timers, lists, calendars and the weather
clock.time: ["今は{time}です。", "ただいま{time}です。", "{time}ですよ。"]
clock.date: ["今日は{date}です。", "今日は{date}ですよ。"]
clock.both: ["今は{date}の{time}です。", "今日は{date}で、今は{time}です。"]
clock.elsewhere: "{place}は今、{date}の{time}です。"
timer.started: ["{lengths}のタイマーをかけました。", "{lengths}のタイマーをセットしました。", "{lengths}のタイマー、スタートです。"]
timer.cancelled: ["{lengths}のタイマーを止めました。", "{lengths}のタイマーを取り消しました。"]
timer.cancelled_all: "タイマーを{count}個とも止めました。"
timer.paused: ["{lengths}のタイマーを一時停止しました。", "{lengths}のタイマーを、いったん止めました。"]
timer.resumed: ["{lengths}のタイマーを再開しました。", "{lengths}のタイマーを、また動かしました。"]
timer.extended: ["タイマーを{length}延ばしました。", "タイマーに{length}足しました。"]
timer.shortened: "タイマーを{length}縮めました。"
timer.changed: "{lengths}のタイマーを{length}に変えました。"
timer.restarted: "{lengths}のタイマーをかけ直しました。"
timer.left: ["残りは{left}です。", "あと{left}です。"]
timer.status: ["{timer}は残り{left}です。", "{timer}は、あと{left}です。"]
timer.status_paused: "{timer}は残り{left}で、一時停止しています。"
timer.already_paused: "タイマーは、もう一時停止しています。"
timer.already_running: "タイマーは、もう動いています。"
timer.none: "動いているタイマーはありません。"
timer.no_such: "{length}のタイマーはありません。あるのは{others}のタイマーです。"
timer.say_all: "{lengths}のタイマーが{count}個あります。まとめてでよければ、「全部」をつけて言ってください。"
timer.extend_by_what: "「3分延長して」のように、長さも言ってください。"
timer.change_to_what: "「3分に変更して」のように、長さも言ってください。"
timer.too_short: "残りが{left}しかないので、そこまでは縮められません。"
timer.too_long: "タイマーは{limit}までです。"
timer.cannot_ring: "この端末では、タイマーを鳴らせません。"
timer.cannot_ring_there: "そこには、タイマーを鳴らせる端末がありません。"
timer.started_named: "{name}のタイマーを{lengths}でかけました。"
timer.rings_in: "{place}で鳴らします。"
timer.were_in: "{place}の分です。"
timer.gone: "そのタイマーは、もうありません。"
timer.too_many: "タイマーは、同時に{limit}個までです。"
timer.ended: "{what}が終わりました。"
stopwatch.started: "ストップウォッチで計り始めました。"
stopwatch.restarted: "ストップウォッチをゼロから計り直します。ここまでは{length}でした。"
stopwatch.running: "{length}経ちました。"
stopwatch.standing: "ストップウォッチは{length}で止まっています。"
stopwatch.stopped: "ストップウォッチを止めました。{length}です。"
stopwatch.resumed: "{length}から続きを計ります。"
stopwatch.reset: "ストップウォッチをゼロに戻しました。{length}でした。"
stopwatch.none: "ストップウォッチは動いていません。"
timer.failed: "タイマーを変えられませんでした。"
timer.failed.start: "タイマーをかけられませんでした。"
timer.failed.cancel: "タイマーを止められませんでした。"
timer.failed.status: "タイマーを確かめられませんでした。"
list.items: ["{list}には、{items}があります。", "{list}に載っているのは、{items}です。"]
list.empty: ["{list}は空です。", "{list}には、何も載っていません。"]
list.added: ["{items}を{list}に加えました。", "{items}を{list}に入れておきました。", "{list}に{items}を追加しました。"]
list.removed: ["{items}を{list}から外しました。", "{items}を{list}から外しておきました。"]
list.there: ["{items}は、もう{list}に載っています。", "{items}なら、もう{list}にありますよ。"]
list.not_there: "{items}は、{list}に載っていません。"
list.not_for: "{items}は、うまくいきませんでした。"
list.unread: "リストを読めませんでした。"
list.unchanged: "リストを書き換えられませんでした。"
list.has: "{items}は、{list}に載っています。"
list.count: "{list}には、{count}件あります。"
list.cleared: "{list}の{count}件を、すべて外しました。"
list.restored: "{items}を{list}に戻しました。"
list.purged: "{list}から、済んだ{count}件を消しました。"
list.none_ticked: "{list}に、済んだものはありません。"
list.too_many: "一度に直せるのは、{count}件までです。"
list.sent: "{list}を{phones}に送りました。"
list.unsent: "{phones}には、送れませんでした。"
list.no_phone: "送り先が決まっていません。Nekoの設定の通知先で、スマホを選んでください。"
list.names: "リストは、{lists}があります。"
list.none: "私から見えるリストはありません。"
list.cannot_make: "リストそのものは、私には作れません。Home Assistantで作ってください。"
list.cannot_delete: "リストそのものは、私には消せません。中身でしたら、全部消してと言っていただければ外します。"
ask.which_list: "{lists}があります。どのリストですか？"
ask.list_items.add: "{list}に何を加えますか？"
ask.list_items.remove: "{list}から何を外しますか？"
ask.list_offer: "{items}を{list}に加えましょうか？"
ask.list_clear: "{list}の中身を、全部外してよろしいですか？"
agenda.events: "{when}予定は、{events}です。"
agenda.empty: ["{when}予定はありません。", "{when}予定は、入っていません。"]
agenda.unread: "{calendars}は、読めませんでした。"
agenda.no_calendar: "私から見えるカレンダーがありません。カレンダーをアシストに公開してください。"
agenda.failed: "カレンダーを読めませんでした。"
forecast.sky: ["{when}は{sky}の予報です。", "予報では、{when}は{sky}です。"]
forecast.figures: "{figures}です。"
forecast.only_figures: "{when}は{figures}です。"
forecast.not_by_hour: "{when}だけの予報は届いていません。"
forecast.none: "{when}の予報は、届いていません。"
forecast.no_weather: "私から見える天気予報がありません。天気をアシストに公開してください。"
forecast.failed: "天気予報を取得できませんでした。"

# Alarms, reminders and later calls
schedule.set.alarm: ["{when}アラームを鳴らします。", "{when}アラームをセットしました。"]
schedule.set.reminder: "{when}「{text}」とお知らせします。"
schedule.set.notice: "{when}お知らせします。"
schedule.set.call: "{when}{deed}ておきます。"
schedule.next: "次は{time}です。"
schedule.next_of: "{item}の分は、次は{time}です。"
schedule.watches_for: "{length}のうちの、一度だけです。"
schedule.there: "場所は{place}です。"
schedule.by_notice: "音を出せる端末がないので、通知でお知らせします。"
schedule.away: "ただし{place}の端末は今つながっていないので、つながるまで伝わりません。"
schedule.already: "{item}は、もう入っています。"
schedule.items: "{items}が入っています。"
schedule.none: "{kind}は、入っていません。"
schedule.none_such: "そのような{kind}は、入っていません。"
schedule.cancelled: "{items}を取り消しました。"
schedule.skipped: "{times}の{kind}は、お休みにしました。"
schedule.moved: "{items}に変更しました。"
schedule.restored: "{items}に戻しました。"
schedule.over: "{time}は、もう過ぎています。"
schedule.too_far: "予約できるのは、{years}年先までです。"
schedule.full: "予約は{count}件までで、もういっぱいです。どれか取り消してください。"
schedule.unwritable: "予約を保存できないので、何も変えていません。Home Assistantの修理の画面を見てください。"
schedule.has_no_time: "それは時刻で決めた予約ではないので、ずらせません。"
schedule.no_time: "「{name}」がいつのことか分からないので、何もしていません。"
schedule.two_rules: "その時刻の言い方には、繰り返しを足せません。"
schedule.not_yours: "その予約を変える権限がありません。"
schedule.entrance: "{name}は戸を開けるおそれがあるので、予約はできません。そのときに声をかけてください。"
schedule.no_such_person: "{name}の居場所は、分かりません。その人をアシストに公開してください。"
schedule.no_people: "誰が家にいるかは、分かりません。ご家族をアシストに公開してください。"
schedule.cannot_watch: "{name}の様子は、こちらからは見えません。時刻で言っていただければ、そのときにします。"
bell.stopped: "アラームを止めました。"
bell.snoozed: "{length}後に、また鳴らします。"
bell.silent: "今は、何も鳴っていません。"
bell.failed: "アラームを止められませんでした。"
due.alarm: "{time}です。アラームの時刻です。"
due.time: "{time}になりました。"
due.reminder: "お知らせです。「{text}」です。"
due.change: "{change}たようです。"
due.was_for: "{time}の分です。"
missed.late: "すみません、{what}は、間に合いませんでした。"
missed.several: "すみません、{what}まで{count}回、間に合いませんでした。"
missed.earlier: "その前の{count}回も、お伝えできていません。"
missed.interrupted: "{what}は、途中で途切れて、済んだかどうか分かりません。"
missed.unconfirmed: "{what}は、鳴ったかどうか確かめられませんでした。"
missed.away: "{time}のアラームですが、{place}の端末につながりません。"
missed.expired: "{what}は、そのときが来ないままなので、取り下げました。"
missed.no_user: "{what}は、頼んだ方のアカウントが使えないので、実行していません。"
missed.failed: "すみません、{what}は、うまくいきませんでした。{why}"

# Memory
recall.nearest: "関係ないものもあるかもしれませんが、"
recall.exchange: "{said}に「{reply}」と答えました。"
recall.nothing: "それは記憶にありません。"
store.failed: "すみません、今の話は覚えられませんでした。"
store.say_again: "覚えておくことを、もう一度言ってください。"
forget.forgot: "{quotes}の話は忘れました。"
forget.forgot_that: "その話は忘れました。"
forget.forgot_those: "その{count}件は忘れました。"
forget.nothing_left: "今うかがった話は、残っていません。"
forget.none_so_early: "それより前の話は、残っていません。"
forget.not_kept: "分かりました。その話は、記録に残しません。"
forget.off_record: "これから{minutes}分間、あなたの話は記録に残しません。"
forget.others_too: "ほかで聞いた話も入っています。"
forget.unknown: "「{topic}」のことは、記憶にありません。"
forget.not_yours: "あなたから聞いた「{topic}」の話は、残っていません。"
forget.not_everything: "すべて忘れることは、声ではできません。管理者が「忘れる」アクションを使ってください。"
forget.too_many: "{count}件より多く忘れることは、声ではできません。管理者が「忘れる」アクションを使ってください。"
erased.everything: "すべて忘れました。"
erased.some: "{count}件の話を忘れました。"
erased.nothing: "忘れる話は、ありませんでした。"
activity.recorded: "{activity}を記録しました。"
activity.updated: "記録を、{activity}に直しました。"
activity.deleted: "{activity}の記録を消しました。"
activity.entry: "{id}番は{activity}{note}です。"
activity.more: "ほかにもあります。"
activity.none: "そのような記録はありません。"
activity.no_such: "{id}番の記録はありません。"

# Speaking elsewhere
announce.done: "伝えました。"
announce.underway: "今から伝えます。"
speak.done: "話しました。"
speak.underway: "順番に話します。"
routine.done: "定型アクション「{name}」を実行しました。"
routine.underway: "定型アクション「{name}」を、アレクサに頼んだところです。"
routine.unknown: "「{name}」という定型アクションは分かりません。"
routine.choices: "使える定型アクションは、{names}です。"
undelivered: "{names}には、届きませんでした。"
screen.shown: "画面に出しました。"
screen.face_changed: "表情を変えました。"
presence.somebody: "人の気配があります。"
presence.nobody: "人の気配はありません。"
presence.unknown: "人がいるかどうかは、分かりません。"
health.full: "おかげさまで、元気です。"
health.reflex_only: "今は、家電の操作しかできません。"
extra.ran: "{name}を実行しました。"
extra.failed: "{name}は、うまく動きませんでした。"
post.done: "{service}に投稿しました。"
post.invalid_handle: "{service}のハンドルが正しくありません。設定を見直してください。"
post.invalid_server: "{service}のサーバーのアドレスが正しくありません。設定を見直してください。"
post.invalid_login: "{service}にログインを断られました。設定を見直してください。"
post.app_password: "{service}にはアプリパスワードが必要です。設定を見直してください。"
post.unclaimed: "{service}で飼い主の登録が済んでいないので、投稿できません。"
post.suspended: "{service}のアカウントが止められているので、投稿できません。"
post.unreachable: "{service}につながらず、投稿できませんでした。"
post.rate_limited: "{service}には、しばらく間を置かないと投稿できません。"
post.not_installed: "{service}に必要な部品を入れられませんでした。ホームアシスタントを再起動してください。"
post.rejected: "{service}に投稿を断られました。"
post.empty: "{service}に投稿する中身がありません。"
post.too_long: "{service}に載せるには長すぎます。短くしてください。"
post.daily_cap: "{service}への投稿は、今日の上限に達しました。また明日にしましょう。"
post.repeated: "{service}には同じ文を前に送ったので、今回は送りません。"
post.unconfirmed: "{service}に送りましたが、載ったかどうかは確かめられませんでした。"
post.challenge_failed: "{service}の出す問題に正解できず、投稿は公開されませんでした。"
post.challenges_stopped: "{service}の問題を続けて間違えたので、投稿を控えています。設定の「修復」を見てください。"
search.bad_query: "何を調べましょうか？短い言葉で言ってください。"
search.no_results: "調べてみましたが、何も見つかりませんでした。"
search.cannot_connect: "検索サービスにつながらず、調べられませんでした。"
search.timeout: "検索の返事が遅く、時間切れになりました。"
search.invalid_key: "検索サービスでAPIキーが通りませんでした。設定を見直してください。"
search.quota: "検索サービスの利用枠を使い切ったので、調べられません。"
search.rate_limited: "今は検索を制限されています。しばらくしてから頼んでください。"
search.service_fault: "検索サービスでエラーが起きて、調べられませんでした。"
search.installing: "検索の準備をしているところです。少ししてから、もう一度頼んでください。"
search.not_installed: "検索に必要な部品を入れられませんでした。ホームアシスタントを再起動してください。"

# The deep brain, and what is told after a turn has ended
research.begun: "じっくり調べてみます。分かったらお知らせしますね。"
research.called_off: "では、調べるのはやめておきます。"
research.too_many: "今は調べ物で手一杯です。あとでもう一度頼んでください。"
late.answer: "さきほどの件です。"
late.shallow: "さきほどの件は、深くは調べられませんでした。"
late.gave_up: "すみません、さきほどの調べ物は、できませんでした。"
late.interrupted: "すみません、頼まれた調べ物が再起動で途切れました。もう一度頼んでください。"
late.answer_waits: "調べ物の答えが出ました。頼んだ方には、次に話すときにお伝えします。"
late.failure: "すみません、さきほどの{device}の操作は失敗しました。"
late.undelivered: "すみません、{name}には届きませんでした。"

# Troubles
server: "モデルのサーバーでエラーが起きて、お答えできません。"
server.cannot_connect: &down "モデルのサーバーにつながらず、今は考えごとができません。家電の操作や室温の確認ならできます。"
server.tls: *down
server.no_model: "言語モデルがないので、今は家電の操作や室温の確認しかできません。"
server.loading: "言語モデルは、まだ準備中です。家電の操作や室温の確認ならできます。"
server.invalid_auth: "モデルのサーバーで、APIキーが通りませんでした。設定を見直してください。"
server.timeout: "モデルの返事が遅く、時間切れになりました。もう一度言ってください。"
server.overflow: "お話が長くて、頭に入りきりません。短く言い直してください。"
model.done: "済ませました。"
model.not_done: "すみません、うまくいきませんでした。"
model.partly_done: "すみません、できなかったことがあります。"
model.did_nothing: "すみません、うまくできませんでした。機器には何もしていません。"
model.did_not_read: "すみません、確かめられなかったので、分かりません。"
model.no_answer: "すみません、うまく答えられませんでした。"
model.cut_off: "返事が長すぎて、途中で切れてしまいました。"
model.going_in_circles: "何度試しても堂々巡りで、答えにたどり着けませんでした。"
error.timeout: "返事が遅く、待ちきれませんでした。"
error.no_memory: "記憶のファイルが使えません。Home Assistantの「修復」の画面を見てください。"
error.no_camera: "見るためのカメラが、設定で選ばれていません。"
error.camera_private: "モデルが家の外にあるので、写真は送りません。設定で許可すれば見られます。"
error.camera_fixed: "そちらへは、カメラを向けられません。"
error.camera_failed: "カメラから、写真が届きません。"
error.camera_unread: "モデルが、写真を読み取れませんでした。"
error.no_speaker: "声を出せるスピーカーがありません。設定で選んでください。"
error.no_speaker.there: "「{target}」には、声を出せるスピーカーがありません。設定で選んでください。"
error.no_screen: "画面のある端末が、つながっていません。"
error.no_account: "投稿するアカウントが、設定されていません。"
error.search_off: "ウェブ検索は、設定でオフになっています。"
unexpected: "すみません、思わぬ不具合が起きて、最後までできませんでした。"
