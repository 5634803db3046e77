"""An alarm, from a voice to the bell and the button."""

import re

from tests.e2e.running import until


def test_an_alarm_is_set_by_voice_rung_and_snoozed(demo, open_page):
    def say(text):
        body = {"text": text, "language": "ja", "agent_id": "conversation.neko"}
        return demo.api("conversation/process", body)["response"]["speech"]["plain"]["speech"]

    page = open_page(demo.hat, saying="ねこ、10秒後にアラームをかけて")
    page.click("#start")
    page.wait_for_selector("body[data-state=speaking]")
    page.wait_for_selector("#reply:text-matches('10秒後')")

    page.wait_for_selector("#led.alert")
    assert re.fullmatch(r"\d\d:\d\d 時間である！", page.get_attribute("#lcd", "alt"))
    page.click("#button")
    page.wait_for_selector("#lcd[alt$='にまた鳴らすぞ']")
    assert page.locator("#led.alert").count() == 0

    minute = int(page.get_attribute("#lcd", "alt")[3:5])
    listed = until(lambda: "スヌーズ" in (reply := say("予約は何がある？")) and reply)
    assert f"{minute}分" in listed or minute in (0, 30)
    say("アラームを止めて")
    assert "スヌーズ" not in say("予約は何がある？")
    assert page.inner_text("#error") == page.inner_text("#problem") == ""
