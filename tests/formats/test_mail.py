import base64
import struct
import sys
from datetime import datetime
from types import SimpleNamespace

import compressed_rtf
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from format_samples import mail_of, outlook_properties

from stages.common.mail import Mail
from stages.common.rulebook import Rules
from stages.convert.compound import compound_file
from stages.segment import segment

PNG = b"\x89PNG\r\n\x1a\n..."


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_headers_and_body(read, ending):
    document = read(mail_of("Marée", Cc="Zoë <z@example.org>").as_bytes().replace(b"\n", ending))
    assert (document.format, document.title) == ("eml", "Marée")
    assert [block.text for block in document.blocks] == [
        "Marée",
        "From: Ana <ana@example.org>",
        "To: ben@example.org",
        "Cc: Zoë <z@example.org>",
        "Date: 2025-03-04 09:30 +0600",
        "High water is at noon.",
    ]


def test_the_facts_of_a_mail_reach_its_segments_and_can_be_redacted(read):
    headers = {"Message-ID": "<c@x>", "References": "<a@x> <b@x>", "In-Reply-To": "<b@x>"}
    mail = mail_of(Cc='"Roth, Zoë" <z@example.org>, y@example.org', **headers)
    mail.add_attachment(b"x", "application", "pdf", filename="tides.pdf")
    document = read(mail.as_bytes())
    segments = segment(document, Rules())
    assert segments.mail == Mail(
        "Ana <ana@example.org>",
        ["ben@example.org", "Roth, Zoë <z@example.org>", "y@example.org"],
        "2025-03-04 09:30 +0600",
        ["tides.pdf"],
        "c@x",
        ["a@x", "b@x"],
    )
    assert [chunk.role for chunk in segments.chunks] == ["", *["envelope"] * 4, "", ""]
    assert document.map_text(lambda text: "X").mail == Mail("X", ["X"] * 3, "X", ["X"], "X", ["X"] * 2)


def test_attachments_become_members_and_shown_pictures_scans(read):
    mail = mail_of()
    mail.add_alternative("<p>High water is at <b>noon</b>.</p><img src='cid:p'>", subtype="html")
    mail.get_payload()[1].add_related(PNG, "image", "png", cid="<p>")
    for name in ("../café.txt", "café.txt"):
        mail.add_attachment(name.encode(), "text", "plain", filename=name)
    mail.add_attachment(mail_of("Re: pier", "Inner."))
    document = read(mail.as_bytes())
    members = read.members(mail.as_bytes())
    assert list(members) == ["café.txt", "café (2).txt", "Re_ pier.eml"]
    assert read.texts(members["Re_ pier.eml"])[-1] == "Inner."
    assert [block.text for block in document.blocks].count("High water is at noon.") == 1
    assert [read.kept[scan.picture] for scan in document.scans] == [PNG]


def test_what_only_the_plain_form_says_is_kept(read):
    mail = mail_of(body="See *the map* <https://example.org/harbour/map>\n\nHigh water is at noon.")
    mail.add_alternative("<p>See <b>the map</b></p>", subtype="html")
    assert read.texts(mail.as_bytes())[4:] == ["See the map", "High water is at noon."]


def test_careless_encodings(read):
    halves = [base64.b64encode(part) for part in ("é".encode()[:1], "é".encode()[1:])]
    texts = read.texts(
        b"From: J\xf6rg <j@example.org>\nSubject: caf=?utf-8?B?%s?=\n =?utf-8?B?%s?=\nDate: someday\n"
        b"Content-Type: text/plain; charset=unknown-8bit; format=flowed\n\nGr\xfc\xdfe \nBen\n"
        % tuple(halves)
    )
    assert texts == ["café", "From: Jörg <j@example.org>", "Date: someday", "Grüße Ben"]


def test_a_typed_memo_keeps_all_its_fields(read):
    assert "Present: Ana, Ben" in read.texts(
        "From: ana@example.org\nSubject: Minutes\nPresent: Ana, Ben\n\nAgreed."
    )


