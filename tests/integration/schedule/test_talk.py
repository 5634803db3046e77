"""Talk about the schedule, from the words to the reply."""

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.setup import async_setup_component

TALKS = {
    "alarms": """
        明日の朝6時半に起こして 明日の朝6時30分にアラームを鳴らすぞ。
        平日は6時に起こして 毎週月曜から金曜の朝6時にアラームを鳴らすぞ。
        アラーム教えて 毎週月曜から金曜の朝6時のアラームと明日の朝6時30分のアラームが入っておる。
        アラーム消して どれのことだ？
        6時半のほう 明日の朝6時30分のアラームを取り消したぞ。
        明日は起こさないで 明日の朝6時のアラームは、休みにしたぞ。次はあさっての朝6時である。
        次のアラームは？ 次のアラームは、あさっての朝6時である。
        毎週金曜のアラーム消して 毎週月曜から木曜の朝6時のアラームに変えたぞ。
        アラーム10分遅らせて 毎週月曜から木曜の朝6時10分のアラームに変えたぞ。
        水曜だけ7時に起こして あさっての朝7時のアラームに変えたぞ。
        アラーム全部消して を取り消したぞ。
        元に戻して に戻したぞ。
        次のアラームは？ 次のアラームは、あさっての朝7時である。
        スヌーズ 今は、何も鳴っておらぬ。
    """,
    "some days": """
        平日は6時に起こして 毎週月曜から金曜の朝6時にアラームを鳴らすぞ。
        毎週金曜のアラームを7時にして 毎週金曜の朝7時のアラームに変えたぞ。
        薬のアラームを8時にセットして 明日の朝8時に「薬」のアラームを鳴らすぞ。
        6時のアラーム教えて 毎週月曜から木曜の朝6時のアラームが入っておる。
        8時のアラーム教えて 明日の朝8時の「薬」のアラームが入っておる。
    """,
    "amended": """
        6時から8時までこたつつけて 6時にこたつをつけて、今日の夜8時にこたつを切ってよいのだな？
        いいえ では、そのままにしておくぞ。
        予約は何がある？ 予約は、入っておらぬ。
        6時から8時までこたつつけて 切ってよいのだな？
        うん、つけて 6時にこたつをつけておくぞ。今日の夜8時にこたつを切っておくぞ。
        やっぱりやめて を取り消したぞ。
        6時にこたつつけて 今日の夕方6時にこたつをつけてよいのだな？
        やっぱり7時 今日の夜7時にこたつをつけてよいのだな？
        はい 今日の夜7時にこたつをつけておくぞ。
        違う、エアコン 今日の夜7時にエアコンをつけておくぞ。
        26度で 今日の夜7時にエアコンを26度にしておくぞ。
        予約は何がある？ 。今日の夜7時にエアコンを26度にしておく予約が入っておる。
    """,
    "reminders": """
        リマインダー設定して 何を知らせるのだ？
        歯医者に電話 いつ知らせるのだ？
        明日の10時 明日の朝10時に「歯医者に電話」と知らせるぞ。
        今日の朝9時に薬って言って 今日の朝9時は、もう過ぎておる。
        薬のリマインダーある？ 入っておらぬ。明日の朝10時に知らせる「歯医者に電話」が入っておる。
        薬のリマインダー消して そのようなリマインダーは、入っておらぬ。
        歯医者のリマインダー消して 明日の朝10時に知らせる「歯医者に電話」を取り消したぞ。
    """,
    "later": """
        30分後にテレビ消して 30分後にテレビを消しておくぞ。
        やっぱり1時間後にして 1時間後にテレビを消しておく予約に変えたぞ。
        予約は何がある？ 1時間後にテレビを消しておく予約が入っておる。
        その予約は取り消して 1時間後にテレビを消しておく予約を取り消したぞ。
        朝7時にこたつつけて 明日の朝7時にこたつをつけてよいのだな？
        やめて では、そのままにしておくぞ。
        7時に玄関の鍵開けて 予約はできぬ。その時に言ってくれ。
        ガレージ10分だけ開けて 予約はできぬ。その時に言ってくれ。
        7時にエアコン50度にして 16度から30度までである。
        予約は何がある？ 予約は、入っておらぬ。
    """,
}


@pytest.mark.parametrize("talk", TALKS.values(), ids=TALKS)
async def test_talk(voice, house, say, talk):
    for said, ending in map(str.split, talk.strip().splitlines()):
        assert (await say(said, "リビング")).endswith(ending), said
    assert house.calls == []


async def test_for_a_while_is_on_now_and_off_then(house, say, home):
    assert (await say("照明30分だけつけて", "寝室")).endswith("30分後に寝室の照明を消しておくぞ。")
    await house.at(29 * 60)
    assert house.calls == ["light.turn_on"]
    await house.at(60)
    assert house.calls == ["light.turn_on", "light.turn_off"]


async def test_a_script_that_needs_a_field_is_neither_scheduled_nor_run(ha, house, say):
    minutes = {"name": "長さ", "required": True, "selector": {"number": {"min": 1, "max": 30}}}
    script = {"alias": "水やり", "fields": {"minutes": minutes}, "sequence": []}
    assert await async_setup_component(ha, "script", {"script": {"water": script}})
    async_expose_entity(ha, "conversation", "script.water", True)
    await ha.async_block_till_done()
    assert "「長さ」の指定が要る" in await say("6時に水やりして", "リビング")
    await say("5分", "リビング")
    assert (house.calls, list(house.items)) == ([], [])
