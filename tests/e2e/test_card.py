"""The card, in the real frontend."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.e2e.running import until

MARKUP = '<img src=x onerror="window.broken=1">**猫** &amp; {{ 1 + 1 }}'
PHONE = {"width": 320, "height": 700}
expect.set_options(timeout=60_000)


@pytest.fixture
def open_card(demo, open_page):
    """Opens the demo as it starts, with an empty memory. No script of the card's may fail."""
    errors = []

    def open_(locale="ja", **options):
        demo.api("services/neko/forget", {"everything": True})
        page = open_page(demo.home_assistant, locale=locale, **options)
        page.on("pageerror", lambda error: errors.append(error.stack or ""))
        expect(page.locator("neko-card .box button")).to_be_enabled()
        return page, page.locator("neko-card")

    yield open_
    assert [each for each in errors if "neko_card" in each] == []


def enter(card, text):
    expect(card.locator(".box button")).to_be_enabled()
    card.locator("input").fill(text)
    card.locator("input").press("Enter")


def test_typing_works_the_home_and_the_face_is_live(demo, open_card):
    demo.api("services/light/turn_off", {"entity_id": "light.bedroom"})
    page, card = open_card()
    card.locator("input").fill("しんしつ")
    card.locator("input").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(card.locator("input")).to_have_value("しんしつ")

    enter(card, "寝室の照明をつけて")
    expect(card.locator(".path")).to_have_text(["反射"])
    expect(card.locator(".reply")).to_contain_text(
        re.compile("寝室の照明をつけ(た|ておいた|てやった)")
    )
    expect(card.locator(".ms")).to_have_text(re.compile(r"^[\d.]+ m?s$"))
    expect(page.locator("hui-tile-card", has_text="寝室の照明")).to_contain_text("%")
    expect(page.locator("hui-tile-card", has_text="反射の割合")).to_contain_text("%")
    expect(card.locator("input")).to_be_focused()
    expect(card.locator(".badge")).to_have_text("未接続: ローカルモデル")
    expect(card.locator(".trouble")).to_be_visible()

    demo.api("services/neko/set_expression", {"expression": "happy"})
    expect(card.locator(".state")).to_have_text("ごきげん")
    expect(card.locator(".face .hearts")).to_be_visible()
    demo.api("services/neko/set_expression", {"expression": "idle"})


def test_text_stays_text_and_forgetting_forgets(demo, open_card):
    page, card = open_card("en-US", color_scheme="dark", viewport=PHONE)
    said = ["娘の名前はひなた", MARKUP + "a" * 80]
    for count, text in enumerate(said, 1):
        enter(card, text)
        expect(card.locator(".path")).to_have_text(["Failed"] * count)
    expect(card.locator(".said")).to_have_text(said)
    assert card.locator(".list").evaluate("list => list.scrollWidth <= list.clientWidth")
    expect(card.locator(".reply").first).to_have_css("color", "rgb(225, 225, 225)")

    card.get_by_role("tab", name="Memory").click()
    expect(card.locator(".entry > p:first-child")).to_have_text(said[::-1])
    assert card.locator("img").count() == 0
    enter(card, "ひなた")
    entry = card.locator(".entry", has_text="ひなた")
    for button in ("Forget", "Cancel", "Forget", "Forget"):
        entry.get_by_role("button", name=button).click()
    expect(entry).to_have_count(0)
    enter(card, "")
    expect(card.locator(".entry > p:first-child")).to_have_text(said[1:])
    card.get_by_role("tab", name="Talk").click()
    expect(card.locator(".note")).to_contain_text("No recent talk")
    assert page.evaluate("window.broken") is None


