"""The cautions that go with a reply's hits."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from memorise.query.cautions.latest import mark_versions
from memorise.query.cautions.years import check_years
from memorise.query.hits import Passage, id_of
from memorise.query.reply import Reply

if TYPE_CHECKING:
    from memorise.query.search import Ranking


def add_cautions(reply: Reply, passages: list[Passage], rankings: Sequence["Ranking"]) -> None:
    """The hits were made from `passages`. The surest of the `rankings` comes first."""
    by_id = {id_of(passage): passage for passage in reversed(passages)}
    cited = [(hit, by_id[hit["id"]]) for hit in reply["hits"]]
    for ranking in rankings:
        if ranking.picks and (own := [each for each in cited if each[1].index is ranking.picks[0].index]):
            mark_versions(own, list(ranking.versions))
            if ranking is rankings[0]:
                check_years(reply, own, ranking.question)
