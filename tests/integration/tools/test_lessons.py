"""Teaching, in whole turns."""

import csv
from dataclasses import replace
from pathlib import Path

import pytest
from homeassistant.helpers import entity_registry as er

from custom_components.neko import async_remove_entry
from custom_components.neko.devices.lessons import KEY, with_lessons
from custom_components.neko.diagnostics import async_get_config_entry_diagnostics
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.types.lessons import MAX_LESSONS, Lesson, LessonKind
from custom_components.neko.types.parse import Situation
from demo.home import Home, load
from devkit.toolchain import ROOT
from tests.integration.model.test_functions import call

ROOM = "リビング"


def book(entry):
    return entry.runtime_data.tools.home.lessons


def stored(ha):
    return Path(ha.config.path(".storage", KEY))


async def test_lessons_outlast_a_restart_and_a_rename_and_go_with_neko(ha, entry, say, changes):
    assert "「ぴかりん」は、カラー電球のこと" in await say(
        "カラー電球のこと、ぴかりんって呼ぶね", ROOM
    )
    assert "カーテンを閉めて、こたつを切っ" in await say(
        "ぽんって言ったらカーテン閉めてこたつ消して", ROOM
    )
    await say("あなたの名前は今日からタマね", ROOM)
    assert changes() == {}

    er.async_get(ha).async_update_entity("light.bulb", new_entity_id="light.new", name="ランプ")
    er.async_get(ha).async_remove("switch.kotatsu")
    assert await ha.config_entries.async_reload(entry.entry_id)
    await ha.async_block_till_done()
    assert "ランプを消した" in await say("タマ、ぴかりん消して", ROOM)
    reply = await say("ねこ、ぽん", ROOM)
    assert "カーテンを閉めた" in reply
    assert "見当たらぬ" in reply
    assert "「ぴかりん」は、ランプのこと" in await say("教えたこと教えて", ROOM)

    await ha.config_entries.async_unload(entry.entry_id)
    assert stored(ha).exists()
    await async_remove_entry(ha, entry)
    assert not stored(ha).exists()


async def test_teaching_again_replaces_and_each_step_is_undone(ha, entry, say):
    await say("いつもの温度は23度", ROOM)
    await say("いつもの温度は25度", ROOM)
    assert [each.value for each in book(entry).all] == [25]
    assert "23度" in await say("今のなし", ROOM)
    await say("エアコンいつもので", ROOM)
    assert ha.states.get("climate.living").attributes["temperature"] == 23
    await say("My usual temperature is 21 degrees", ROOM, "en")
    assert "21" in await say("Set the AC to the usual temperature", ROOM, "en")
    assert "教わっておらぬ" in await say("あだ名一覧", ROOM)
    await say("こたつのこと、ぬくぬくって呼ぶね", ROOM)
    assert "「ぬくぬく」は、忘れた" in await say("あ、今の忘れて", ROOM)
    await say("こたつのこと、ぬくぬくって呼ぶね", ROOM)
    assert "1件" in await say("あだ名は全部忘れて", ROOM)
    await say("うん", ROOM)
    assert [each.value for each in book(entry).all] == [21]
    assert "忘れてよいのだな" in await say("教えたこと全部忘れて", ROOM)
    await say("うん", ROOM)
    assert book(entry).all == ()

    assert "Blinky" in await say("Let's call the TV Blinky", ROOM, "en")
    assert "I'll turn off" in await say("When I say all done, turn off Blinky", ROOM, "en")
    await say("All done", ROOM, "en")
    assert ha.states.get("media_player.tv").state == "off"
    await say("Forget all done", ROOM, "en")
    assert [each.word for each in book(entry).all] == ["Blinky"]


async def test_what_cannot_be_kept_is_not_promised(ha, entry, say):
    stored(ha).mkdir(parents=True)  # in the file's way
    assert "保存できなかった" in await say("いつもの温度は23度")
    assert book(entry).all == ()
    stored(ha).rmdir()

    many = [Lesson(LessonKind.NICKNAME, f"w{n}", f"w{n}") for n in range(MAX_LESSONS)]
    await book(entry).async_change(many)
    assert f"{MAX_LESSONS}件まで" in await say("いつもの温度は23度")

    stored(ha).write_text('{"version": 1, "data": [{}]}')
    await book(entry).async_load()
    assert book(entry).all == ()
    assert stored(ha).with_name(f"{KEY}.unreadable").exists()


