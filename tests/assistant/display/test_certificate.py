import ssl
import sys
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509

from assistant.display.phone_service import certificate_for
from assistant.display.phones.certificate import ensure
from assistant.files import folders

HOME, CLUB = "192.168.1.20", "10.0.0.7"


@pytest.fixture
def path():
    ensure(folders.certificate(), [HOME])
    return folders.certificate()


def addresses_in(path):
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
    names = x509.load_pem_x509_certificate(path.read_bytes()).extensions.get_extension_for_class(
        x509.SubjectAlternativeName
    )
    return [str(one) for one in names.value.get_values_for_type(x509.IPAddress)]


def test_it_is_what_phones_demand_and_can_sign_for_nobody_else(path):
    certificate = x509.load_pem_x509_certificate(path.read_bytes())
    extension = certificate.extensions.get_extension_for_class
    assert addresses_in(path) == [HOME]
    assert [one.dotted_string for one in extension(x509.ExtendedKeyUsage).value] == ["1.3.6.1.5.5.7.3.1"]
    assert certificate.signature_hash_algorithm.name == "sha256"
    assert certificate.not_valid_after_utc - certificate.not_valid_before_utc <= timedelta(days=825)
    assert not extension(x509.BasicConstraints).value.ca
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("days", "is_kept"), [(0, True), (700, True), (800, False), (900, False), (-30, False)])
def test_it_is_kept_until_it_nears_its_end(path, days, is_kept):
    before = path.read_bytes()
    ensure(path, [HOME], datetime.now(UTC) + timedelta(days=days))
    assert (path.read_bytes() == before) == is_kept


def test_a_new_address_brings_a_new_one_that_still_covers_the_old(path):
    ensure(path, [CLUB])
    second = path.read_bytes()
    ensure(path, [HOME])
    assert (addresses_in(path), path.read_bytes()) == ([CLUB, HOME], second)


@pytest.mark.parametrize("damage", ["empty", "cut", "changed", "another key"])
def test_a_damaged_one_is_made_anew(path, tmp_path, damage):
    whole, mark = path.read_bytes(), b"-----BEGIN CERTIFICATE"
    ensure(other := tmp_path / "other.pem", [HOME])
    damaged = {
        "empty": b"",
        "cut": whole[:-100],
        "changed": whole[:-60] + whole[-60:-40].swapcase() + whole[-40:],
        "another key": other.read_bytes().partition(mark)[0] + mark + whole.partition(mark)[2],
    }[damage]
    path.write_bytes(damaged)
    path.chmod(0o644)
    ensure(path, [HOME])
    assert path.read_bytes() != damaged and addresses_in(path) == [HOME]
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600
    assert "certificate" in folders.fault_log().read_text(encoding="utf-8")


def test_with_nowhere_to_keep_it_one_is_made_for_this_run():
    folders.certificate().mkdir(parents=True)
    notes = []
    with certificate_for([HOME], notes.append) as path:
        assert addresses_in(path) == [HOME]
    assert not path.exists() and "can't keep the phones' certificate" in notes[0]
