"""How Home Assistant and a satellite come to trust each other. All of it raises `LinkError`.

SPAKE2 turns the code into a secret, and neither is ever sent. Each end then proves that it knows
the secret, naming the TLS certificate that it sees, so nobody can stand between them.
"""

import hmac
import secrets
from dataclasses import dataclass

from homeassistant.core import HomeAssistant
from spake2 import SPAKE2_A, SPAKEError
from spake2.ed25519_basic import NotOnCurve
from wyoming.info import Describe
from wyoming.user_event import UserEvent

from .wire import PairingError, ProtocolError, SatelliteAddress, Wire, async_connect

CONF_SECRET = "secret"
NOT_PAIRED = "not-paired"
OUTDATED = "outdated"  # it pairs, but cannot encrypt


@dataclass(frozen=True, slots=True)
class SatelliteIdentity:
    """Who a satellite says it is."""

    id: str
    name: str
    pairs: bool  # false with `--no-pairing`
    encrypts: bool


async def _async_identify(wire: Wire) -> SatelliteIdentity:
    info = await wire.ask(Describe().event(), "info")
    own, name = info["neko"], info["satellite"]["name"]
    return SatelliteIdentity(str(own["id"]), str(name), own["pairing"] != "off", "tls" in own)


async def _async_go_private(wire: Wire, identity: SatelliteIdentity) -> None:
    """What it says in the clear can only end the attempt, and never leave the wire plain."""
    if not identity.encrypts:
        raise PairingError(OUTDATED if identity.pairs else NOT_PAIRED)
    await wire.start_tls()


async def _async_prove(wire: Wire, secret: str) -> None:
    theirs, ours = (
        (await wire.ask(Describe().event(), "info"))["neko"]["nonce"],
        secrets.token_hex(),
    )

    def proof(role: str) -> str:
        signed = f"{role}:{wire.fingerprint}:{theirs}:{ours}"
        return hmac.digest(secret.encode(), signed.encode(), "sha256").hex()

    hello = UserEvent("neko.hello", {"nonce": ours, "proof": proof("home")})
    welcome = await wire.ask(hello.event(), "neko.welcome")
    if not hmac.compare_digest(welcome["proof"], proof("satellite")):
        raise PairingError(NOT_PAIRED)


async def async_meet(wire: Wire, satellite_id: str, secret: str | None) -> None:
    """Make sure of who is there. With a secret, the wire is then private."""
    identity = await _async_identify(wire)
    if identity.id != satellite_id:
        raise ProtocolError("A different satellite answers there")
    if secret:
        await _async_go_private(wire, identity)
        await _async_prove(wire, secret)
    elif identity.pairs:
        raise PairingError(NOT_PAIRED)


async def async_identify(address: SatelliteAddress) -> SatelliteIdentity:
    """Ask who is there."""
    async with async_connect(address) as wire:
        return await _async_identify(wire)


async def async_is_trusted(
    address: SatelliteAddress, satellite_id: str, secret: str | None
) -> bool:
    """Return whether a link could be made with this secret, or with none."""
    async with async_connect(address) as wire:
        try:
            await async_meet(wire, satellite_id, secret)
        except PairingError:
            return False
        return True


async def async_show_code(address: SatelliteAddress) -> None:
    """Have the satellite show a pairing code."""
    async with async_connect(address) as wire:
        await _async_go_private(wire, await _async_identify(wire))
        await wire.ask(UserEvent("neko.show-code").event(), "neko.code-shown")


async def async_pair(
    hass: HomeAssistant, address: SatelliteAddress, identity: SatelliteIdentity, code: str
) -> str:
    """Return the secret that both ends have worked out from the code."""
    async with async_connect(address) as wire:
        await _async_go_private(wire, identity)
        # Its id and name came in the clear. The proof will vouch for what it says in here.
        if await _async_identify(wire) != identity:
            raise ProtocolError("A different satellite answers there")
        exchange = SPAKE2_A(code.encode(), idA=b"home", idB=wire.fingerprint.encode())
        message = await hass.async_add_executor_job(exchange.start)
        opening = UserEvent("neko.pair", {"message": message.hex()})
        answer = bytes.fromhex((await wire.ask(opening.event(), "neko.pair-answer"))["message"])
        try:
            secret: bytes = await hass.async_add_executor_job(exchange.finish, answer)
        except (SPAKEError, NotOnCurve, AssertionError) as err:
            raise ProtocolError("Its half of the pairing is malformed") from err
        await _async_prove(wire, secret.hex())
        return secret.hex()
