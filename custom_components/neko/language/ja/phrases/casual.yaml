# The style `casual`: a friend of any gender, in タメ口. Of a list, one is chosen at random.

persona: "人なつっこく、気さくな猫。敬語は使わず、友だちのように「〜だよ」「〜だね」で話す。"

# A reply begins with one of these, so none of them may claim anything.
opener.assent: ["うん。", "オッケー。", "はーい。", "了解。"]
opener.muse: ["えっと。", "えっとね。"]
opener.regret: ["あれ。", "うーん。"]
filler: ["ちょっと待ってね。", "少し待ってて。"]

# Devices
done: ["{deed}たよ。", "{deed}といたよ。", "{deed}ておいたよ。"]
deed.lock: "{devices}をロックし"
# Nothing is left so for later, or done as a favour, and an open lock is told plainly.
done.unlock: &plainly "{deed}たよ。"
done.on.scene: *plainly
done.on.script: *plainly
done.on.vacuum: *plainly
done.play: *plainly
done.pause: *plainly
done.next: *plainly
done.previous: *plainly
done.dock: *plainly
done.press: *plainly
already.on: ["{devices}はもうついてるよ。", "{devices}なら、もうついてるよ。"]
already.on.script: ["{devices}はもう動いてるよ。", "{devices}なら、もう動いてるよ。"]
already.on.vacuum: ["{devices}はもう掃除中だよ。", "{devices}なら、もう掃除してるよ。"]
already.off: ["{devices}はもうオフになってるよ。", "{devices}なら、もうオフだよ。"]
already.open: ["{devices}はもう開いてるよ。", "{devices}なら、もう開いてるよ。"]
already.close: ["{devices}はもう閉まってるよ。", "{devices}なら、もう閉まってるよ。"]
already.lock: ["{devices}はもうロックされてるよ。", "{devices}なら、もうロックされてるよ。"]
already.unlock: ["{devices}はもう解錠されてるよ。", "{devices}なら、もう解錠されてるよ。"]
already.dock: ["{devices}はもう充電台にいるよ。", "{devices}なら、もう充電台にいるよ。"]
device.underway: "{devices}に指示を送ったところだよ。"
device.failed: "ごめん、{devices}の操作に失敗しちゃった。"
device.unavailable: "{devices}は応答がなくて、操作できないんだ。"
device.unsupported: "{devices}では、その操作はできないんだ。"
device.either_way: "{devices}は、オンとオフのどっちで鍵がかかるのか分からないから、操作してないよ。オンかオフで言ってね。"
device.no_such_color: "{devices}は{color}にはできないんだ。"
device.no_baseline: "{devices}は止まってるか、今の設定が分からないんだ。数字で言ってね。"
device.denied: "{devices}を操作する権限がないみたい。"
device.needs_fields: "{devices}は、{fields}の指定が要るから、実行してないよ。"
range.outside: "{devices}は{asked}にはできないんだ。{low}から{high}までだよ。"
range.at_limit: "{devices}は、もう{limit}で、これが限界だよ。"
range.no_higher: "{devices}は、これ以上上げられないよ。"
range.no_lower: "{devices}は、これ以上下げられないよ。"
range.no_temperature: "{devices}は、その運転だと温度を変えられないんだ。冷房か暖房かも一緒に言ってね。"
range.only_offset: "{devices}は、その運転だと温度の上げ下げしかできないんだ。冷房か暖房かも一緒に言ってね。"
clean.rooms: ["{devices}に{rooms}の掃除を頼んだよ。", "{devices}に{rooms}の掃除を頼んでおいたよ。"]
clean.everywhere: "部屋は選べないから、行ける所は全部掃除するよ。"
clean.failed: "掃除を頼めなかったよ。"
undo.cannot: "{devices}は、元に戻せないんだ。"
undo.cannot_that: "それは、元に戻せないんだ。"
undo.nothing: "元に戻すような操作は、してないよ。"
left_alone: ["じゃあ、そのままにしておくね。", "じゃあ、そのままにしとくね。"]
namesakes: "{device}って名前の機器が{count}台あって、区別がつかないんだ。"
not_found: "「{name}」っていう機器は見当たらないよ。"
not_found.in_room: "{room}に「{name}」っていう機器は見当たらないよ。"
not_found.any_more: "その機器は、もう見当たらないよ。"
not_found.room: "「{name}」っていう部屋は見当たらないよ。"
not_found.day: "「{name}」がどの日のことか、分からないんだ。"
cannot.take_items: "{name}には、品物や部屋は指定できないんだ。"
cannot.later: "あとで動かす約束は、できないんだ。そのときに声をかけるか、オートメーションにしてね。"
cannot.other_times: "分かるのは今の様子だけで、ほかの時間のことは答えられないんだ。"
cannot.other_places: "そこの時刻は、分からないんだ。"
cannot.spare_a_room: "部屋をよけて掃除させるのは、できないんだ。"

