import hashlib

import pytest

from stages.common.errors import UnreadableError
from stages.common.rulebook import Rules
from stages.convert import convert
from stages.convert.names import hint_for

RULES = Rules()


class Reader:
    """Converts as the build does, and keeps what is handed on."""

    def __init__(self):
        self.kept = {}

    def __call__(self, data, name="file", passwords=(), **overrides):
        rules = Rules(overrides) if overrides else RULES
        data = data.encode() if isinstance(data, str) else data
        return convert(data, hint_for(name, rules), rules, self._keep, passwords)

    def texts(self, data, name="file"):
        return [block.text for block in self(data, name).blocks]

    def shapes(self, data, name="file"):
        return [(block.kind, block.text) for block in self(data, name).blocks]

    def members(self, data, **options):
        return {member.name: self.kept[member.content] for member in self(data, **options).members}

    def refusal(self, data, **options):
        with pytest.raises(UnreadableError) as caught:
            self(data, **options)
        return caught.value

    def _keep(self, content):
        key = hashlib.sha256(content).hexdigest()
        self.kept[key] = content
        return key


@pytest.fixture(scope="session")
def read():
    return Reader()
