"""What somebody on the network between Home Assistant and the real engine can see and do."""

import asyncio
import json
import random
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime

import aiohttp
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ed25519
from homeassistant.components import tts
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from pytest_socket import enable_socket
from yarl import URL

from custom_components.neko.addresses import ServerAddress, clean_server_url
from custom_components.neko.diagnostics import async_get_config_entry_diagnostics
from custom_components.neko.form_checks import KEPT
from custom_components.neko.server.client import ModelServer
from custom_components.neko.server.errors import ServerError, ServerFailure
from custom_components.neko.server.vectors import VectorIndex
from custom_components.neko.server.wav import Format, Sound
from devkit import toolchain
from devkit.ports import free_port
from devkit.toolchain import SetupError
from measure.scripted import ScriptedServer
from measure.tap import Tap
from tests.integration.conftest import Talker
from tests.integration.satellite.test_private_link import own_certificate

KEY = "key-of-the-attic"
WORDS = "面白い話をして"
SOUND = Sound(Format(16000), random.Random(0).randbytes(8000))


@dataclass
class RealEngine:
    address: ServerAddress
    model_port: int

    @property
    def port(self):
        return URL(self.address.root).port

    def at(self, port, name=""):
        return f"https://127.0.0.1:{port}/#sha256={self.address.fingerprint}{name}"


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    """Started as the manual says, but on loopback. Its model is scripted."""
    folder = tmp_path_factory.mktemp("engine")
    enable_socket()  # `socket_enabled` is only for a single test's fixtures
    model_port = free_port()
    settings = {
        "chat": {"url": f"http://127.0.0.1:{model_port}"},
        "stt": {"backend": "whisper", "whisper_model": "."},
        "embeddings": {"enabled": False},
    }
    (folder / "engine.yaml").write_text(json.dumps(settings))
    command = (
        *(toolchain.engine().with_name("neko-engine"), "--config", folder / "engine.yaml"),
        *("--port", "0", "--models-dir", folder, "--data-dir", folder),
        *("--private", "--private-host", "127.0.0.1", "--private-port", "0"),
    )
    environment = toolchain.process_environment() | {"NEKO_API_KEY": KEY}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        printed = next(line.split()[-1] for line in process.stderr if "Private" in line)
        yield RealEngine(ServerAddress.parse(printed), model_port)
        process.terminate()


class Wire:
    """A port that passes bytes on and keeps them, or answers in the engine's place."""

    def __init__(self, target):
        self.target, self.impostor = target, None
        self.seen, self.calls = bytearray(), 0
        self._tasks = set()

    async def _copy(self, reader, writer=None):
        with suppress(OSError):
            while data := await reader.read(2**16):
                self.seen += data
                if writer:
                    writer.write(data)
        if writer:
            writer.close()

    async def _accept(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        self.calls += 1
        try:
            if self.impostor:
                await writer.start_tls(self.impostor)
                await self._copy(reader)
            else:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
                try:
                    await asyncio.gather(
                        self._copy(reader, far_writer), self._copy(far_reader, writer)
                    )
                finally:
                    far_writer.close()
        except OSError, asyncio.CancelledError:
            pass
        finally:
            writer.transport.abort()

    async def cut(self):
        tasks, self._tasks = self._tasks, set()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks)

    @asynccontextmanager
    async def serving(self, tls=None, port=0):
        server = await asyncio.start_server(self._accept, "127.0.0.1", port, ssl=tls)
        self.port = server.sockets[0].getsockname()[1]
        try:
            yield self
        finally:
            server.close()
            await self.cut()


@pytest.fixture
async def wire(real, socket_enabled):
    async with Wire(real.port).serving() as each:
        yield each


async def submit(ha, url, key=KEY, entry=None):
    context = {"source": "reconfigure", "entry_id": entry.entry_id} if entry else {"source": "user"}
    flow = await ha.config_entries.flow.async_init("neko", context=context)
    result = await ha.config_entries.flow.async_configure(
        flow["flow_id"], {"url": url, "api_key": key}
    )
    await ha.async_block_till_done()
    return result


@pytest.fixture
async def cat(ha, home, real, wire):
    entry = (await submit(ha, real.at(wire.port)))["result"]
    yield entry
    await ha.config_entries.async_unload(entry.entry_id)