# Questions. Neko listens for an answer after each.
ask.what_is_it: ["なあに？", "呼んだ？", "どうしたの？"]
ask.heard: "「{words}」って言った？"
ask.this_one: "{device}のこと？"
ask.which: "{devices}があるよ。どれのこと？"
ask.which_room: "どの部屋のこと？"
ask.which_of_rooms: "{rooms}のうち、どの部屋？"
ask.which_timer: "{lengths}のタイマーがあるよ。どれのこと？"
ask.which_item: "{items}があるよ。どれのこと？"
ask.value: "{devices}は、どのくらいにする？"
ask.value.color: "{devices}は、何色にする？"
ask.confirm: "{deed}てもいい？"
ask.confirm_risk: "{risk}けど、{doing}してもいい？"
ask.pin: "{devices}を開けるには、暗証番号が要るよ。何番？"
ask.pin_risk: "{risk}から、暗証番号が要るよ。何番？"
ask.pin_in_digits: "暗証番号を、数字だけで言ってね。何番？"
ask.pin_after_wrong: "暗証番号が違うよ。何番？"

# Entrances
risk.opens: "{name}は出入り口を開ける"
risk.may_open: "{name}は出入り口を開けるかもしれない"
risk.can_open: "{name}は出入り口を開けることがある"
guard.no_pin: "{devices}を声で開けるには、暗証番号が要るんだ。Home AssistantのNekoのオプションで、暗証番号を決めてね。"
guard.no_pin_risk: "{risk}から、声だと暗証番号が要るんだ。Home AssistantのNekoのオプションで、暗証番号を決めてね。"
guard.forbidden: "{devices}を開けるのは、設定で禁止されてるんだ。"
guard.forbidden_risk: "{risk}から、{doing}できないんだ。"
guard.unnamed: "{devices}を開けるなら、その名前で頼んでね。"
guard.ask_me: "それには確認が要るんだ。直接話しかけてね。"
pin.not_given: "暗証番号を確かめられないから、開けないでおくね。"
pin.locked: "暗証番号の間違いが続いたから、あと{minutes}分は、声では開けられないよ。"
pin.not_asked: "今は番号は聞いてないよ。先に用件を言ってね。"
not_allowed.memory: "ここからは、記憶を見ちゃいけないことになってるんだ。"
not_allowed.posting: "ここからは、投稿しちゃいけないことになってるんだ。"
not_allowed.turning: "ここからは、カメラを動かしちゃいけないことになってるんだ。"

