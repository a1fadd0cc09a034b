"""What a mail says about itself. It is stored with a Document and its Segments: add fields with defaults."""

from collections.abc import Callable

from msgspec import Struct


class Mail(Struct, omit_defaults=True):
    """The subject is the document's title. A field that the mail lacks is empty."""

    sender: str = ""  # "Ana Ruiz <ana@example.org>", or either half
    recipients: list[str] = []  # To, Cc and Bcc, in the same form
    date: str = ""  # "2025-03-04 09:30 +0600", in the sender's time zone where that is known
    attachments: list[str] = []  # their file names
    message_id: str = ""  # without the angle brackets
    replies_to: list[str] = []  # the ids of the thread's earlier mails; the last is the one that it answers

    def map_text(self, change: Callable[[str], str]) -> "Mail":
        return Mail(
            self.sender and change(self.sender),
            list(map(change, self.recipients)),
            self.date and change(self.date),
            list(map(change, self.attachments)),
            self.message_id and change(self.message_id),
            list(map(change, self.replies_to)),
        )
