import io
import json
import zipfile

import pytest

from stages.common.markdown import to_markdown
from stages.common.rulebook import Rules
from stages.segment import segment

NOON = 1741780800  # 2025-03-12 12:00 UTC


def turns(document):
    return [(block.time, block.speaker, block.text) for block in document.blocks if block.kind != "heading"]


def headings(document):
    return [block.text for block in document.blocks if block.kind == "heading"]


def vtt(*cues, step=4):
    times = [f"{second // 60:02}:{second % 60:02}.000" for second in range(0, step * len(cues) + 1, step)]
    return "WEBVTT\n\n" + "".join(f"{times[n]} --> {times[n + 1]}\n{cue}\n\n" for n, cue in enumerate(cues))


def test_a_speakers_cues_are_joined_and_cited_by_their_time(read):
    document = read(
        vtt("<v Ana>The toll is</v>", "<v.loud Ana>two &amp; six.</v> <v Ben>Too <i>much</i>.</v>")
    )
    assert turns(document) == [
        ("00:00:00", "Ana", "The toll is two & six."),
        ("00:00:04", "Ben", "Too much."),
    ]
    chunk = segment(document, Rules()).chunks[1]
    assert (chunk.text, chunk.speaker, chunk.locator) == ("Ben: Too much.", "Ben", "at 00:00:04")
    assert to_markdown(document).endswith("\n(00:00:04) Ben: Too much.\n")
    assert turns(document.map_text(str.upper))[1][1] == "BEN"


def test_rolling_captions_do_not_repeat_but_a_repeated_word_stays(read):
    rolling = vtt(" \nthe<00:00:01.000><c> ferry</c>", "the ferry\n ", "the ferry\nleaves", "leaves at six")
    assert read.texts(rolling) == ["the ferry leaves at six"]
    assert read.texts(vtt("No.", "No.", "Not today.", "Go home.")) == ["No. No. Not today. Go home."]


def test_a_long_speech_is_cut_between_sentences(read):
    document = read(vtt("One", "two.", "Three", "four.", "Five.", step=12))
    assert turns(document) == [("00:00:00", "", "One two. Three four."), ("00:00:48", "", "Five.")]


def test_srt_with_names_in_the_text_and_a_broken_cue(read):
    document = read(
        "1 \r\n01:00:01,000 --> 01:00:02,000\r\n{\\an8}Ana Ruiz: Is 2 < 3 > 1?\r\n\r\n"
        "2\r\n01:00:02,000 --> 01:00:03,000\r\nBen: Yes.\r\n\r\n3\r\n01:00:03,000 --> soon\r\nLost\r\n"
    )
    assert turns(document) == [("01:00:01", "Ana Ruiz", "Is 2 < 3 > 1?"), ("01:00:02", "Ben", "Yes.")]
    assert "left out (1)" in document.problems[0].cause


@pytest.mark.parametrize(
    "stamp",
    [
        "[{}/03/2025, 18:04:11]",
        "\u200e[{}.03.25, 18:04:11]",
        "[3/{}/25, 6:04:11\u202fPM]",
        "3/{}/25, 6:04 PM -",
        "{}/3/2025, 6:04 p.\xa0m. -",
        "{}-03-2025\xa018:04 -",
        "{}/03/25 18.04 -",
        "2025-03-{}, 6:04 p.m. -",
        "{}/৩/২৫, ৬:০৪ PM -",
    ],
)
def test_whatsapp_in_the_usual_spellings(read, stamp):
    document = read(f"{stamp.format(11)} Ana: Bring:\nrope\n{stamp.format(14)} +44 7700 900123: Yes\n")
    assert turns(document) == [
        ("2025-03-11 18:04", "Ana", "Bring:\nrope"),
        ("2025-03-14 18:04", "+44 7700 900123", "Yes"),
    ]
    assert (headings(document), document.problems) == (
        ["Tuesday, 11 March 2025", "Friday, 14 March 2025"],
        [],
    )


def test_a_hit_that_starts_at_a_days_heading_cites_a_time(read):
    document = read("[14/03/2025, 09:15:00] Ana: Rope?\n[14/03/2025, 09:16:00] Ben: Yes\n")
    assert segment(document, Rules()).chunks[0].locator == "at 2025-03-14 09:15"
    assert to_markdown(document).startswith("## Friday, 14 March 2025\n\n(2025-03-14 09:15) Ana: Rope?")