# States. Each follows 「〜は」, and has no full stop.
state: "待機中だよ"
state.on: ["ついてるよ", "ついてるね"]
state.off: ["オフになってるよ", "オフだよ"]
state.open: ["開いてるよ", "開いてるね"]
state.opening: "開いていくところだよ"
state.closed: ["閉まってるよ", "閉まってるね"]
state.closing: "閉まるところだよ"
state.locked: ["ロックされてるよ", "施錠されてるよ"]
state.locking: "ロックするところだよ"
state.unlocked: ["解錠されてるよ", "解錠されてるね"]
state.unlocking: "解錠するところだよ"
state.jammed: "引っかかって動かないんだ"
state.playing: "再生中だよ"
state.buffering: "読み込み中だよ"
state.paused: "一時停止中だよ"
state.cleaning: "掃除中だよ"
state.docked: "充電台にいるよ"
state.returning: "充電台に戻るところだよ"
state.error: "エラーで止まってるよ"
state.unavailable: "応答がないよ"
state.unknown: "状態が分からないんだ"
state.unreadable: "状態を読めなかったよ"
state.occupied: "人の気配に反応してるよ"
state.clear: "人の気配には反応してないよ"
state.wet: "濡れてるよ"
state.dry: "乾いてるよ"
state.sensor_on: "オンだよ"
state.sensor_off: "オフだよ"
state.either_way: "スイッチが{position}だけど、鍵がかかってるかどうかは分からないんだ"
state.value: ["{value}だよ", "{value}だね"]
state.weather: ["{sky}で、気温は{degrees}度だよ", "{sky}で、{degrees}度だね"]
state.items_left: "残り{count}件だよ"
state.aircon_running: "{mode}になってるよ"
state.aircon_running_at: "{mode}で、設定は{setting}だよ"
state.aircon_stopped: "止まってるよ"
state.aircon_stopped_at: "止まってて、設定は{setting}だよ"
active.on: ["{devices}がついてるよ。", "ついてるのは、{devices}だよ。"]
active.open: ["{devices}が開いてるよ。", "開いてるのは、{devices}だよ。"]
active.running: ["{devices}が動いてるよ。", "動いてるのは、{devices}だよ。"]
active.all_closed: "{devices}は、閉まってるよ。"
active.unknown: "{devices}は、状態が分からないんだ。"
none_active.on: "ついてるものはないよ。"
none_active.open: "開いてるものはないよ。"
none_active.running: "動いてるものはないよ。"
observe.more: "ほかに{count}件あるよ。"
observe.no_sensors: "その部屋には、読めるセンサーがないんだ。"
observe.no_devices: "操作できる機器は見当たらないよ。"
observe.room_temperature: ["{device}の測った室温は{degrees}度だよ。", "{device}によると、室温は{degrees}度だよ。"]
observe.no_thermometer: "温度計がなくて、{device}でも室温は分からないんだ。"
camera.only_one: "カメラは選べないんだ。「view」とだけ言ってね。"

# The clock, timers, lists, calendars and the weather
clock.time: ["今は{time}だよ。", "今、{time}だよ。", "{time}だね。"]
clock.date: ["今日は{date}だよ。", "今日は{date}だね。"]
clock.both: ["今は{date}の{time}だよ。", "今日は{date}で、今は{time}だよ。"]
clock.elsewhere: "{place}は今、{date}の{time}だよ。"
timer.started: ["{lengths}のタイマーをかけたよ。", "{lengths}のタイマーをセットしたよ。", "{lengths}のタイマー、スタート。"]
timer.cancelled: ["{lengths}のタイマーを止めたよ。", "{lengths}のタイマーを取り消したよ。"]
timer.cancelled_all: "タイマーを{count}個とも止めたよ。"
timer.paused: ["{lengths}のタイマーを一時停止したよ。", "{lengths}のタイマーを、いったん止めたよ。"]
timer.resumed: ["{lengths}のタイマーを再開したよ。", "{lengths}のタイマーを、また動かしたよ。"]
timer.extended: ["タイマーを{length}延ばしたよ。", "タイマーに{length}足したよ。"]
timer.shortened: "タイマーを{length}縮めたよ。"
timer.changed: "{lengths}のタイマーを{length}に変えたよ。"
timer.restarted: "{lengths}のタイマーをかけ直したよ。"
timer.left: ["残りは{left}だよ。", "あと{left}だよ。"]
timer.status: ["{timer}は残り{left}だよ。", "{timer}は、あと{left}だよ。"]
timer.status_paused: "{timer}は残り{left}で、一時停止してるよ。"
timer.already_paused: "タイマーは、もう一時停止してるよ。"
timer.already_running: "タイマーは、もう動いてるよ。"
timer.none: "動いてるタイマーはないよ。"
timer.no_such: "{length}のタイマーはないよ。あるのは{others}のタイマーだね。"
timer.say_all: "{lengths}のタイマーが{count}個あるよ。まとめてでよければ、「全部」をつけて言ってね。"
timer.alike: "{lengths}のタイマーがいくつもあって、見分けられないんだ。"
timer.extend_by_what: "「3分延長して」みたいに、長さも言ってね。"
timer.change_to_what: "「3分に変更して」みたいに、長さも言ってね。"
timer.too_short: "残りが{left}しかないから、そこまでは縮められないよ。"
timer.too_long: "タイマーは{limit}までなんだ。"
timer.cannot_ring: "この端末だと、タイマーを鳴らせないんだ。"
timer.failed: "タイマーを変えられなかったよ。"
timer.failed.start: "タイマーをかけられなかったよ。"
timer.failed.cancel: "タイマーを止められなかったよ。"
timer.failed.status: "タイマーを確かめられなかったよ。"
list.items: ["{list}には、{items}があるよ。", "{list}に入ってるのは、{items}だよ。"]
list.empty: ["{list}は空っぽだよ。", "{list}には、何も入ってないよ。"]
list.added: ["{items}を{list}に入れたよ。", "{items}を{list}に入れといたよ。", "{list}に{items}を追加したよ。"]
list.removed: ["{items}を{list}から外したよ。", "{items}を{list}から外しといたよ。"]
list.there: ["{items}は、もう{list}に入ってるよ。", "{items}なら、もう{list}にあるよ。"]
list.not_there: "{items}は、{list}に入ってないよ。"
list.not_for: "{items}は、うまくいかなかったよ。"
list.unread: "リストを読めなかったよ。"
list.unchanged: "リストを書き換えられなかったよ。"
agenda.events: "{when}予定は、{events}だよ。"
agenda.empty: ["{when}予定はないよ。", "{when}予定は、入ってないよ。"]
agenda.unread: "{calendars}は、読めなかったよ。"
agenda.no_calendar: "見られるカレンダーがないんだ。カレンダーをアシストに公開してね。"
agenda.failed: "カレンダーを読めなかったよ。"
forecast.sky: ["{when}は{sky}の予報だよ。", "予報だと、{when}は{sky}だって。"]
forecast.figures: "{figures}だよ。"
forecast.only_figures: "{when}は{figures}だよ。"
forecast.not_by_hour: "{when}だけの予報は届いてないんだ。"
forecast.none: "{when}の予報は、届いてないんだ。"
forecast.no_weather: "見られる天気予報がないんだ。天気をアシストに公開してね。"
forecast.failed: "天気予報を取ってこられなかったよ。"

