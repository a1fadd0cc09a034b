"""What to try when a question is declined, or is in another language than the memory."""

from collections import Counter
from collections.abc import Sequence

from memorise.query.index import SearchIndex
from memorise.query.reply import Reply
from memorise.query.terms.question import Question

NO_MATCH = "no passage matched these words"
_OTHER_WORDS = (
    "The documents may still say it in other words. Try other wordings with `also`, "
    "one exact term with `find`, or `documents` to see what there is."
)


def advise(reply: Reply, text: str) -> None:
    reply["advice"] = f"{reply.get('advice', '')} {text}".lstrip()


def add_advice(reply: Reply, questions: Sequence[Question], indexes: Sequence[SearchIndex]) -> None:
    """`questions` are the question as each of the memories sees it."""
    shares: Counter[str] = Counter()
    for index in indexes:
        for shard in index.units.shards:
            shares.update(shard.shares)
    most = indexes[0].settings["reply"]["names"]
    codes = [code for code, _ in shares.most_common()]
    is_foreign = questions and all(each.foreign or each.language not in codes for each in questions)
    if is_foreign and (reply["declined"] or questions[0].wordings == 1):
        reply["languages"] = codes[:most]
        names = ", ".join(_language_name(code, indexes[0]) for code in codes[:most])
        advise(reply, f"The documents are in {names}. Send a translation of the question with `also`.")
    elif reply.get("reason") == NO_MATCH:
        advise(reply, _OTHER_WORDS)


def _language_name(code: str, index: SearchIndex) -> str:
    names = index.rules["languages"]["stemmers"] | index.settings["reply"]["language_names"]
    return str(names.get(code, code)).title()