async def until_polled(entry, condition):
    coordinator = entry.runtime_data.coordinator
    async with asyncio.timeout(60):
        await coordinator.async_refresh()
        while not condition(coordinator):
            await asyncio.sleep(0.1)
            await coordinator.async_refresh()


async def every_request(server):
    """Return how each kind of request ends."""
    chat = {"messages": [{"role": "user", "content": WORDS}], "model": "deep"}
    ends = []
    for request in (
        server.async_get("/health"),
        server.async_get("/v1/audio/voices"),
        server.async_chat(chat, len, first_token_s=30, may_think=True),
        server.async_transcribe(SOUND, "ja", WORDS),
        server.async_speak(WORDS, None),
        server.async_readings([WORDS], 30),
        server.async_synonyms(WORDS, 30),
        VectorIndex(server).async_search(WORDS, 1),
    ):
        try:
            await request
            ends.append(None)
        except ServerError as err:
            ends.append(err.reason)
    return ends


async def test_a_capture_holds_no_word_sound_or_key(ha, home, real, wire, cat):
    model = ScriptedServer()
    async with model.serving(), Wire(URL(model.url).port).serving(port=real.model_port):
        await until_polled(cat, lambda it: it.data and it.data.chat.ready and it.data.tts.ready)
        model.will("箱は宇宙である。")
        assert await Talker(ha, home, cat)(WORDS) == "箱は宇宙である。"
        source = tts.generate_media_source_id(
            ha, WORDS, "tts.neko", "ja", {"preferred_format": "wav"}
        )
        assert len((await tts.async_get_media_source_audio(ha, source))[1]) > 10_000
        server = cat.runtime_data.coordinator.server
        spoken = (await server.async_speak(WORDS, None)).sound.to_wav()
        assert not {ServerFailure.TLS, ServerFailure.CERTIFICATE} & {*await every_request(server)}
    assert len(wire.seen) > len(spoken) + len(SOUND.to_wav())
    plain = [KEY, "Bearer", "HTTP/1", "/v1/", "neko-engine", WORDS, "宇宙"]
    plain += [json.dumps(each)[1:-1] for each in (WORDS, "宇宙")]
    for secret in (
        *map(str.encode, plain),
        SOUND.to_wav()[100:116],
        spoken[len(spoken) // 2 :][:64],
    ):
        assert secret not in wire.seen


async def test_an_impostor_gets_nothing_and_a_repair_says_so(ha, real, wire, cat, tmp_path):
    def repair():
        return ir.async_get(ha).async_get_issue("neko", "certificate_changed")

    wire.impostor = await asyncio.to_thread(own_certificate, tmp_path)
    await wire.cut()
    wire.seen.clear()
    await until_polled(cat, lambda _: repair())
    assert repair().translation_placeholders == {"url": f"https://127.0.0.1:{wire.port}"}
    ends = await every_request(cat.runtime_data.coordinator.server)
    assert set(ends) == {ServerFailure.CERTIFICATE}
    assert (await submit(ha, real.at(wire.port), KEPT, cat))["errors"] == {"base": "certificate"}
    assert not wire.seen

    wire.impostor = None
    await until_polled(cat, lambda it: it.last_update_success and not repair())


async def test_diagnostics_hold_the_engines_report_and_no_address_or_key(ha, real, cat):
    await until_polled(cat, lambda it: it.data)
    diagnostics = await async_get_config_entry_diagnostics(ha, cat)
    engine = diagnostics["server"]["engine"]
    assert engine["machine"]["memory_mb"]["MemTotal"] > 0
    assert engine["settings"]["stt"]["backend"] == "whisper"
    for secret in (KEY, "127.0.0.1", real.address.fingerprint):
        assert secret not in str(diagnostics)


async def test_nothing_falls_back_to_plain_http(ha, real, server):
    async with Wire(URL(server.url).port).serving() as plain:
        for scheme in ("https://", "http://", ""):
            typed = real.at(plain.port).replace("https://", scheme)
            assert (await submit(ha, typed))["errors"] == {"base": "tls"}
    assert KEY.encode() not in plain.seen
    assert b"GET " not in plain.seen


async def test_an_address_that_was_cut_short_is_named(ha, real, wire):
    whole = real.at(wire.port)
    assert (await submit(ha, whole[:-1]))["errors"] == {"url": "broken_fingerprint"}
    assert not wire.calls
    assert (await submit(ha, whole.partition("#")[0]))["errors"] == {"base": "tls"}
    assert (await submit(ha, f"127.0.0.1:{wire.port}"))["errors"] == {"base": "cannot_connect"}
    assert KEY.encode() not in wire.seen


async def test_the_saved_key_follows_the_certificate_and_nothing_else(ha, real, server, cat):
    assert (await submit(ha, real.at(real.port), KEPT, cat))["reason"] == "reconfigure_successful"
    assert cat.data == {"url": str(real.address), "api_key": KEY}
    async with Wire(URL(server.url).port).serving() as plain:
        await submit(ha, f"http://127.0.0.1:{plain.port}", KEPT, cat)
    assert b"GET " in plain.seen
    assert KEY.encode() not in plain.seen


async def test_its_name_finds_an_engine_whose_ip_address_has_changed(ha, real):
    answers = {"attic.local": "127.0.0.1", "old-address.test": None}

    class Names(aiohttp.ThreadedResolver):
        async def resolve(self, host, port=0, family=0):
            if not (ip := answers.pop(host)):
                raise OSError("No route to host")
            return await super().resolve(ip, port, family)

    moved = real.at(real.port, "&name=attic.local").replace("127.0.0.1", "old-address.test")
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(resolver=Names())) as session:
        server = ModelServer(session, moved, KEY)
        for _ in range(2):  # the old address is tried only once
            assert (await server.async_get("/v1/models"))["object"] == "list"
    assert not answers