def test_cut_and_encrypted_mail_is_partly_read(read):
    mail = mail_of()
    mail.add_attachment(b"x" * 300, "application", "pdf", filename="a.pdf")
    assert "cut short" in read(mail.as_bytes()[:-200]).problems[0].cause
    armoured = mail_of(body="-----BEGIN PGP MESSAGE-----\n\nhQEM\n-----END PGP MESSAGE-----\n")
    assert "encrypted" in read(armoured.as_bytes()).problems[0].cause


def test_signed_mail_keeps_its_body_and_encrypted_mail_is_reported(read):
    key, name, day = rsa.generate_private_key(65537, 2048), x509.Name([]), datetime(2025, 1, 1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, day, day).sign(
        key, hashes.SHA256()
    )
    inner = mail_of()
    inner.add_attachment(b"x", "application", "pdf", filename="a.pdf")
    signer = pkcs7.PKCS7SignatureBuilder(inner.as_bytes()).add_signer(certificate, key, hashes.SHA256())
    sealer = pkcs7.PKCS7EnvelopeBuilder().set_data(inner.as_bytes()).add_recipient(certificate)

    def as_eml_and_msg(wrapper):
        mail = mail_of()
        mail.set_content(wrapper, "application", "pkcs7-mime", filename="smime.p7m")
        attached = {
            "__attach_version1.0_#00000000": outlook_properties({0x3707: "smime.p7m", 0x3701: wrapper})
        }
        return read(mail.as_bytes()), read(compound_file(outlook_properties({0x0037: "Hi"}, 32) | attached))

    for document in as_eml_and_msg(signer.sign(Encoding.DER, [])):
        assert document.blocks[-2].text == "High water is at noon."
        assert (document.mail.attachments, document.problems) == (["a.pdf"], [])
    for document in as_eml_and_msg(sealer.encrypt(Encoding.DER, [])):
        assert document.problems[0].cause == "The mail is encrypted"


def test_saved_web_page(read):
    document = read(
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
        "Content-Transfer-Encoding: quoted-printable\n\n<h1>Caf=C3=A9</h1>\n"
        "--b\nContent-Type: text/css\n\np{}\n--b--\n"
    )
    assert (document.format, document.blocks[0].text, document.members) == ("mht", "Café", [])


def mailbox(*mails):
    return b"".join(b"From ana Tue Mar  4 09:30:00 2025\n" + mail.as_bytes() + b"\n" for mail in mails)


def test_a_new_mail_leaves_the_others_of_a_mailbox_alone(read):
    mails = [mail_of(body=">From here on\n\nFrom me to you"), mail_of("Re: a/b"), mail_of()]
    before, after = read.members(mailbox(*mails[:2])), read.members(mailbox(*mails))
    assert list(after) == ["2025-03-04 Tides.eml", "2025-03-04 Re a b.eml", "2025-03-04 Tides (2).eml"]
    assert before.items() < after.items()
    assert read.members(mailbox(*mails).replace(b"\n", b"\r")) == after
    assert read.texts(after["2025-03-04 Tides.eml"])[-2:] == ["From here on", "From me to you"]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b" \n"])
def test_thunderbirds_bare_separators_and_deleted_mail(read, ending):
    marks = ["X-Mozilla-Status: 0001", "X-Mozilla-Status: 0009", "X-Mozilla-Status2: 00200000", "X-Status: A"]
    mails = [mail_of(str(number), "From \nNote: me").as_bytes() for number in range(4)]
    data = b"".join(
        b"From \n%s\n%s\n" % (mark.encode(), mail) for mark, mail in zip(marks, mails, strict=True)
    )
    document = read(data.replace(b"\n", ending))
    assert [member.name for member in document.members] == ["2025-03-04 0.eml", "2025-03-04 3.eml"]
    assert "deleted were left out (2)" in document.problems[0].cause


def test_an_outlook_mailbox_that_cannot_be_opened(read, monkeypatch):
    assert "scanpst" in read.refusal(b"!BDN" + bytes(600)).remedy
    monkeypatch.setitem(sys.modules, "pypff", None)
    assert "extra `outlook`" in read.refusal(b"!BDN" + bytes(600)).remedy


