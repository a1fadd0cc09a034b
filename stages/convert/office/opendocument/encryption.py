"""OpenDocument files with a password, in which each part is compressed and then encrypted."""

import hashlib
import io
import zipfile
import zlib
from base64 import b64decode

from stages.convert.limits import exceeded
from stages.convert.office.common.markup import NOTHING, Element, attribute, child, integer
from stages.convert.office.common.package import Package
from stages.convert.passwords import locked

_WHOLE_PACKAGE = "encrypted-package"  # the only part, from LibreOffice 24.8 on


def encrypted_parts(package: Package) -> list[Element]:
    entries = package.xml("META-INF/manifest.xml")
    return [entry for entry in entries if child(entry, "encryption-data") is not NOTHING]


def decrypt(package: Package, entries: list[Element]) -> bytes:
    """The file as it would be without its password."""
    rules, passwords = package.reading.rules, package.reading.passwords
    if sum(integer(attribute(entry, "size")) for entry in entries) > rules["limits"]["expanded_bytes"]:
        raise exceeded("expanded_bytes", "Its unpacked content", rules)
    largest = max(entries, key=lambda entry: integer(attribute(entry, "size")))
    password = next((each for each in passwords if _part(package, largest, each)), None)
    if password is None:
        raise locked(passwords)
    parts = {attribute(entry, "full-path"): _part(package, entry, password) for entry in entries}
    if _WHOLE_PACKAGE in parts:
        return parts[_WHOLE_PACKAGE]
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as archive:
        for name, data in {"mimetype": package.read("mimetype"), **parts}.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return plain.getvalue()


def _part(package: Package, entry: Element, password: str) -> bytes:
    """One part, decrypted. Empty if the password is wrong, as it then does not inflate to its size."""
    from cryptography.exceptions import InvalidTag

    size, settings = integer(attribute(entry, "size")), child(entry, "encryption-data")
    data = package.read(attribute(entry, "full-path"))
    try:
        deflated = _decipher(data, _key(settings, password), child(settings, "algorithm"))
        plain = zlib.decompressobj(-zlib.MAX_WBITS).decompress(deflated, size + 1)
    except (ValueError, InvalidTag, zlib.error):
        return b""
    return plain if len(plain) == size else b""


def _key(settings: Element, password: str) -> bytes:
    start = attribute(child(settings, "start-key-generation"), "start-key-generation-name")
    seed = hashlib.new("sha256" if start.endswith("sha256") else "sha1", password.encode()).digest()
    derivation = child(settings, "key-derivation")
    salt, size = b64decode(attribute(derivation, "salt")), integer(attribute(derivation, "key-size"), 16)
    if "argon2id" not in attribute(derivation, "key-derivation-name"):
        return hashlib.pbkdf2_hmac(
            "sha1", seed, salt, integer(attribute(derivation, "iteration-count")), size
        )

    from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

    rounds, lanes, memory = (
        integer(attribute(derivation, f"argon2-{name}")) for name in ("iterations", "lanes", "memory")
    )
    return Argon2id(salt=salt, length=size, iterations=rounds, lanes=lanes, memory_cost=memory).derive(seed)


def _decipher(data: bytes, key: bytes, algorithm: Element) -> bytes:
    from cryptography.hazmat.decrepit.ciphers.algorithms import Blowfish
    from cryptography.hazmat.primitives.ciphers import Cipher, aead, algorithms, modes

    name = attribute(algorithm, "algorithm-name")
    vector = b64decode(attribute(algorithm, "initialisation-vector"))
    if name.endswith("gcm"):
        return aead.AESGCM(key).decrypt(vector, data.removeprefix(vector), None)
    if name.endswith("cbc"):
        return Cipher(algorithms.AES(key), modes.CBC(vector)).decryptor().update(data)
    # Blowfish with cipher feedback: each block is masked by the encryption of the one before.
    mask = Cipher(Blowfish(key), modes.ECB()).encryptor().update(vector + data)[: len(data)]
    return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))