async def test_a_certificate_that_the_clock_calls_expired_is_trusted(ha, server, tmp_path):
    """OpenSSL's clock cannot be set, so the certificate's dates are wrong in its place."""
    key, pem = ed25519.Ed25519PrivateKey.generate(), serialization.Encoding.PEM
    name = x509.Name.from_rfc4514_string("CN=elsewhere")
    dates = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2001, 1, 1, tzinfo=UTC))
    expired = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, None)
    plain = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (file := tmp_path / "old.pem").write_bytes(expired.public_bytes(pem) + plain)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    await asyncio.to_thread(context.load_cert_chain, file)
    async with Wire(URL(server.url).port).serving(context) as wire:
        url = f"https://127.0.0.1:{wire.port}/#sha256={expired.fingerprint(hashes.SHA256()).hex()}"
        assert await ModelServer(async_get_clientsession(ha), url, None).async_get("/v1/models")


async def test_the_scoring_relay_trusts_the_same_certificate_alone(ha, real, wire, tmp_path):
    async with Tap.to(real.at(wire.port)) as tap:
        server = ModelServer(async_get_clientsession(ha), tap.url, KEY)
        assert (await server.async_get("/v1/models"))["object"] == "list"
        assert KEY.encode() not in wire.seen
        wire.impostor = await asyncio.to_thread(own_certificate, tmp_path)
        await wire.cut()
        wire.seen.clear()
        with pytest.raises(ServerError):
            await server.async_get("/v1/models")
    assert not wire.seen
    with pytest.raises(SetupError, match="cut short"):
        async with Tap.to(real.at(wire.port)[:-1]):
            pass


def test_an_address_reads_the_same_however_it_is_pasted():
    whole = f"https://192.168.1.20:4143/#sha256={'ab12' * 16}&name=neko-pi.local"
    wide = "".join(chr(ord(each) + 0xFEE0) for each in whole)
    wrapped = f"{whole[:50]}\n  {whole[50:]}"
    for pasted in (f" <{whole}>\n", f"「{whole}」", whole.upper(), wide, wrapped, whole[8:]):
        assert clean_server_url(pasted) == whole
    assert clean_server_url("http://pc:8080/#/chat/1") == "http://pc:8080"


def test_no_damage_turns_a_private_address_into_a_plain_one():
    whole, chance = f"https://pi:4143/#sha256={'ab12' * 16}&name=pi.local", random.Random(0)
    for _ in range(2000):
        at = chance.randrange(len("https://"), len(whole))
        damaged = (
            whole[:at] + chance.choice(["", *"#&=/ ?%あ0"]) + whole[at + chance.randrange(4) :]
        )
        with suppress(ValueError):
            clean = clean_server_url(damaged)
            assert clean_server_url(clean) == clean
            assert all(root.startswith("https://") for root in ServerAddress.parse(clean).roots)