def test_an_outlook_mailbox_gives_messages_in_folders(read, monkeypatch):
    """No free library writes a pst, so this stands in for what libpff reads from one."""

    def properties(*entries):
        listed = [SimpleNamespace(entry_type=tag, value_type=kind, data=data) for tag, kind, data in entries]
        return SimpleNamespace(record_sets=[SimpleNamespace(entries=listed)])

    def folder(name, folders=(), messages=()):
        counts = {"number_of_sub_folders": len(folders), "number_of_sub_messages": len(messages)}
        return SimpleNamespace(name=name, sub_folders=folders, get_sub_message=messages.__getitem__, **counts)

    message = properties(
        (0x1000, 0x1E, b"At noon."), (0x39, 0x40, struct.pack("<Q", 133_855_542_000_000_000))
    )
    message.subject, message.client_submit_time = "Tides", datetime(2025, 3, 4)
    message.recipients = properties((0x3001, 0x1E, b"Ben"), (0x0C15, 3, b"\2\0\0\0"))
    message.attachments = [properties((0x3707, 0x1E, b"a.txt"), (0x3701, 0x102, b"attached"))]
    root = folder(None, [folder("Top of Personal Folders", [folder("Inbox", messages=[message])])])
    monkeypatch.setattr("pypff.file", lambda: SimpleNamespace(open_file_object=id, root_folder=root))
    member = read.members(b"!BDN")["Inbox/2025-03-04 Tides.msg"]
    assert read.texts(member)[:4] == ["Tides", "Cc: Ben", "Date: 2025-03-04 09:30 +0000", "At noon."]
    assert read.members(member) == {"a.txt": b"attached"}


def test_outlook_message(read):
    sent = 133_855_542_000_000_000
    inner = outlook_properties(
        {0x0037: "Older", 0x1013: b"<p>Inner</p>", 0x3FDE: 65001, 0x0039: sent}, header=24
    )
    inner["__attach_version1.0_#00000000"] = outlook_properties({0x3707: "b.txt", 0x3701: b"deep"})
    data = compound_file(
        outlook_properties({0x0C1A: "Ana", 0x0C1F: "ana@example.org", 0x0039: sent, 0x3FFD: 1251}, header=32)
        | {
            "__substg1.0_0037001E": "Причал".encode("cp1251"),
            "__substg1.0_1000001F": "High water.\r\n".encode("utf-16-le"),
            "__recip_version1.0_#00000000": outlook_properties(
                {0x3001: "Ben", 0x39FE: "b@example.org", 0x0C15: 2}
            ),
            "__attach_version1.0_#00000000": outlook_properties({0x3707: "a.txt", 0x3701: b"attached"}),
            "__attach_version1.0_#00000001": {"__substg1.0_3701000D": inner},
        }
    )
    assert read.texts(data) == [
        "Причал",
        "From: Ana <ana@example.org>",
        "Cc: Ben <b@example.org>",
        "Date: 2025-03-04 09:30 +0000",
        "High water.",
        "Attachment: a.txt",
        "Attachment: Older.msg",
    ]
    members = read.members(data)
    assert list(members) == ["a.txt", "Older.msg"]
    assert members["a.txt"] == b"attached"
    assert read.texts(members["Older.msg"]) == [
        "Older",
        "Date: 2025-03-04 09:30 +0000",
        "Inner",
        "Attachment: b.txt",
    ]
    assert read.members(members["Older.msg"]) == {"b.txt": b"deep"}


def test_outlook_message_with_only_a_rich_body(read):
    body = compressed_rtf.compress(rb"{\rtf1\ansi Rich words\par}")
    assert read.texts(compound_file(outlook_properties({0x0037: "Hi", 0x1009: body}, 32))) == [
        "Hi",
        "Rich words",
    ]


def test_winmail(read):
    def attribute(level, name, value):
        return (
            struct.pack("<BHHI", level, name, 6, len(value)) + value + struct.pack("<H", sum(value) & 0xFFFF)
        )

    parts = [
        (1, 0x800C, b"Body\0"),
        (2, 0x9002, bytes(14)),
        (2, 0x8010, b"a.txt\0"),
        (2, 0x800F, b"attached"),
    ]
    data = b"\x78\x9f\x3e\x22\x01\x00" + b"".join(attribute(*part) for part in parts)
    assert (read.texts(data)[0], read.members(data)) == ("Body", {"a.txt": b"attached"})