def test_whatsapp_dates_that_fit_both_ways(read):
    in_order = read("1/9/25, 10:00 - Ana: a\n2/3/25, 10:00 - Ben: b\n")
    assert ([turn[0][:10] for turn in turns(in_order)], in_order.problems) == (
        ["2025-01-09", "2025-02-03"],
        [],
    )
    either = "3/4/25, 10:00 - Ana: a\n3/4/25, 10:01 - Ben: b\n"
    assert "the day was assumed" in read(either).problems[0].cause
    assert turns(read(either, entities={"day_first": False}))[0][0] == "2025-03-04 10:00"


@pytest.mark.parametrize(
    "text",
    [
        "[12/03/2025, 18:04:11] INFO: started\n[12/03/2025, 18:04:12] Error: stopped\n",
        "[2025-03-12 18:04:11] Server: up\n[2025-03-12 18:04:12] Client: up\n",
        "12/03/2025 18:04 - sshd: up\n12/03/2025 18:05 - cron: up\n",
        "12/03/2025 18:04 - Left the harbour\n13/03/2025 09:00 - Arrived\n",
        "WEBVTT is a format for captions.",
        '{"mapping": {"a": {"id": 1}}}',
        '[{"chat_messages": [1]}]',
        '[{"ts": "1741780800.000100", "level": 3}]',
        '{"parentUuid": null, "name": "root"}',
    ],
)
def test_other_files_are_not_taken_for_conversations(read, text):
    assert read(text).format in ("text", "json", "csv")


def slack_message(user, text, seconds, **more):
    return {"type": "message", "user": user, "text": text, "ts": f"{NOON + seconds}.000100", **more}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, value in files.items():
            archive.writestr(name, json.dumps(value))
    return buffer.getvalue()


def test_slack_export_has_names_and_threads(read):
    thread = {"thread_ts": f"{NOON}.000100"}
    export = {
        "ops/2025-03-13.json": [slack_message("U2", "Done", 86400, files=[{"name": "a.pdf"}], **thread)],
        "ops/2025-03-12.json": [
            slack_message("U1", "<@U2> paint &amp; oil in <#C1>", 0, **thread),
            slack_message("U2", "See <https://example.org/x|the rota>", 60),
            slack_message("U2", "An older wording", 70, subtype="message_changed"),
            slack_message("", "", 80, username="Monitor", attachments=[{"title": "Pump", "text": "is off"}]),
        ],
        "users.json": [{"id": "U1", "name": "ana"}, {"id": "U2", "profile": {"real_name": "Ben Roth"}}],
        "channels.json": [{"id": "C1", "name": "ops"}],
    }
    members = read.members(zipped(export))
    assert turns(read(members["ops/2025-03-12.json"])) == [
        ("2025-03-12 12:01 UTC", "Ben Roth", "See the rota (https://example.org/x)"),
        ("2025-03-12 12:01 UTC", "Monitor", "Pump\nis off"),
        ("2025-03-12 12:00 UTC", "ana", "Ben Roth paint & oil in #ops"),
    ]
    assert read.texts(members["ops/2025-03-13.json"]) == [
        "Thursday, 13 March 2025",
        "Thread: Ben Roth paint & oil in #ops",
        "Done\n(file: a.pdf)",
    ]
    damaged = read(zipped(export).replace(b"Monitor", b"Garbled"))
    assert (len(damaged.members), "ops/2025-03-12.json" in damaged.problems[0].cause) == (3, True)
    assert read(zipped({"channels.json": ["BBC"]})).format == "zip"


