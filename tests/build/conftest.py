import pytest
from support import PILE, write_files


@pytest.fixture
def docs(tmp_path):
    return write_files(tmp_path / "docs", PILE)