def test_the_memory_pages_is_live_keeps_its_place_and_shows_a_failure(demo, open_card):
    def tell(number):
        demo.api("services/neko/ask", {"prompt": f"合言葉その{number}はひまわり"})

    _, card = open_card()
    for number in range(22):
        tell(number)
    card.get_by_role("tab", name="記憶").click()
    enter(card, "ひまわり")
    expect(card.locator(".entry")).to_have_count(20)
    card.get_by_role("button", name="さらに古いものを表示").click()
    expect(card.locator(".entry")).to_have_count(22)
    expect(card.locator(".more")).to_have_count(0)

    entry = card.locator(".entry", has_text="その1は")
    entry.get_by_role("button", name="忘れる").click()
    place = entry.bounding_box()["y"]
    tell(22)
    expect(card.locator(".entry")).to_have_count(23)
    assert entry.bounding_box()["y"] == pytest.approx(place, abs=1)

    with closing(sqlite3.connect(demo.folder / "neko/memory.db")) as database:
        database.execute(
            "CREATE TRIGGER stuck BEFORE DELETE ON conversations"
            " BEGIN SELECT raise(ABORT, 'stuck'); END"
        )
        try:
            with demo.provoking_an_error():
                entry.locator(".danger").click()
                expect(card.locator(".alert .problem")).to_be_in_viewport()
        finally:
            database.execute("DROP TRIGGER stuck")
    entry.locator(".danger").click()
    expect(card.locator(".entry")).to_have_count(22)
    expect(card.locator(".problem")).to_have_count(0)
    expect(card.locator(".entry", has_text="その2は")).to_be_in_viewport()
    enter(card, "合言葉なんだっけ")
    expect(card.locator(".related")).to_be_in_viewport()


def test_the_schedule_is_live_and_items_are_skipped_and_cancelled(demo, open_card):
    def add(**item):
        demo.api("services/neko/schedule", {"op": "add", **item})

    page, card = open_card("en-US", viewport=PHONE)
    card.get_by_role("tab", name="Schedule").click()
    expect(card.locator(".note")).to_contain_text("Nothing is scheduled")
    add(kind="alarm", when="毎朝7時")
    add(kind="reminder", when="来月の20日", text=MARKUP + "a" * 80)
    demo.api("services/neko/timer", {"op": "start", "seconds": 3000, "name": "stew"})
    expect(card.locator(".what")).to_have_text(["stew", "alarm", MARKUP + "a" * 80])
    expect(card.locator(".when").first).to_have_text(re.compile(r"^4\d:\d\d left$"))
    for part in (".list", ".tabs"):
        assert card.locator(part).evaluate("part => part.scrollWidth <= part.clientWidth")

    alarm = card.locator(".item", has_text="every day at 7 AM")
    before = alarm.locator("time").inner_text()
    for button in ("Delete", "Keep", "Delete", "Skip next"):
        alarm.get_by_role("button", name=button).click()
    expect(alarm.locator("time")).not_to_have_text(before)
    for left in (2, 1, 0):
        for _ in range(2):
            card.locator(".item").first.get_by_role("button", name="Delete").click()
        expect(card.locator(".item")).to_have_count(left)
    assert page.evaluate("window.broken") is None


def test_a_missed_request_is_listed_and_an_alias_mends_it(demo, open_card):
    page, card = open_card(viewport=PHONE)
    enter(card, "ぴかりんつけて")
    expect(card.locator(".path")).to_have_text(["失敗"])
    card.get_by_role("tab", name="機器").click()
    card.get_by_role("button", name="通じなかった言葉").click()
    expect(card.locator(".entry > p:first-child")).to_have_text(["ぴかりんつけて"])

    card.get_by_role("button", name="呼び方と言い方").click()
    bulb = card.locator(".device", has_text="カラー電球")
    expect(bulb.locator(".examples")).to_contain_text("〜を電球色にして")
    for alias in (MARKUP, "ぴかりん"):
        bulb.get_by_role("button", name="別名を付ける").click()
        enter(bulb, alias)
        expect(bulb.locator(".facts")).to_contain_text(alias)
    assert card.locator("img").count() == 0
    assert card.locator(".list").evaluate("list => list.scrollWidth <= list.clientWidth")

    card.get_by_role("tab", name="会話").click()
    enter(card, "ぴかりんつけて")
    expect(card.locator(".path")).to_have_text(["失敗", "反射"])
    assert page.evaluate("window.broken") is None