def test_chatgpt_export_gives_the_live_branch(read):
    def node(parent, role, text, **more):
        message = {"author": {"role": role}, "content": {"parts": [text]}, "create_time": NOON, **more}
        return {"parent": parent, "message": message}

    mapping = {
        "root": {"message": None},
        "ask": node("root", "user", "When is high water? \ud83d"),
        "call": node("ask", "assistant", "search()", recipient="web"),
        "result": node("call", "tool", "tables"),
        "live": node("result", "assistant", "# Tides\nAt noon.\ue200cite\ue202turn0\ue201"),
        "dead": node("ask", "assistant", "At six."),
    }
    export = [{"title": "Tides", "create_time": NOON, "mapping": mapping, "current_node": "live"}]
    document = read(read.members(json.dumps(export))["2025-03-12 Tides.json"])
    assert headings(document) == ["Tides", "Wednesday, 12 March 2025"]
    assert [turn[1:] for turn in turns(document)] == [
        ("User", "When is high water? \ufffd"),
        ("ChatGPT", "Tides"),
        ("ChatGPT", "At noon."),
    ]


def test_claude_export_with_an_attachment_and_an_artifact(read):
    def message(uuid, parent, sender, **more):
        time = "2025-03-12T13:00:00.123456+01:00"
        return {"uuid": uuid, "parent_message_uuid": parent, "sender": sender, "created_at": time, **more}

    edits = [{"id": "plan", "content": "Sail at six"}, {"id": "plan", "old_str": "six", "new_str": "ten"}]
    content = [
        {"type": "thinking", "thinking": "Hm"},
        {"type": "text", "text": "Here."},
        *({"type": "tool_use", "name": "artifacts", "input": edit} for edit in edits),
    ]
    attached = [{"file_name": "log", "extracted_content": "Calm"}]
    messages = [
        message("a", "0", "human", text="Plan it", attachments=attached),
        message("b", "a", "assistant", text="A first try"),
        message("c", "a", "assistant", text="Hm Here.", content=content),
    ]
    export = [{"uuid": "u", "name": "Trip", "created_at": "2025-03-12T12:00:00Z", "chat_messages": messages}]
    member = read.members(json.dumps(export))["2025-03-12 Trip.json"]
    assert read.texts(member)[2:] == ["Plan it", "(file: log)", "Here."]
    assert turns(read(member))[-1] == ("2025-03-12 12:00 UTC", "Claude", "Here.")
    assert read.members(member) == {"log.txt": b"Calm", "plan.txt": b"Sail at ten"}


def test_claude_code_gives_what_was_said(read):
    def record(kind, content, **more):
        envelope = {
            "parentUuid": None,
            "uuid": "u",
            "sessionId": "s",
            "timestamp": "2025-03-12T12:00:00.000Z",
        }
        return envelope | {"type": kind, "message": {"content": content}, **more}

    records = [
        {"type": "summary", "summary": "Pump repair"},
        record("user", "Caveat", isMeta=True),
        record("user", "Fix the pump<system-reminder>Hidden</system-reminder>"),
        record("assistant", [{"type": "text", "text": "Fixed."}, {"type": "tool_use", "input": {}}]),
        record("user", [{"type": "tool_result", "content": "output"}]),
    ]
    document = read("\n".join(map(json.dumps, records)) + '\n{"parentUu')
    assert [turn[1:] for turn in turns(document)] == [("User", "Fix the pump"), ("Claude", "Fixed.")]
    assert document.title == "Pump repair"
    assert "unfinished lines (1)" in document.problems[0].cause


def test_evernote_notes_with_tasks_and_attachments(read):
    members = read.members(
        "<en-export><note><title>Boat</title><created>20250301T101500Z</created><tag>a</tag><tag>b</tag>"
        '<content><![CDATA[<?xml version="1.0"?><!DOCTYPE en-note SYSTEM "enml2.dtd"><en-note>'
        '<div><en-todo checked="true"/>Oil &amp; paint</div><div><en-todo/>Sail</div>'
        "<en-crypt>c2VjcmV0</en-crypt></en-note>]]></content><resource><data>Q2Fs\nbQ==</data>"
        "<resource-attributes><file-name>log.txt</file-name></resource-attributes></resource></note>"
        "<note><title>Other</title></note></en-export>"
    )
    assert list(members) == ["Boat.enex", "Other.enex"]
    assert read.texts(members["Boat.enex"]) == [
        "Boat",
        "Created: 2025-03-01 10:15 UTC",
        "Tags: a, b",
        "[x] Oil & paint",
        "[ ] Sail",
        "Attachment: log.txt",
    ]
    assert read.members(members["Boat.enex"]) == {"log.txt": b"Calm"}
    assert "encrypted" in read(members["Boat.enex"]).problems[0].cause
