import pytest
from format_samples import mail_of, outlook_properties

from stages.convert.compound import compound_file

INTRO = "On 3 March 2025, Ben <ben@example.org> wrote:"
OLDER = "From: Ben <ben@example.org>\nSent: 3 March 2025\nTo: Ana\nSubject: Tides\n\nWhen?"


def by_role(document):
    found = {}
    for block in document.blocks[1:]:
        if block.role != "envelope":
            found.setdefault(block.role, []).append(block.text)
    return found


def test_inline_answers_stay_the_senders_own(read):
    mail = mail_of("Re: Tides", f"{INTRO}\n> When? \n> \nAt noon.\n\n> Where?\n\nHere.\n-- \nAna\nPier 4\n")
    expected = {
        "quoted": [INTRO, "When?", "Where?"],
        "": ["At noon.", "Here."],
        "signature": ["--", "Ana", "Pier 4"],
    }
    assert by_role(read(mail.as_bytes())) == expected
    mail.set_param("format", "flowed")
    assert by_role(read(mail.as_bytes())) == expected


@pytest.mark.parametrize(
    ("subject", "line", "role"),
    [
        ("RE: Tides", "-----Original Message-----\n", "quoted"),
        ("AW: Tides", "", "quoted"),
        ("FW: Tides", "-----Original Message-----\n", "forwarded"),
        ("Re: Tides", "---------- Forwarded message ---------\n", "forwarded"),
        ("Look", "", "forwarded"),
    ],
)
def test_an_older_mail_below_its_header(read, subject, line, role):
    body = f"At noon.\n\nKind regards,\nAna Ruiz\n\n{line}{OLDER}"
    html = "".join(f"<p>{part}</p>" for part in body.replace("<", "&lt;").split("\n\n")).replace("\n", "<br>")
    mail = mail_of(subject)
    mail.set_content(html, subtype="html")
    outlook = compound_file(outlook_properties({0x0037: subject, 0x1000: body}, 32))
    for data in (mail_of(subject, body).as_bytes(), mail.as_bytes(), outlook):
        found = by_role(read(data))
        assert (found[""], found[role][-1]) == (["At noon."], "When?")
        assert found["signature"][-1].endswith("Ana Ruiz")


@pytest.mark.parametrize("history", [f"{INTRO}\n> When?", OLDER])
@pytest.mark.parametrize("own", ["On my way", "Answer: yes"])
def test_the_line_above_the_history_is_not_part_of_it(read, own, history):
    found = by_role(read(mail_of("Re: Tides", "Hello.\n\n" * 39 + f"{own}\n\n{history}").as_bytes()))
    assert (found[""][-1], found["quoted"][-1]) == (own, "When?")


def test_html_quotes(read):
    mail = mail_of("Re: Tides")
    mail.set_content("<div>On Monday, Ben wrote:</div><blockquote>When?</blockquote>At noon.", subtype="html")
    assert by_role(read(mail.as_bytes())) == {"quoted": ["On Monday, Ben wrote:", "When?"], "": ["At noon."]}


@pytest.mark.parametrize(
    "body",
    [
        "Your trip:\n\nFrom: Oslo\nTo: Bergen\nDate: 3 March\n\nBring a coat.",
        "The law says:\n\n> No fishing.\n\nSo we stay.",
        "Hello\n\nThanks,\n\nThe code is 4471.",
        "Hello\n\nRegards,\nAna\n\nPS bring rope",
    ],
)
def test_what_only_looks_like_history_or_a_signature(read, body):
    assert list(by_role(read(mail_of("Tides", body).as_bytes()))) == [""]
