"""What somebody on the network between Home Assistant and a satellite can see and do."""

import asyncio
import ssl
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519
from homeassistant.config_entries import ConfigSubentry
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed
from wyoming.event import async_read_event, async_write_event

from custom_components.neko.health.troubles import GRACE
from custom_components.neko.satellite import pairing
from custom_components.neko.satellite.report import SatelliteReport
from custom_components.neko.satellite.wire import (
    LinkError,
    PairingError,
    SatelliteAddress,
    async_connect,
)
from demo.programs import pairing_code
from measure.soak_rig import speech, until
from tests.integration.satellite.test_adding import discover, linked, repairs, start


def address(port):
    return SatelliteAddress("127.0.0.1", port)


def own_certificate(folder):
    key, pem = ed25519.Ed25519PrivateKey.generate(), serialization.Encoding.PEM
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "neko-satellite")])
    dates = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2099, 1, 1, tzinfo=UTC))
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, None)
    plain = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (folder / "middle.pem").write_bytes(certificate.public_bytes(pem) + plain)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "middle.pem")
    return context


@asynccontextmanager
async def in_the_middle(port, *, context=None, says=None):
    """Relay each question and its answer, ending TLS here, or changing what the satellite says."""
    seen, tasks = [], []

    async def relay(reader, writer):
        tasks.append(asyncio.current_task())
        with suppress(LinkError):
            async with async_connect(address(port)) as wire:
                while event := await async_read_event(reader):
                    seen.append(event)
                    if event.data.get("name") == "neko.start-tls":
                        await wire.start_tls()
                        event.data["name"] = "neko.tls-ready"
                        await async_write_event(event, writer)
                        await writer.start_tls(context)
                        continue
                    await wire.write(event)
                    seen.append(answer := await wire.read())
                    if says and answer.type == "info":
                        del answer.data["neko"]["tls"]
                        answer.data["neko"]["pairing"] = says
                    await async_write_event(answer, writer)
        writer.transport.abort()

    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    try:
        yield server.sockets[0].getsockname()[1], seen
    finally:
        # asyncio fails if a server closes between accepting a connection and wrapping it.
        asyncio.get_running_loop().remove_reader(server.sockets[0].fileno())
        await asyncio.sleep(0)
        server.close()
        for task in tasks:
            task.cancel()
        server.abort_clients()


async def test_a_capture_of_a_pairing_and_a_turn_holds_nothing_and_cannot_be_replayed(
    cat, process, network, changes
):
    spoken = await cat.turn("ねこ、電気つけて")
    assert changes() == {"light.living": {"state": "on"}}
    captured = b"".join(network.carried)
    heard, secret = speech("つけて"), cat.satellite.subentry.data["secret"]
    assert len(captured) > len(heard) > 10_000
    assert len(network.carried) < network.carried.maxlen
    words = ("電気", "照明", spoken, pairing_code(process.log), secret, "audio-chunk", "proof")
    forms = [
        word.encode(form) for word in words for form in ("utf-8", "utf-16-le", "unicode_escape")
    ]
    sounds = [heard[at : at + 32] for at in range(0, len(heard), 512)]
    loud = [each for each in sounds if len(set(each)) > 16]
    assert loud
    assert [each for each in (*forms, bytes.fromhex(secret), *loud) if each in captured] == []

    # The last connection's opening, and then each of its records again.
    opening = max(at for at, each in enumerate(network.carried) if b"neko.tls-ready" in each)
    hello, *records = list(network.carried)[opening + 1 :]
    reader, writer = await asyncio.open_connection("127.0.0.1", process.port)
    writer.write(b'{"type": "user-event", "data": {"name": "neko.start-tls"}}\n')
    await async_read_event(reader)
    writer.write(hello + b"".join(records[1:4]))
    with suppress(ConnectionResetError):
        await asyncio.wait_for(reader.read(), 20)
    writer.close()
    assert (await process.async_log()).count("Linked to Home Assistant") == 1

    cat.states.clear()
    network.inject("satellite", records[-1])
    await until(lambda: cat.states[:2] == ["unavailable", "idle"])


