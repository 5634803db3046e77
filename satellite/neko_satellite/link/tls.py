"""TLS for the link. Nobody vouches for the certificate: the pairing's proofs name it instead."""

import asyncio
import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from .frames import MAX_JSON_BYTES

HANDSHAKE_TIMEOUT_S = 10.0


class _Protocol(asyncio.StreamReaderProtocol):
    def eof_received(self) -> bool:
        """TLS cannot be half open, and a peer may leave before this has learnt that it is TLS."""
        super().eof_received()
        return False


class Tls:
    """A key and its certificate, which last until the program ends and are never on disk."""

    def __init__(self) -> None:
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "neko-satellite")])
        certificate = (
            x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
            # A Pi may not know the date yet.
            .not_valid_before(datetime(2000, 1, 1, tzinfo=UTC))
            .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
            .sign(key, hashes.SHA256())
        )
        self.fingerprint = certificate.fingerprint(hashes.SHA256()).hex()
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._context.minimum_version = ssl.TLSVersion.TLSv1_3
        self._context.num_tickets = 0
        pem = serialization.Encoding.PEM
        bare = key.private_bytes(
            pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        with _as_file(certificate.public_bytes(pem)) as public, _as_file(bare) as private:
            self._context.load_cert_chain(public, private)

    async def start(
        self, plain: asyncio.StreamWriter
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """Return new streams, so that no byte that came in the clear is read as private."""
        loop, reader = asyncio.get_running_loop(), asyncio.StreamReader(MAX_JSON_BYTES)
        protocol = _Protocol(reader)
        transport = await loop.start_tls(
            plain.transport,
            protocol,
            self._context,
            server_side=True,
            ssl_handshake_timeout=HANDSHAKE_TIMEOUT_S,
        )
        if transport is None:
            raise ConnectionResetError
        protocol.connection_made(transport)
        return reader, asyncio.StreamWriter(transport, protocol, reader, loop)


@contextmanager
def _as_file(content: bytes) -> Iterator[str]:
    """OpenSSL reads only files. A pipe is one that a full or read-only disk cannot refuse."""
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb"):
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(content)
        yield f"/dev/fd/{reading}"
