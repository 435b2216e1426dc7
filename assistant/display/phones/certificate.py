"""The self-signed certificate without which no phone's browser gives a page its microphone.

It is kept between runs, since each new one brings each phone's warning back.
"""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from assistant.files import fault_log
from assistant.files.whole import write_at_once

# Apple's systems refuse one that lasts more than 825 days.
_LIFE, _LAST_DAYS = timedelta(days=820), timedelta(days=30)
# A phone's clock may be behind.
_HEAD_START = timedelta(days=2)
_MOST_OLD_ADDRESSES = 16
_DAMAGE = (ValueError, TypeError, InvalidSignature, UnsupportedAlgorithm, x509.ExtensionNotFound, x509.InvalidVersion)


def ensure(path: Path, addresses: Collection[str], now: datetime | None = None) -> None:
    """Leaves a key and its certificate in that one file, so that a kill can't part them."""
    now = now or datetime.now(UTC)
    covered = _covered(path, now)
    if covered and set(addresses) <= set(covered):
        return
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.unlink(missing_ok=True)  # Or the new file would take its permissions.
    # A computer that goes between two rooms then needs no third certificate.
    write_at_once(path, _made([*dict.fromkeys([*addresses, *covered[:_MOST_OLD_ADDRESSES]])], now), mode=0o600)


def _covered(path: Path, now: datetime) -> list[str]:
    """The addresses for which the kept one is good."""
    try:
        kept = path.read_bytes()
        key, certificate = serialization.load_pem_private_key(kept, None), x509.load_pem_x509_certificate(kept)
        certificate.verify_directly_issued_by(certificate)
        if key.public_key() != certificate.public_key():
            raise ValueError
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except FileNotFoundError:
        return []
    except (OSError, *_DAMAGE):
        fault_log.note_exception("Reading the phones' certificate")
        return []
    is_current = certificate.not_valid_before_utc <= now < certificate.not_valid_after_utc - _LAST_DAYS
    return [str(one) for one in names.get_values_for_type(x509.IPAddress)] if is_current else []


def _made(addresses: list[str], now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Table Narrator")])
    hosts = [x509.DNSName("localhost"), *(x509.IPAddress(IPv4Address(one)) for one in addresses)]
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _HEAD_START)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