async def test_somebody_who_ends_tls_can_neither_pair_nor_link(ha, process, tmp_path):
    context = own_certificate(tmp_path)
    identity = await pairing.async_identify(address(process.port))
    async with in_the_middle(process.port, context=context) as (port, seen):
        code = pairing_code(process.log)
        with pytest.raises(PairingError, match="wrong-code"):
            await pairing.async_pair(ha, address(port), identity, code)
        for altered in (replace(identity, name="ねこ"), replace(identity, id="other")):
            with pytest.raises(LinkError, match="different satellite"):
                await pairing.async_pair(ha, address(process.port), altered, code)
        assert not (tmp_path / "neko-satellite/secret").exists()
        secret = await pairing.async_pair(ha, address(process.port), identity, code)
        assert await pairing.async_is_trusted(address(process.port), identity.id, secret)
        assert not await pairing.async_is_trusted(address(port), identity.id, secret)
    assert "neko.hello" in repr(seen)
    assert f"'{code}'" not in repr(seen)
    assert secret not in repr(seen)


async def test_it_cannot_be_talked_down_and_each_trouble_has_its_repair(ha, neko, cat, process):
    subentry = cat.satellite.subentry
    secret = subentry.data["secret"]

    def move(port):
        ha.config_entries.async_update_subentry(
            neko, subentry, data={**subentry.data, "port": port}
        )

    for says, repair, form in (
        ("off", "satellite_not_paired", {"reason": "no_longer_private"}),
        ("paired", "satellite_outdated", {"errors": {"base": "outdated"}}),
    ):
        async with in_the_middle(process.port, says=says) as (port, seen):
            move(port)
            await until(lambda: repairs(ha) == [repair])  # noqa: B023
            result = await start(ha, neko, port, subentry_id=subentry.subentry_id)
            assert result.items() >= form.items()
            assert (await discover(ha, port))["reason"] == "already_configured"
            assert subentry.data["secret"] == secret
        assert {each.type for each in seen} == {"describe", "info"}

    await until(lambda: not cat.satellite.link.refusal)
    async_fire_time_changed(ha, dt_util.utcnow() + GRACE)
    await until(lambda: repairs(ha) == ["satellite_offline"])
    move(process.port)
    await linked(ha)
    assert repairs(ha) == []


async def test_one_that_keeps_failing_is_one_warning_and_has_no_repair_once_disabled(
    ha, cat, network, monkeypatch, caplog
):
    read = SatelliteReport.from_data
    monkeypatch.setattr(SatelliteReport, "from_data", lambda data: read({**data, "volume": -1}))
    before = network.connections
    network.drop()
    await until(lambda: network.connections > before + 3)
    assert caplog.text.count("No link to the satellite") == 1
    async_fire_time_changed(ha, dt_util.utcnow() + GRACE)
    await until(lambda: repairs(ha) == ["satellite_offline"])

    er.async_get(ha).async_update_entity(cat.entity_id, disabled_by=er.RegistryEntryDisabler.USER)
    await ha.async_block_till_done()
    async_fire_time_changed(ha, dt_util.utcnow() + GRACE)
    await ha.async_block_till_done()
    assert repairs(ha) == []


async def test_a_secret_from_format_1_links_with_no_new_code(ha, neko, process, network, tmp_path):
    await process.async_stop()
    state, secret = tmp_path / "neko-satellite", "5a" * 32
    (state / "secret").write_text(f"{secret}\n")
    await process.async_start()
    data = {"host": "127.0.0.1", "port": network.port, "secret": secret}
    naming = {"subentry_type": "satellite", "title": "Neko"}
    subentry = ConfigSubentry(data=data, unique_id=(state / "id").read_text().strip(), **naming)
    ha.config_entries.async_add_subentry(neko, subentry)
    await linked(ha)
    assert b"neko.status" not in b"".join(network.carried)
