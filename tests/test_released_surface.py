"""A program written against a release keeps working. Never record a release's surface again."""

import json

import pytest
import surface
from support import ROOT

from stages.common.errors import UsageError
from stages.common.rulebook import Rules, load_yaml

RELEASED = load_yaml((ROOT / "tests/fixtures/surface-0.1.0.yaml").read_bytes())


@pytest.mark.parametrize("part", surface.PARTS)
def test_all_that_was_released_is_there_and_needs_no_more(part, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    today, broken = part(), []
    for name, recorded in RELEASED[part.__name__].items():
        then, now = set(filter(None, recorded.split("; "))), set(today[name])
        broken += [f"{name} lost {fact}" for fact in then - now if not fact.startswith("needs ")]
        broken += [f"{name} now {fact}" for fact in now - then if fact.startswith("needs ")]
    assert not broken, "\n".join(sorted(broken))


def single_overrides(rules):
    """One override for each key, and `key+` too for a list."""
    for key, value in rules.items():
        if isinstance(value, dict) and value:
            yield from ({key: inner} for inner in single_overrides(value))
        else:
            yield {key: value}
        if isinstance(value, list):
            yield {f"{key}+": value}


def additions(rules):
    """An override with a key of the user's own, wherever the release took one."""
    for place in rules.get("extensible", ()):
        keys, mapping = place.split("."), rules
        for key in keys:
            mapping = mapping[key]
        override = {"my_own": next(iter(mapping.values()), "value")}
        for key in reversed(keys):
            override = {key: override}
        yield override


@pytest.mark.parametrize("file", RELEASED["rules"])
def test_each_released_rule_key_is_there_or_retired(file):
    refused = []
    for override in [*single_overrides(RELEASED["rules"][file]), *additions(RELEASED["rules"][file])]:
        try:
            Rules({file: json.loads(json.dumps(override))}).check()  # as a configuration hands it over
        except UsageError as error:
            refused.append(str(error).partition(";")[0])
    assert not refused, "\n".join(refused)
