"""A turn's calls show in Assist's debug view, and its speech stays whole."""

from measure.scripted import Reply
from tests.integration.pipeline import pipelines


async def run(ha, client, text):
    """Returns the deltas of a typed turn, and its speech."""
    [pipeline], deltas, speech = pipelines(ha), [], None
    stages = {"start_stage": "intent", "end_stage": "intent", "input": {"text": text}}
    await client.send_json_auto_id(
        {"type": "assist_pipeline/run", "pipeline": pipeline.id, **stages}
    )
    while (event := (await client.receive_json()).get("event", {})).get("type") != "run-end":
        data = event.get("data") or {}
        deltas += [data["chat_log_delta"]] if "chat_log_delta" in data else []
        if output := data.get("intent_output"):
            speech = output["response"]["speech"]["plain"]["speech"]
    return deltas, speech


async def test_the_calls_of_the_reflex_and_of_a_model_are_shown(ha, entry, server, hass_ws_client):
    client = await hass_ws_client(ha)
    server.will(
        Reply("どれどれ。", calls=[("control_device", {"name": "こたつ", "action": "off"})])
    )
    for text, whole in (
        ("寝室の照明つけて", "うむ。寝室の照明をつけたぞ。"),
        ("こたつで足もとが熱いから、なんとかして", "こたつを切ったぞ。"),
    ):
        deltas, speech = await run(ha, client, text)
        [[call]] = [each["tool_calls"] for each in deltas if "tool_calls" in each]
        [result] = [each["result"] for each in deltas if each.get("role") == "tool_result"]
        assert (call["tool_name"], result["data"]["status"]) == ("control_device", "done")
        assert speech == "".join(each.get("content", "") for each in deltas) == whole
