import json
import os

import pytest
from notes.helpers import cli, stabilise
from support import write_files

from memorise import notes_calibrate, notes_compact, notes_search, notes_snapshot, notes_synthesize
from memorise.notes.graduation.secrets import secret_in
from memorise.notes.matching.likeness import Matcher
from stages.common.errors import MemoriseError, UsageError
from stages.common.rulebook import Rules

RULES = Rules()
SAME = [
    ("The report is due on Feb 10, 2026.", "The report is due on 2026-02-10."),
    ("The queue holds 1,000 jobs.", "The queue holds 1000 jobs."),
    ("The cluster has three nodes.", "The cluster has 3 nodes."),
    ("Omar reviews the pull requests.", "The pull requests are reviewed by Omar."),
    ("We deploy to Dublin and Lisbon.", "We deploy to Lisbon and Dublin."),
    ("Never push to the main branch.", "Don't push to the main branch."),
]
DIFFERENT = [
    ("The report is due on Feb 10, 2026.", "The report is due on Feb 11, 2026.", "number"),
    ("The cluster has three nodes.", "The cluster has five nodes.", "number"),
    ("The service needs version 3.11.", "The service needs version 3.12.", "number"),
    ("বাজেট ৫০০ টাকা ধরা হয়েছে", "বাজেট ৭০০ টাকা ধরা হয়েছে", "number"),
    ("Priya approved the budget.", "Omar approved the budget.", "name"),
    ("Settings are in conf/a.yaml now.", "Settings are in conf/b.yaml now.", "name"),
    ("Install the packages with `npm`.", "Install the packages with `pnpm`.", "name"),
    ("Push to the main branch.", "Never push to the main branch.", "negation"),
    ("Never push without a review.", "Push without a review.", "negation"),
    ("Use pnpm, not npm.", "Use npm, not pnpm.", "negation"),
    ("缓存已经在生产环境启用", "缓存没有在生产环境启用", "negation"),
    ("The cache is enabled in tests.", "The cache is disabled in tests.", "opposite"),
    ("This call is safe in a thread.", "This call is unsafe in a thread.", "opposite"),
    ("The timeout is 30 seconds.", "The timeout is 30 minutes.", "opposite"),
    ("The worker calls the scheduler first.", "The scheduler calls the worker first.", "order"),
    ("Traffic moves from Dublin to Lisbon.", "Traffic moves to Dublin from Lisbon.", "order"),
]


def compare(a, b, matcher=None):
    matcher = matcher or Matcher(RULES)
    return matcher.compare(matcher.statement(a), matcher.statement(b))


@pytest.mark.parametrize(("a", "b", "conflict"), [(a, b, None) for a, b in SAME] + DIFFERENT)
def test_the_guards(a, b, conflict):
    assert compare(a, b).conflict == compare(b, a).conflict == conflict


def test_unrelated_texts_do_not_match():
    assert compare("The cache is warm.", "Invoices go out on Friday.") is None


@pytest.mark.parametrize(
    "text",
    [
        "The key is " + "AKIA" + "ABCDEFGH12345678",
        "Use " + "ghp_" + "a1B2" * 9 + " for the bot",
        "export API_KEY=" + "abcd1234" * 2,
        "DB_PASSWORD=swordfish",
        "Passwords\n- staging: hunter22",
        "| user | password |\n| - | - |\n| admin | hunter22 |",
        "The staging password is swordfish.",
        "DB password: swordfish (rotate monthly)",
        "Log in as admin / Hunter2024! on staging.",
        "The admin password was changed to hunter22",
        "The password is **hunter22**.",
        "| password | hunter22 |",
        '"password": "swordfish"',
        "পাসওয়ার্ড: hunter22",
        "Das Kennwort des Routers lautet Winter77y",
        "Le mot de passe de la base est hunter22.",
        "Пароль от сервера: swordfish",
        "数据库密码是hunter22",
        "Hasło do bazy to `swordfish`",
        "Run `mysql -u root -pswordfish shop`.",
        "Run `curl -u admin:hunter22 localhost`.",
        "Run `deploy --password hunter22`.",
        "DB_PASS=letmein",
        "https://maps.example/api?key=abcd1234efgh5678",
        "- **Password:** swordfish",
        "The admin password is `swordfish`.",
        "The password for the staging database is hunter2",
        "Connect to postgres://app:" + "swordfish@db.example/app",
        "Send Authorization: Bearer " + "abc123" * 4,
        "-----BEGIN OPENSSH " + "PRIVATE KEY-----",
        "It is " + "q7Lm2Xv9Rk4T" + "z8Wb1Ny6Hc3Jd5",
    ],
)
def test_secrets_are_seen(text):
    assert secret_in(text, RULES)


@pytest.mark.parametrize(
    "text",
    [
        "The password is stored in the vault.",
        "Set `API_KEY=$API_KEY` or `PASSWORD=<yours>`.",
        "The token is in GITHUB_TOKEN.",
        "The password is required.",
        "Das Passwort liegt im Tresor, gehasht mit argon2id.",
        "The password is in 1Password.",
        "Run `mysql -u root -p shop`.",
        "Run `docker run -u 1000:1000 -p 8080:80 app`.",
        "Pass --token to the script, or `--token <yours>`.",
        "Login uses OAuth2 / OIDC.",
        "Passwords: hashed with bcrypt, never logged.",
        "`password = os.environ['DB_PASSWORD']`",
        "All tests pass: 1829 of them.",
        "Fixed in commit " + "9fceb02d0a" * 4,
        "See `AetherServerSimulationV2Factory` in 2026-02-03_2156_org-usage-query.md",
        "Use postgres://app:${PASSWORD}@db.example/app",
    ],
)
def test_talk_of_secrets_is_no_secret(text):
    assert secret_in(text, RULES) is None


