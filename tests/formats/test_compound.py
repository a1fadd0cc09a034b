import io
import random

import olefile
import pytest

from stages.convert.compound import compound_file, tree_of


@pytest.mark.parametrize("size", [0, 4095, 4096, 70_001, 16_000_000])
def test_olefile_reads_back_what_was_written(size):
    many = {f"Part {number}": bytes([number % 256]) * (number % 99) for number in range(1500)}
    folder = {"\1Small": b"abc", "Empty": {}, "Deeper": many}
    tree = {"Large": random.Random(0).randbytes(size), "Folder": folder}
    file = olefile.OleFileIO(io.BytesIO(compound_file(tree)), raise_defects=olefile.DEFECT_UNSURE)
    assert tree_of(file, []) == tree
    assert tree_of(file, ["folder"]) == folder
