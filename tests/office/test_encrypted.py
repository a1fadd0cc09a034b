import hashlib
import io
import zlib
from base64 import b64encode

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from msoffcrypto.format.ooxml import OOXMLFile
from office_files import docx, odf, paragraph, png, read, texts, unzipped, zipped

from stages.common.errors import UnreadableError


def locked_docx():
    noise = hashlib.shake_128().digest(5000)  # msoffcrypto writes packages under 4 kB wrongly
    plain = unzipped(docx(paragraph("Secret"), image=png() + noise))
    plain["[Content_Types].xml"] = (
        '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>'
    )
    locked = io.BytesIO()
    OOXMLFile(io.BytesIO(zipped(plain))).encrypt("sésame", locked)
    return locked.getvalue()


def locked_odt():
    parts = unzipped(odf("text", "<text:p>Secret</text:p>"))
    plain, salt, vector = parts["content.xml"], b"s" * 16, b"v" * 16
    key = hashlib.pbkdf2_hmac("sha1", hashlib.sha256("sésame".encode()).digest(), salt, 10, 32)
    packed = zlib.compress(plain, wbits=-15)
    parts["content.xml"] = (
        Cipher(algorithms.AES(key), modes.CBC(vector)).encryptor().update(packed + bytes(16))
    )
    parts["META-INF/manifest.xml"] = (
        f'<manifest><file-entry full-path="content.xml" size="{len(plain)}"><encryption-data>'
        f'<algorithm algorithm-name="aes256-cbc" initialisation-vector="{b64encode(vector).decode()}"/>'
        f'<key-derivation key-size="32" iteration-count="10" salt="{b64encode(salt).decode()}"/>'
        '<start-key-generation start-key-generation-name="sha256"/></encryption-data></file-entry></manifest>'
    )
    return zipped(parts)


@pytest.fixture(scope="module", params=[locked_docx, locked_odt])
def locked(request):
    return request.param()


def test_any_of_the_passwords_opens_it(locked):
    document = read(locked, ["wrong", "sésame"])
    assert texts(document) == ["Secret"]
    assert document.format in ("docx", "odt")


@pytest.mark.parametrize("passwords", [[], ["guess"]])
def test_the_refusal_names_the_option_and_no_password(locked, passwords):
    with pytest.raises(UnreadableError, match=r"password.*--password-file") as refusal:
        read(locked, passwords)
    assert refusal.value.code == "password"
    assert "guess" not in str(refusal.value)
