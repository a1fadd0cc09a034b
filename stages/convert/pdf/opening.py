"""Opens a PDF, trying the passwords, and repairing a missing trailer."""

import logging
import re
from collections.abc import Sequence

import pypdfium2
from pypdfium2 import raw

from stages.common.errors import UnreadableError
from stages.convert.passwords import locked

_CATALOG = re.compile(rb"/Type\s*/Catalog\b")
_OBJECT = re.compile(rb"(\d{1,9})\s+(\d{1,5})\s+obj\b")

# On meeting XFA, pypdfium2 advises rebuilding pdfium. `xfa.py` reads such forms instead.
logging.getLogger("pypdfium2").setLevel(logging.ERROR)


class Source:
    """Bytes that pdfium can open. Raises UnreadableError if they cannot be made so."""

    def __init__(self, data: bytes, passwords: Sequence[str]) -> None:
        self.data = data[max(0, data.find(b"%PDF-")) :]
        self._password: str | None = None
        try:
            self.pdf = self._unlock(passwords)
        except pypdfium2.PdfiumError:
            self.data += _new_trailer(self.data)
            try:
                self.pdf = self._unlock(passwords)
            except pypdfium2.PdfiumError as error:
                raise UnreadableError(
                    "The PDF is damaged or cut short: no page can be found in it",
                    "Get a fresh copy, or open it in a viewer and print it to a new PDF",
                ) from error
        self.is_cut_short = b"%%EOF" not in data[-4096:] and not raw.FPDF_DocumentHasValidCrossReferenceTable(
            self.pdf
        )

    def reopen(self) -> None:
        """Free memory: pdfium keeps every object that it has parsed until the document is closed."""
        self.pdf.close()
        self.pdf = self._open()

    def _open(self) -> pypdfium2.PdfDocument:
        # Not through PdfDocument(data): for a file without pages it reports the error of an earlier file.
        password = None if self._password is None else self._password.encode() + b"\0"
        handle = raw.FPDF_LoadMemDocument64(self.data, len(self.data), password)
        if not handle:
            raise pypdfium2.PdfiumError("not opened", err_code=raw.FPDF_GetLastError())
        pdf = pypdfium2.PdfDocument(handle)
        if not len(pdf):
            pdf.close()
            raise pypdfium2.PdfiumError("no pages")
        pdf.init_forms()
        return pdf

    def _unlock(self, passwords: Sequence[str]) -> pypdfium2.PdfDocument:
        for self._password in (None, *passwords):
            try:
                return self._open()
            except pypdfium2.PdfiumError as error:
                if error.err_code == raw.FPDF_ERR_SECURITY:
                    cause = "The PDF is locked with a certificate or rights management, not with a password"
                    raise UnreadableError(cause, "Save an unprotected copy", "password") from error
                if error.err_code != raw.FPDF_ERR_PASSWORD:
                    raise
        raise locked(passwords, "The PDF")


def _new_trailer(data: bytes) -> bytes:
    """A trailer that names the root object. Given that, pdfium rebuilds a lost cross-reference table."""
    for catalog in _CATALOG.finditer(data):
        if objects := _OBJECT.findall(data, max(0, catalog.start() - 4096), catalog.start()):
            return b"\nendstream\nendobj\ntrailer\n<</Root %b %b R>>\n%%%%EOF\n" % objects[-1]
    return b""
