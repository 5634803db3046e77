"""The face shows the mood of a reply."""


async def test_the_face_follows_each_reply_unless_one_was_put_on(ha, say, server, act):
    def face():
        return ha.states.get("sensor.neko_expression").state

    server.will("それは残念であったな。", "おめでとう。", "よかったら聞かせてくれ。")
    server.will("ありがとう。だが、それはできぬ。")
    for said, mood in (
        ("寝室の電気つけて", "happy"),
        ("今何時？", "idle"),
        ("門灯つけて", "sad"),
        ("3分のタイマーを止めて", "sad"),
        ("玄関の鍵は閉まってる？", "idle"),
        ("試験に落ちたんだ", "sad"),
        ("試験に受かったんだ", "happy"),
        ("昨日は面白い夢を見たんだ", "idle"),
        ("吾輩ごっこで遊んであげるよ", "idle"),
    ):
        reply = await say(said)
        await ha.async_block_till_done()
        assert face() == mood, (said, reply)
    await act("set_expression", expression="sleeping")
    await say("寝室の電気消して")
    assert face() == "sleeping"
    await act("set_expression", expression="happy")
    await say("助けて、転んで動けない")
    assert face() == "sad"