@pytest.mark.parametrize("options", [{"unlock_pin": "4821"}])
async def test_no_lesson_gets_round_a_guard(ha, entry, say, act, changes, hass_read_only_user):
    assert "あだ名はつけられぬ" in await say("玄関の鍵のこと、ぴかりんって呼ぶね", ROOM)
    await say("4821って言ったら玄関の鍵開けて", ROOM)
    assert "許されて" in str(await act("ask", prompt="いつもの温度は23度"))
    guest = replace(say, user_id=hass_read_only_user.id, conversation_id=None)
    assert "許されて" in await guest("いつもの温度は23度")
    assert book(entry).all == ()

    await say("ひらけごまって言ったら玄関の鍵開けて", ROOM)
    assert "暗証番号" in await say("ひらけごま", ROOM)
    assert changes() == {}
    await say("4821", ROOM)
    assert ha.states.get("lock.front").state == "unlocked"

    await act("forget", everything=True)
    assert len(book(entry).all) == 1
    assert "ひらけごま" not in str(await async_get_config_entry_diagnostics(ha, entry))


async def test_a_model_uses_a_nickname_and_cannot_teach(ha, entry, say, server):
    await say("こたつのこと、ぬくぬくって呼ぶね", ROOM)
    lessons = book(entry).all
    server.will(call("control_device", name="ぬくぬく", action="off"))
    await say("ぬくぬくを、いい具合に片付けてほしいな", ROOM)
    assert ha.states.get("switch.kotatsu").state == "off"

    server.will(call("lessons", op="drop"))
    await say("さっきの言葉の件、よしなにやっておいてほしいな", ROOM)
    assert book(entry).all == lessons


async def test_only_an_admin_sees_and_deletes_them_on_the_card(
    ha, entry, say, hass_ws_client, hass_read_only_access_token
):
    await say("ぽんって言ったらテレビ消して", ROOM)
    admin, guest = await hass_ws_client(ha), await hass_ws_client(ha, hass_read_only_access_token)

    async def ask(client, kind, **more):
        await client.send_json_auto_id({"type": f"neko/{kind}", **more})
        return await client.receive_json()

    (row,) = (await ask(admin, "lessons", language="ja"))["result"]["lessons"]
    assert (row["title"], row["meaning"], row["gone"]) == ("「ぽん」", "テレビを消して", False)
    assert not (await ask(guest, "lessons", language="ja"))["success"]
    assert not (await ask(guest, "lessons/delete", lesson_id=row["id"]))["success"]
    assert (await ask(admin, "lessons/delete", lesson_id=row["id"]))["success"]
    assert book(entry).all == ()


class TestCorpus:
    WANTED = (
        ("alias", "nickname"),
        ("usual", "usual"),
        ("routine", "phrase"),
        ("rename", "name"),
        ("unteach", "drop clear undo"),
        ("list", "list"),
        ("not", "nothing list"),
    )

    @pytest.fixture
    async def home(self, ha):
        return await Home.async_install(ha, load(ROOT / "cases/household.yaml"))

    async def test_it_is_read_but_for_its_known_misses(self, entry):
        tools = entry.runtime_data.tools
        catalog = await tools.home.async_catalog()
        with (ROOT / "cases/teaching.tsv").open() as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        parsers = {}

        def read(row):
            here = next(each for each in catalog.areas if each.names[0] == row["room"])
            lessons, topic, got = (), None, "nothing"
            for said in row["said"].split(">"):
                language = tools.languages.of("en" if said.isascii() else "ja")
                if (key := (language, lessons)) not in parsers:
                    parsers[key] = language.parser(Names(with_lessons(catalog, lessons)), "ねこ")
                parse = parsers[key].parse(said, Situation(topic, here=here))
                topic = parse.topic
                for made in (each for each in parse.calls if each.tool in ("lessons", "undo")):
                    got = made.arguments.get("op", "undo")
                    if got == "learn":
                        lessons += (Lesson.from_json(made.arguments["lesson"]),)
                        got = lessons[-1].kind
            return got

        missed = [e["said"] for e in rows if read(e) not in dict(self.WANTED)[e["kind"]].split()]
        assert missed == [each["said"] for each in rows if each["missed"]]