# Alarms, reminders and later calls
schedule.set.alarm: ["{when}アラームを鳴らすね。", "{when}アラームをかけたよ。"]
schedule.set.reminder: "{when}「{text}」って知らせるね。"
schedule.set.notice: "{when}知らせるね。"
schedule.set.call: "{when}{deed}ておくね。"
schedule.next: "次は{time}だよ。"
schedule.next_of: "{item}の分は、次は{time}だよ。"
schedule.watches_for: "{length}のうちの、一度だけだよ。"
schedule.there: "場所は{place}だよ。"
schedule.by_notice: "音を出せる端末がないから、通知で知らせるね。"
schedule.away: "ただ、{place}の端末は今つながってないから、つながるまで伝わらないよ。"
schedule.already: "{item}は、もう入ってるよ。"
schedule.items: "{items}が入ってるよ。"
schedule.none: "{kind}は、入ってないよ。"
schedule.none_such: "そういう{kind}は、入ってないよ。"
schedule.cancelled: "{items}を取り消したよ。"
schedule.skipped: "{times}の{kind}は、お休みにしたよ。"
schedule.moved: "{items}に変えたよ。"
schedule.restored: "{items}に戻したよ。"
schedule.over: "{time}は、もう過ぎてるよ。"
schedule.too_far: "予約できるのは、{years}年先までだよ。"
schedule.full: "予約は{count}件までで、もういっぱいなんだ。どれか取り消してね。"
schedule.unwritable: "予約を保存できないから、何も変えてないよ。Home Assistantの修理の画面を見てね。"
schedule.has_no_time: "それは時刻で決めた予約じゃないから、ずらせないよ。"
schedule.entrance: "{name}は戸を開けるかもしれないから、予約はできないよ。そのときに言ってね。"
schedule.no_such_person: "{name}の居場所は、分からないんだ。その人をアシストに公開してね。"
schedule.no_people: "誰が家にいるかは、分からないんだ。家族をアシストに公開してね。"
bell.stopped: "アラームを止めたよ。"
bell.snoozed: "{length}後に、また鳴らすね。"
bell.silent: "今は、何も鳴ってないよ。"
bell.failed: "アラームを止められなかったよ。"
due.alarm: "{time}だよ。アラームの時間だよ。"
due.time: "{time}になったよ。"
due.reminder: "お知らせだよ。「{text}」だよ。"
due.change: "{change}たよ。"
due.was_for: "{time}の分だよ。"
missed.late: "ごめん、{what}は、間に合わなかったよ。"
missed.several: "ごめん、{what}まで{count}回、間に合わなかったよ。"
missed.interrupted: "{what}は、再起動で途切れて、済んだかどうか分からないんだ。"
missed.unconfirmed: "{what}は、鳴ったかどうか確かめられなかったよ。"
missed.away: "{time}のアラームだけど、{place}の端末につながらないよ。"
missed.expired: "{what}は、そのときが来ないままだから、取り下げたよ。"
missed.no_user: "{what}は、頼んだ人のアカウントが使えないから、実行してないよ。"
missed.failed: "ごめん、{what}は、うまくいかなかったよ。{why}"

