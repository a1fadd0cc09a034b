"""What is promoted, what is kept from the shared files, and what lasts."""

import subprocess

import pytest
from notes.helpers import place, read, stabilise, stable
from support import write_files

from memorise import notes_query, notes_sweep, notes_synthesize
from stages.common.errors import UsageError

RULE = "- Never rotate the signing keys on a Friday."


@pytest.fixture
def where(tmp_path):
    return place(tmp_path)


def git(project, *arguments):
    identity = ("-c", "user.name=a", "-c", "user.email=a@example.org")
    subprocess.run(["git", *identity, *arguments], cwd=project, check=True, capture_output=True)


def test_the_room_goes_to_rules_and_some_is_kept_for_later_ones(where):
    filler = "".join(
        f"## Shelf {n}\n- Shelf {n} of the depot holds the crates of lot {n}.\n" for n in range(99)
    )
    write_files(where["folder"], {"a.md": filler, "z.md": RULE})
    stabilise(where)
    statuses = [c["status"] for c in notes_synthesize(auto_approve=True, **where)["candidates"]]
    assert statuses[-1] == "promoted" and 20 < statuses.count("promoted") < 60
    later = stable(where, "- Always tag a release before deploying it.")
    assert [text for text in later if later[text]["status"] == "ready"] == [
        "- Always tag a release before deploying it."
    ]


@pytest.mark.parametrize(
    ("text", "ready"),
    [
        ("**Phase 3 DONE:** the cart syncs.", False),
        ("Next: the checkout page.", False),
        ("All 41 unit tests pass.", False),
        ("We will move billing to its own service.", False),
        ("## Roadmap\n- A mobile client.", False),
        ("See also: [[cart]], [[tax]]", False),
        ("https://wiki.example/cart", False),
        ("## Next steps\n- Run `npm publish`", False),
        ("## Progress\n- Build with `zig build -Dfast`", True),
        ("## Status\nTests:\n```sh\njust test\n```", True),
        ("The latency dashboard is https://wiki.example/latency", True),
        ("The page size is fixed.", True),
    ],
)
def test_progress_plans_and_links_are_no_facts_but_commands_are(where, text, ready):
    assert [fact["status"] == "ready" for fact in stable(where, text).values()] == [ready]


@pytest.mark.parametrize(
    "note",
    [
        "- Rent is due. %%the landlord is rude%%",
        "%%\n\n- Rent is due.\n\n- So is tax.\n\n%%",
        "<private>\n\n## Flat\n\n- Rent is due.",
        "## Vertraulich\n- Rent is due.",
        "---\nprivate: true\n---\nRent is due.",
        "---\ntype: User\n---\nRent is due.",
        "- The user has asthma.",
    ],
)
def test_what_is_private_or_personal_cannot_be_promoted(where, note):
    write_files(where["folder"], {"flat.md": note})
    for fact in (found := stable(where)).values():
        with pytest.raises(UsageError, match=r"private|about a person"):
            notes_synthesize(approve=[fact["id"]], **where)
    assert found


def test_percent_signs_in_code_hide_nothing(where):
    assert [f["status"] for f in stable(where, "- Cron lines write a percent sign as `%%`.").values()] == [
        "ready"
    ]


def test_a_preference_goes_to_the_local_file_only_if_git_ignores_it(where, tmp_path):
    git(tmp_path, "init")
    (fact,) = stable(where, "- The user prefers tables to prose.").values()
    assert (fact["status"], fact["target"]) == ("personal", "CLAUDE.local.md")
    write_files(tmp_path, {".gitignore": "CLAUDE.local.md\n"})
    notes_synthesize(auto_approve=True, **where)
    assert [path.name for path in tmp_path.glob("*.md")] == ["CLAUDE.local.md"]


def test_a_rule_does_not_decay_and_only_what_is_promoted_is_demoted(where):
    write_files(where["folder"], {"care.md": "---\ntype: feedback\n---\nSmall commits, one topic each."})
    stable(where, RULE, "- The queue has 4 workers.", "- Taxes are in `gone.py`.")
    notes_synthesize(auto_approve=True, **where)
    demoted = [
        f["text"] for day in "123" for f in notes_sweep(**where | {"now": f"2027-01-0{day}"})["demoted"]
    ]
    assert demoted == ["- The queue has 4 workers."]
    assert RULE in read(where, "AGENTS.md") and "Small commits" in read(where, "AGENTS.md")


def test_a_file_or_folder_is_followed_through_git(where, tmp_path):
    write_files(tmp_path, {"src/tax.py": "RATE = 1\n", "art/logo.svg": "<svg/>\n"})
    stable(where, "- Rates are in `src/tax.py`, and pictures in `art/`.")
    notes_synthesize(auto_approve=True, **where)
    for command in (
        "init",
        "add src art",
        "commit -m a",
        "mv src/tax.py src/vat.py",
        "mv art assets",
        "commit -m b",
    ):
        git(tmp_path, *command.split())
    git(tmp_path, "mv", "src/vat.py", "rates.py")
    for day in "23":
        (fact,) = notes_sweep(**where | {"now": f"2026-01-0{day}"})["moved"]
    assert [citation["moved_to"] for citation in fact["citations"]] == ["rates.py", "assets"]
    assert notes_query(**where)["facts"][0]["state"] == "promoted"
