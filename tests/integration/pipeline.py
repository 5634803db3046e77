"""Finds and runs the "Neko" Assist pipeline."""

from homeassistant.components import assist_pipeline


def pipelines(hass):
    return [each for each in assist_pipeline.async_get_pipelines(hass) if each.name == "Neko"]


async def sentences(hass, client, text):
    """Type to the pipeline over a WebSocket client, and yield the reply as it is streamed."""
    [pipeline] = pipelines(hass)
    stages = {"start_stage": "intent", "end_stage": "intent", "pipeline": pipeline.id}
    await client.send_json_auto_id(
        {"type": "assist_pipeline/run", "input": {"text": text}, **stages}
    )
    while (event := (await client.receive_json()).get("event", {})).get("type") != "run-end":
        if sentence := event.get("data", {}).get("chat_log_delta", {}).get("content"):
            yield sentence


async def debug_view(hass, client):
    """Return all that Assist's debug screen shows."""
    [pipeline], seen = pipelines(hass), []

    async def get(what, **data):
        kind = f"assist_pipeline/pipeline_debug/{what}"
        await client.send_json_auto_id({"type": kind, "pipeline_id": pipeline.id, **data})
        return (await client.receive_json())["result"]

    for run in (await get("list"))["pipeline_runs"]:
        events = (await get("get", pipeline_run_id=run["pipeline_run_id"]))["events"]
        seen += [
            (each["data"] or {}).get(key)
            for each in events
            for key in ("stt_output", "intent_input")
        ]
    return str(seen)
