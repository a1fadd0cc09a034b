import io
import random

import olefile
import pytest

from stages.convert.office.compound import compound_file


@pytest.mark.parametrize("size", [4096, 70_001, 16_000_000])
def test_olefile_reads_back_what_was_written(size):
    streams = {"Large": random.Random(0).randbytes(size), "\1Small": b"abc"}
    file = olefile.OleFileIO(io.BytesIO(compound_file(streams)), raise_defects=olefile.DEFECT_UNSURE)
    assert file.openstream("Large").read() == streams["Large"]
    assert file.openstream("\1Small").read().rstrip(b"\0") == b"abc"
