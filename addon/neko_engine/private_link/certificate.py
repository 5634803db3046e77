"""The engine's own certificate. Nobody vouches for it: the address that is pasted names it."""

import hashlib
import logging
import os
import re
import ssl
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

_LOGGER = logging.getLogger(__name__)

FILE = "certificate.pem"
_CERTIFICATE = re.compile(r"-+BEGIN CERTIFICATE-+.+?-+END CERTIFICATE-+", re.DOTALL)


@dataclass(frozen=True)
class Certificate:
    """A server's side of TLS, and the SHA-256 by which a client knows it."""

    context: ssl.SSLContext
    fingerprint: str


def load(folder: Path) -> Certificate:
    """Return the same certificate at every start. This blocks, and raises `OSError`."""
    file = folder / FILE
    try:
        return _read(file)
    except FileNotFoundError:
        pass
    except (ssl.SSLError, ValueError):
        _LOGGER.warning("%s is damaged and is made anew: give Neko the new address", file)
    _write(file, _make())
    return _read(file)


def _read(file: Path) -> Certificate:
    if not (found := _CERTIFICATE.search(file.read_text("ascii"))):
        raise ValueError("No certificate")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.load_cert_chain(file, password="")  # or OpenSSL might ask the terminal for one
    return Certificate(context, hashlib.sha256(ssl.PEM_cert_to_DER_cert(found[0])).hexdigest())


def _make() -> bytes:
    # Needed once in an engine's life, so it is kept out of memory otherwise.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, pem = ec.generate_private_key(ec.SECP256R1()), serialization.Encoding.PEM
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "neko-engine")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        # A Pi may not know the date yet.
        .not_valid_before(datetime(1970, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
        .sign(key, hashes.SHA256())
    )
    return certificate.public_bytes(pem) + key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def _write(file: Path, content: bytes) -> None:
    """All at once, and readable by its owner alone."""
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        (draft := Path(scratch, FILE)).touch(0o600)
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream)
        draft.replace(file)
