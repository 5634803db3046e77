"""Adding a satellite, and pairing with it."""

from ipaddress import ip_address

import pytest
from homeassistant.config_entries import SOURCE_RECONFIGURE, SOURCE_USER, SOURCE_ZEROCONF
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo
from pytest_socket import socket_allow_hosts

from custom_components.neko.runtime import async_get_runtime
from demo.programs import pairing_code
from devkit.ports import free_port
from measure.soak_rig import SatelliteProcess, until

WIDE = str.maketrans("0123456789", "０１２３４５６７８９")


async def start(ha, entry, port, host="127.0.0.1", **context):
    flows = ha.config_entries.subentries
    context = {"source": SOURCE_RECONFIGURE if context else SOURCE_USER, **context}
    result = await flows.async_init((entry.entry_id, "satellite"), context=context)
    return await flows.async_configure(result["flow_id"], {"host": host, "port": port})


async def discover(ha, port):
    loopback = ip_address("127.0.0.1")
    info = ZeroconfServiceInfo(loopback, [loopback], port, "neko.local.", "_neko._tcp", "neko", {})
    return await ha.config_entries.flow.async_init(
        "neko", context={"source": SOURCE_ZEROCONF}, data=info
    )


async def linked(ha):
    await ha.async_block_till_done()
    await until(
        lambda: [each.state for each in ha.states.async_all("assist_satellite")] == ["idle"]
    )
    await ha.async_block_till_done()


def repairs(ha):
    issues = ir.async_get(ha).issues.values()
    return [each.translation_key for each in issues if each.issue_id.startswith("satellite_")]


def another(code):
    return f"{(int(code) + 1) % 10**6:06}"


async def test_it_is_added_by_address_with_the_code_that_it_shows(ha, neko, process, room, caplog):
    for host, port, error in [
        ("127.0.0.1", free_port(), {"base": "cannot_connect"}),
        ("127.0.0.1", process.hat_port, {"base": "not_satellite"}),
        ("ね こ", process.port, {"host": "invalid_host"}),
        ("127.0.0.1:port", process.port, {"host": "invalid_host"}),
    ]:
        assert (await start(ha, neko, port, host))["errors"] == error

    form = await start(ha, neko, 1, f" tcp://127.0.0.1:{process.port}/".translate(WIDE))
    code = room.status["bubble"].split()[-1]
    assert code == pairing_code(process.log)

    async def submit(text):
        return await ha.config_entries.subentries.async_configure(form["flow_id"], {"code": text})

    assert (await submit("ねこ"))["errors"] == {"code": "invalid_code"}
    assert (await submit(another(code)))["errors"] == {"base": "wrong_code"}
    assert (await submit(f"{code[:3]}　{code[3:]}".translate(WIDE)))["type"] == "create_entry"
    await linked(ha)
    await room.async_reach(connected=True, bubble="声を待っておる")

    [(entity_id, satellite)] = async_get_runtime(ha).tools.satellites.by_entity_id().items()
    assert (ha.states.get(entity_id).state, satellite.connected, satellite.mode) == (
        "idle",
        True,
        "attentive",
    )
    assert satellite.subentry.data["secret"] not in caplog.text + await process.async_log()
    assert (await start(ha, neko, process.port))["reason"] == "already_configured"


@pytest.mark.parametrize("arguments", [["--no-pairing"]])
async def test_one_that_does_not_pair_is_added_after_a_warning_and_only_once(ha, neko, process):
    offer = await discover(ha, process.port)
    form = await start(ha, neko, process.port)
    assert form["step_id"] == offer["step_id"] == "unprotected"
    await ha.config_entries.subentries.async_configure(form["flow_id"], {})
    await linked(ha)
    result = await ha.config_entries.flow.async_configure(offer["flow_id"], {})
    assert result["reason"] == "already_configured"
    assert len(neko.subentries) == 1


async def test_a_bare_ipv6_address_is_tried(ha, neko):
    socket_allow_hosts(["127.0.0.1", "::1"], allow_unix_socket=True)
    assert (await start(ha, neko, free_port(), "::1"))["errors"] == {"base": "cannot_connect"}


async def test_one_that_is_advertised_but_gone_is_not_offered(ha, neko):
    assert (await discover(ha, free_port()))["reason"] == "cannot_connect"