def test_the_newest_recorder_keeps_no_speech(demo):
    def recorded():
        with closing(sqlite3.connect(demo.folder / "home-assistant_v2.db")) as database:
            return "\n".join(database.iterdump())

    demo.api("conversation/process", {"text": "猫の名前はくるみ", "agent_id": "conversation.neko"})
    demo.api("services/neko/ask", {"prompt": "くるみは元気？"})
    demo.api("services/persistent_notification/dismiss", {"notification_id": "afterwards"})
    until(lambda: "afterwards" in recorded())
    assert "くるみ" not in recorded()


def test_monologues_a_line_that_hangs_and_a_lost_connection(demo, open_card):
    """The demo has no model, so a monologue is added on the wire, and a question is held there."""
    page, card = open_card(timezone_id="Asia/Tokyo")
    musing = {"ts": "2020-01-02T03:04:05+09:00", "choice": "post", "text": MARKUP, "why": MARKUP}
    sockets, added = [], f'"monologues":{json.dumps([musing])}'

    conversations = []

    def pass_on(message, server):
        if "conversation/process" in message:
            conversations.append(json.loads(message)["conversation_id"])
        if "昔話" not in message:
            server.send(message)

    def relay(socket):
        sockets.append(socket)
        server = socket.connect_to_server()
        server.on_message(lambda message: socket.send(message.replace('"monologues":[]', added)))
        socket.on_message(lambda message: pass_on(message, server))

    page.route_web_socket("**/api/websocket", relay)
    page.reload()
    card.get_by_role("tab", name="独り言").click()
    expect(card.locator(".entry > p")).to_have_text(MARKUP)
    expect(card.locator(".facts")).to_contain_text("投稿2020年1月2日")
    assert card.locator("img").count() == 0
    with demo.provoking_an_error():
        card.get_by_role("button", name="今すぐ独り言").click()
        expect(card.locator(".alert")).to_contain_text(re.compile("言語モデル|取り込み中"))

    card.get_by_role("tab", name="会話").click()
    enter(card, "リビングの温度は？")
    expect(card.locator(".path")).to_have_text(["反射"])
    enter(card, "昔話をして")
    enter(card, "リビングの温度は？")
    expect(card.locator(".path")).to_have_text(["反射"] * 2)
    _, busy, beside = conversations
    assert beside is None or beside != busy
    expect(card.locator(".waiting")).to_have_count(1)
    sockets[-1].close()
    until(lambda: page.title() and len(sockets) > 1)  # routes run only during a call to the page
    expect(card.locator("input")).to_have_value("昔話をして")
    enter(card, "リビングの温度は？")
    expect(card.locator(".path")).to_have_text(["反射"] * 3)


def test_the_visual_editor(demo, open_card):
    page, _ = open_card("en-US")
    assert "neko-card" in page.evaluate("customCards.map(card => card.type)")
    page.goto(f"{page.url}?edit=1")
    page.locator("hui-card-edit-mode").first.click()
    dialog = page.locator("hui-dialog-edit-card")
    preview = dialog.locator("neko-card")
    dialog.get_by_role("textbox", name="Title").fill("<b>たま</b>")
    expect(preview.locator("h2")).to_have_text("<b>たま</b>")
    dialog.locator("ha-form").get_by_text("Monologues", exact=True).click()
    expect(preview.get_by_role("tab")).to_have_text(
        ["Talk", "Schedule", "Devices", "Taught", "Memory"]
    )
    dialog.get_by_role("spinbutton").fill("50")
    expect(preview).to_contain_text("The height must be 120 to 1200, so 120 is used")

    rows = preview.evaluate("card => card.getGridOptions().min_rows")
    preview.evaluate("(card, rows) => card.style.height = `${rows * 64 - 8}px`", rows)
    preview.get_by_role("tab", name="Memory").click()
    box, whole = preview.locator(".box").bounding_box(), preview.bounding_box()
    assert box["y"] + box["height"] <= whole["y"] + whole["height"]