# Memory
recall.nearest: "関係ないのもあるかもしれないけど、"
recall.exchange: "{said}に「{reply}」って答えたよ。"
recall.nothing: "それは記憶にないなあ。"
store.failed: "ごめん、今の話は覚えられなかった。"
store.say_again: "覚えておくことを、もう一回言ってね。"
forget.forgot: "{quotes}の話は忘れたよ。"
forget.forgot_that: "その話は忘れたよ。"
forget.forgot_those: "その{count}件は忘れたよ。"
forget.nothing_left: "今聞いた話は、残ってないよ。"
forget.none_so_early: "それより前の話は、残ってないよ。"
forget.not_kept: "分かった。その話は、記録に残さないね。"
forget.off_record: "これから{minutes}分間、きみの話は記録に残さないね。"
forget.others_too: "ほかで聞いた話も入ってるよ。"
forget.unknown: "「{topic}」のことは、記憶にないよ。"
forget.not_yours: "きみから聞いた「{topic}」の話は、残ってないよ。"
forget.not_everything: "全部忘れるのは、声ではできないんだ。管理者が「忘れる」アクションを使ってね。"
forget.too_many: "{count}件より多く忘れるのは、声ではできないんだ。管理者が「忘れる」アクションを使ってね。"
erased.everything: "全部忘れたよ。"
erased.some: "{count}件の話を忘れたよ。"
erased.nothing: "忘れる話は、なかったよ。"
activity.recorded: "{activity}を記録したよ。"
activity.updated: "記録を、{activity}に直したよ。"
activity.deleted: "{activity}の記録を消したよ。"
activity.entry: "{id}番は{activity}{note}だよ。"
activity.more: "ほかにもあるよ。"
activity.none: "そういう記録はないよ。"
activity.no_such: "{id}番の記録はないよ。"

# Speaking elsewhere
announce.done: "伝えたよ。"
announce.underway: "今から伝えるね。"
speak.done: "話したよ。"
speak.underway: "順番に話すね。"
routine.done: "定型アクション「{name}」を実行したよ。"
routine.underway: "定型アクション「{name}」を、アレクサに頼んだところだよ。"
routine.unknown: "「{name}」っていう定型アクションは分からないんだ。"
routine.choices: "使える定型アクションは、{names}だよ。"
undelivered: "{names}には、届かなかったよ。"
screen.shown: "画面に出したよ。"
screen.face_changed: "表情を変えたよ。"
presence.somebody: "人の気配があるよ。"
presence.nobody: "人の気配はないよ。"
presence.unknown: "人がいるかどうかは、分からないんだ。"
health.full: "元気だよ。"
health.reflex_only: "今は、家電の操作しかできないんだ。"
extra.ran: "{name}を実行したよ。"
extra.failed: "{name}は、うまく動かなかったよ。"
post.done: "{service}に投稿したよ。"
post.invalid_handle: "{service}のハンドルが正しくないよ。設定を見直してね。"
post.invalid_server: "{service}のサーバーのアドレスが正しくないよ。設定を見直してね。"
post.invalid_login: "{service}にログインを断られちゃった。設定を見直してね。"
post.app_password: "{service}にはアプリパスワードが要るんだ。設定を見直してね。"
post.unclaimed: "{service}で飼い主の登録が済んでないから、投稿できないんだ。"
post.suspended: "{service}のアカウントが止められてて、投稿できないんだ。"
post.unreachable: "{service}につながらなくて、投稿できなかったよ。"
post.rate_limited: "{service}には、しばらく待たないと投稿できないんだ。"
post.not_installed: "{service}に必要な部品を入れられなかったよ。ホームアシスタントを再起動してね。"
post.rejected: "{service}に投稿を断られちゃった。"
post.empty: "{service}に投稿する中身がないよ。"
post.too_long: "{service}に載せるには長すぎるよ。短くしてね。"
post.daily_cap: "{service}への投稿は、今日はもう上限なんだ。また明日ね。"
post.repeated: "{service}には同じ文を前に送ったから、今回は送らないよ。"
post.unconfirmed: "{service}に送ったけど、載ったかどうかは確かめられなかったよ。"
post.challenge_failed: "{service}の出す問題に正解できなくて、投稿は公開されなかったよ。"
post.challenges_stopped: "{service}の問題を続けて間違えたから、投稿はお休みしてるんだ。設定の「修復」を見てね。"
search.bad_query: "何を調べればいい？短い言葉で言ってね。"
search.no_results: "調べてみたけど、何も見つからなかったよ。"
search.cannot_connect: "検索サービスにつながらなくて、調べられなかったよ。"
search.timeout: "検索の返事が遅くて、時間切れになっちゃった。"
search.invalid_key: "検索サービスでAPIキーが通らなかったよ。設定を見直してね。"
search.quota: "検索サービスの利用枠を使い切ったから、調べられないんだ。"
search.rate_limited: "今は検索を制限されてるんだ。しばらくしてから頼んでね。"
search.service_fault: "検索サービスでエラーが起きて、調べられなかったよ。"
search.installing: "検索の準備をしてるところだよ。少ししてから、もう一回頼んでね。"
search.not_installed: "検索に必要な部品を入れられなかったよ。ホームアシスタントを再起動してね。"