async def test_guessing_is_stopped(ha, neko, process):
    form, errors = await start(ha, neko, process.port), []
    for guess in [another] * 5 + [str]:
        typed = {"code": guess(pairing_code(process.log))}
        result = await ha.config_entries.subentries.async_configure(form["flow_id"], typed)
        errors.append(result["errors"]["base"])
    assert errors == ["wrong_code"] * 5 + ["too_many_guesses"]


async def test_a_discovered_one_is_paired_and_then_followed_to_a_new_address(
    ha, neko, process, network
):
    flows = ha.config_entries.flow
    form = await flows.async_configure((await discover(ha, process.port))["flow_id"], {})
    result = await flows.async_configure(form["flow_id"], {"code": pairing_code(process.log)})
    assert result["reason"] == "satellite_added"
    await linked(ha)

    assert (await discover(ha, network.port))["reason"] == "already_configured"
    await linked(ha)
    [subentry] = neko.subentries.values()
    assert subentry.data["port"] == network.port


@pytest.mark.parametrize("arguments", [["--no-pairing"]])
async def test_one_discovered_before_there_is_a_cat_leads_on_to_the_server(ha, engine, process):
    flows = ha.config_entries.flow
    form = await flows.async_configure((await discover(ha, process.port))["flow_id"], {})
    result = await flows.async_configure(form["flow_id"], {"url": engine.url})
    await linked(ha)
    await ha.config_entries.async_unload(result["result"].entry_id)


async def test_a_copy_that_has_the_id_but_not_the_secret_is_not_followed(
    ha, neko, cat, process, network, tmp_path
):
    (tmp_path / "copy/neko-satellite").mkdir(parents=True)
    (tmp_path / "neko-satellite/id").copy_into(tmp_path / "copy/neko-satellite")
    copy = SatelliteProcess(tmp_path / "copy", "--no-pairing")
    await copy.async_start()
    try:
        assert (await discover(ha, copy.port))["reason"] == "already_configured"
    finally:
        await copy.async_stop()
    assert cat.satellite.subentry.data["port"] == network.port


async def test_either_end_can_lose_the_secret_and_pair_again_with_no_login(
    ha, neko, cat, process, tmp_path
):
    async def pair(form):
        typed = {"code": pairing_code(process.log)}
        await ha.config_entries.subentries.async_configure(form["flow_id"], typed)
        await linked(ha)

    await process.async_stop()
    (tmp_path / "neko-satellite/secret").unlink()
    await process.async_start()
    await until(lambda: repairs(ha) == ["satellite_not_paired"])
    subentry_id = cat.satellite.subentry.subentry_id
    await pair(await start(ha, neko, process.port, subentry_id=subentry_id))
    assert repairs(ha) == []

    ha.config_entries.async_remove_subentry(neko, subentry_id)
    await ha.async_block_till_done()
    await until(lambda: "Paused by Home Assistant" in process.log.read_text())
    await pair(await start(ha, neko, process.port))


@pytest.mark.parametrize(
    ("found", "arguments"),
    [(True, []), (False, ["--no-pairing"])],
    ids=["discovered", "by address"],
)
async def test_it_gets_a_room_and_a_name_of_its_own(ha, neko, process, found):
    study = ar.async_get(ha).async_get_or_create("書斎")
    flows = ha.config_entries.flow if found else ha.config_entries.subentries
    form = await (discover(ha, process.port) if found else start(ha, neko, process.port))
    if form["step_id"] == "zeroconf_confirm":
        form = await flows.async_configure(form["flow_id"], {})
    code = {"code": pairing_code(process.log)} if form["step_id"] == "pair" else {}
    await flows.async_configure(form["flow_id"], code | {"area_id": study.id})
    await linked(ha)
    devices = dr.async_entries_for_config_entry(dr.async_get(ha), neko.entry_id)
    assert {each.name: each.area_id for each in devices} == {
        "Neko": None,
        "Neko Satellite": study.id,
    }
    assert neko.title == "Neko Hub"


@pytest.mark.parametrize("known", [False, True], ids=["just now", "since the last poll"])
async def test_a_voice_that_is_down_is_not_blamed_on_the_satellite(ha, cat, engine, known):
    engine.speech_fails = True
    if known:
        engine.parts["tts"]["state"] = "missing"
        await async_get_runtime(ha).coordinator.async_refresh()
    for language, words in [
        ("en", "^I couldn't say it, because speech"),
        ("ja", "^音声合成が動かず"),
    ]:
        ha.config.language = language
        with pytest.raises(HomeAssistantError, match=words):
            await ha.services.async_call("neko", "speak", {"text": "ご飯である。"}, blocking=True)
