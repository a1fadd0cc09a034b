"""Decrypts Microsoft Office files. `read` handles those from 2007 on; older formats call `decrypt`."""

import io

from stages.common.errors import UnreadableError
from stages.convert.dispatch import read_into
from stages.convert.passwords import locked
from stages.convert.reading import Reading

# Excel and PowerPoint encrypt with these published defaults when a file is only protected against changes.
_DEFAULT_PASSWORDS = ("VelvetSweatshop", "/01Hannes Ruescher/01")


def read(data: bytes, reading: Reading) -> None:
    read_into(decrypt(data, reading), reading)


def decrypt(data: bytes, reading: Reading) -> bytes:
    """The file as it would be without its password."""
    import msoffcrypto
    from msoffcrypto.exceptions import InvalidKeyError

    for password in (*reading.passwords, *_DEFAULT_PASSWORDS):
        plain = io.BytesIO()
        try:
            file = msoffcrypto.OfficeFile(io.BytesIO(data))
            file.load_key(password=password, **({"verify_password": True} if file.format == "ooxml" else {}))
            file.decrypt(plain)
        except (InvalidKeyError, UnicodeError, IndexError):  # XOR encryption needs short ASCII passwords
            continue
        except Exception:
            raise UnreadableError(
                "It is protected by a password or by rights management, in a way that is damaged or that "
                "--password-file cannot open",
                "Open it in the program that made it, and save a copy without protection",
                "password",
            ) from None
        return plain.getvalue()
    raise locked(reading.passwords)