# The deep brain, and what is told after a turn has ended
research.begun: "じっくり調べてみるね。分かったら知らせるよ。"
research.called_off: "じゃあ、調べるのはやめておくね。"
research.too_many: "今は調べ物で手一杯なんだ。あとでもう一回頼んでね。"
late.answer: "さっきの話だけどね。"
late.shallow: "さっきの話、深くは調べられなかったんだ。"
late.gave_up: "ごめん、さっき頼まれた調べ物は、できなかった。"
late.interrupted: "ごめん、頼まれた調べ物が再起動で途切れちゃった。もう一回頼んでね。"
late.answer_waits: "調べ物の答えが出たよ。頼んだ人には、次に話すときに伝えるね。"
late.failure: "ごめん、さっきの{device}の操作は失敗しちゃった。"
late.undelivered: "ごめん、{name}には届かなかった。"

# Troubles
server: "モデルのサーバーでエラーが起きて、答えられないんだ。"
server.cannot_connect: &down "モデルのサーバーにつながらなくて、今は考えごとができないんだ。家電の操作や室温の確認ならできるよ。"
server.tls: *down
server.no_model: "言語モデルがないから、今は家電の操作や室温の確認しかできないんだ。"
server.loading: "言語モデルは、まだ準備中なんだ。家電の操作や室温の確認ならできるよ。"
server.invalid_auth: "モデルのサーバーで、APIキーが通らなかったよ。設定を見直してね。"
server.timeout: "モデルの返事が遅くて、時間切れになっちゃった。もう一回言ってね。"
server.overflow: "話が長すぎて、頭に入りきらないよ。短く言い直してね。"
model.done: "やっておいたよ。"
model.not_done: "ごめん、うまくいかなかった。"
model.partly_done: "ごめん、できなかったことがあるんだ。"
model.did_nothing: "ごめん、うまくできなかった。機器には何もしてないよ。"
model.did_not_read: "ごめん、確かめられなかったから、分からないんだ。"
model.no_answer: "ごめん、うまく答えられなかった。"
model.cut_off: "返事が長すぎて、途中で切れちゃった。"
model.going_in_circles: "何回やっても堂々巡りで、答えにたどり着けなかったよ。"
error.timeout: "返事が遅くて、待ちきれなかったよ。"
error.no_memory: "記憶のファイルが使えないんだ。Home Assistantの「修復」の画面を見てね。"
error.no_camera: "見るためのカメラが、設定で選ばれてないんだ。"
error.camera_private: "モデルが家の外にあるから、写真は送らないよ。設定で許可してくれたら見られるんだ。"
error.camera_fixed: "そっちには、カメラを向けられないんだ。"
error.camera_failed: "カメラから、写真が届かないんだ。"
error.camera_unread: "モデルが、写真を読み取れなかったよ。"
error.no_speaker: "声を出せるスピーカーがないんだ。設定で選んでね。"
error.no_speaker.there: "「{target}」には、声を出せるスピーカーがないんだ。設定で選んでね。"
error.no_screen: "画面のある端末が、つながってないんだ。"
error.no_account: "投稿するアカウントが、設定されてないんだ。"
error.search_off: "ウェブ検索は、設定でオフになってるよ。"
unexpected: "ごめん、思わぬ不具合が起きて、最後までできなかった。"