def write_pairs(path, pairs):
    path.write_text("".join(json.dumps({"a": a, "b": b, "same": same}) + "\n" for a, b, same in pairs))
    return path


def test_calibrate_measures_each_threshold_and_its_suggestion_holds(tmp_path, capsys):
    near = ("The worker reads jobs from the queue.", "The worker reads logs from the disk.", False)
    pairs = [(a, b, True) for a, b in SAME * 2] + [(a, b, False) for a, b, _ in DIFFERENT] + [near] * 4
    path = write_pairs(tmp_path / "pairs.jsonl", pairs)
    result = cli(capsys, "calibrate", "--pairs", path, "--json")
    assert (result["current"]["precision"], result["current"]["recall"]) == (0.75, 1.0)
    assert result["without_guards"]["precision"] == round(12 / len(pairs), 3)
    recalls = [quality["recall"] for quality in result["layers"]["sequence"]]
    assert recalls == sorted(recalls, reverse=True)
    write_files(tmp_path, {".memorise.yaml": cli(capsys, "calibrate", "--pairs", path).splitlines()[-1]})
    tuned = notes_calibrate(pairs=path, folder=tmp_path)
    assert (tuned["current"], tuned["current"]["precision"], tuned["suggested"]) == (
        result["suggested"],
        1.0,
        None,
    )


@pytest.mark.parametrize("line", ["{", "[]", '{"a": "x", "b": "y"}', '{"a": "x", "b": "y", "same": "no"}'])
def test_a_wrong_pair_is_named(tmp_path, line):
    write_files(tmp_path, {"p.jsonl": '\ufeff{"a": "x", "b": "x", "same": true}\r\n\r\n' + line})
    with pytest.raises(UsageError, match=r"p\.jsonl, line 3"):
        notes_calibrate(pairs=tmp_path / "p.jsonl")


@pytest.fixture(scope="module")
def model():
    """The real one. It is fetched before any test moves the home folder, so that it stays cached."""
    try:
        return Matcher(RULES, embeddings=True)
    except MemoriseError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


WORDED = "- Customers can cancel their subscription at any time."
REWORDED = "- A subscription may be cancelled by the buyer whenever they like."


def test_embeddings_are_a_fourth_layer_under_the_same_guards(model):
    assert compare(WORDED, REWORDED) is None
    assert compare(WORDED, REWORDED, model)[::2] == ("meaning", None)
    assert compare(WORDED, WORDED.replace("can", "cannot", 1), model).conflict == "negation"
    assert compare(WORDED, "- The build runs on Linux.", model) is None


@pytest.mark.parametrize("embeddings", [False, True])
def test_with_embeddings_a_reworded_fact_keeps_its_stability(model, tmp_path, embeddings):
    where = {"folder": tmp_path / "memory", "project_root": tmp_path}
    write_files(tmp_path, {"memory/MEMORY.md": f"{WORDED}\n- The pool has 5 workers.\n"})
    stabilise(where)
    write_files(tmp_path, {"memory/MEMORY.md": f"{REWORDED}\n- The pool has 6 workers.\n"})
    assert notes_snapshot(session="d", embeddings=embeddings, **where)["stable"] == embeddings
    write_files(tmp_path, {"AGENTS.md": WORDED})
    candidates = notes_synthesize(embeddings=embeddings, **where)["candidates"]
    assert [(fact["status"], fact["match"]["layer"]) for fact in candidates] == [
        ("duplicate", "meaning")
    ] * embeddings


def test_with_embeddings_a_paraphrase_is_proposed_but_never_merged(model, tmp_path):
    write_files(tmp_path, {"2024-03-01.md": WORDED, "2024-03-02.md": REWORDED})
    result = notes_compact(folder=tmp_path, embeddings=True)
    assert (result["merged"], len(result["proposals"])) == ([], 1)


def test_with_embeddings_search_finds_by_meaning(model, tmp_path):
    write_files(tmp_path, {"a.md": f"- The build runs on Linux.\n{WORDED}\n"})
    asked = "may people unsubscribe whenever they like"
    assert notes_search(asked, folder=tmp_path)["declined"]
    assert [hit["text"] for hit in notes_search(asked, folder=tmp_path, embeddings=True)["hits"]] == [WORDED]
    assert notes_search("volcanic soil", folder=tmp_path, embeddings=True)["declined"]


def test_a_model_in_a_folder(model, tmp_path):
    from memorise.notes.matching.embeddings import _download

    folder = os.path.dirname(_download(RULES["notes"]["embeddings"]["model"])[1])
    named = Matcher(Rules({"notes": {"embeddings": {"enabled": True, "model": folder}}}))
    assert compare(WORDED, REWORDED, named) == compare(WORDED, REWORDED, model)
    with pytest.raises(UsageError, match="is no model"):
        Matcher(Rules({"notes": {"embeddings": {"model": str(tmp_path)}}}), embeddings=True)
