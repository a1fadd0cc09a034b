"""Each test puts the right passage beside a decoy that plain word matching would like as well, or better."""

import pytest

from memorise.query.search import search
from stages.common.document import Block, Document, Span
from stages.common.rulebook import Rules


def pages(*texts):
    return Document([Block(spans=[Span(text)], page=page) for page, text in enumerate(texts, 1)])


def first(reply):
    assert not reply["declined"], reply
    return reply["hits"][0]


def test_the_file_name_picks_the_document(ask):
    files = {
        f"{name}_10K.pdf": pages("Our business is rope.", f"Total revenue was {revenue} million.")
        for name, revenue in [("NORTHSAIL_2021", 10), ("NORTHSAIL_2022", 20), ("KELP_2022", 30)]
    }
    hit = first(ask(files, "What was North Sail's revenue in FY2022?"))
    assert (hit["doc"], hit["page"]) == ("NORTHSAIL_2022_10K.pdf", 2)


def test_a_heading_lends_its_words_to_what_follows(ask):
    text = "# Settings\n\n## Timeout\n\nThe default is 30.\n\n## Retries\n\nThe default is 5."
    assert "The default is 5." in first(ask({"manual.md": text}, "default retries", k=1))["text"]


def test_a_label_is_quoted_with_what_it_introduces(ask):
    text = "To restart the bilge pump:\n\nHold both levers for ten seconds."
    assert "Hold both levers" in first(ask({"manual.md": text}, "restart bilge pump", budget=70))["text"]


def test_a_phrase_beats_its_scattered_words(ask):
    files = {
        "a.txt": "The line was signed, and off it went by rail.",
        "b.txt": "Add a Signed-off-by line to the end of each patch that you send.",
    }
    assert first(ask(files, "the Signed-off-by line"))["doc"] == "b.txt"


def test_when_favours_a_time_and_how_many_a_number(ask):
    files = {
        "a.txt": "The divers raised cannons.",
        "b.txt": "The divers raised cannons in 1961.",
        "c.txt": "The divers raised twelve cannons.",
    }
    assert first(ask(files, "When did the divers raise cannons?"))["doc"] == "b.txt"
    assert first(ask(files, "How many cannons did the divers raise?"))["doc"] == "c.txt"


def test_a_question_about_someone_favours_their_own_turns(ask):
    chat = (
        "- Ana: Bo, I painted a boat.\n" + "- Bo: Nice.\n- Ana: Yes.\n" * 2 + "- Bo: Ana, I painted a barn."
    )
    assert "barn" in first(ask({"chat.md": chat}, "What did Bo paint?", budget=30))["text"]
    assert "boat" in first(ask({"chat.md": chat}, "What did Ana paint?", budget=30))["text"]


@pytest.mark.parametrize(
    "date", ["on 9 March 2021", "on March 9, 2021", "in March 2021", "on 9 March", "on 5 March 2021"]
)
def test_a_date_finds_the_document_of_that_day_or_soon_after(ask, date):
    files = {
        f"{day}.md": f"The crew repaired the {thing}."
        for day, thing in [("2021-01-09", "mast"), ("2021-03-09", "keel"), ("2021-09-03", "sail")]
    }
    assert first(ask(files, f"What did the crew repair {date}"))["doc"] == "2021-03-09.md"


def test_a_hop_reaches_a_document_that_shares_no_word_with_the_question(ask):
    files = {
        "film.md": "# Salt Horizon\n\nSalt Horizon is a film directed by Ilse Varnholt.",
        "person.md": "# Ilse Varnholt\n\nIlse Varnholt grew up in Tromsø.",
        "other.md": "# Odo Brandisk\n\nOdo Brandisk grew up in Ghent.",
    }
    question = "Where is the director of Salt Horizon from?"
    assert [hit["doc"] for hit in ask(files, question, graph=True)["hits"]][:2] == ["film.md", "person.md"]
    assert "person.md" not in [hit["doc"] for hit in ask(files, question)["hits"]]


def test_an_alias_finds_the_other_name(ask):
    files = {
        "a.txt": "The Coastal Pilots Guild (CPG) meets in spring.",
        "b.txt": "This year the dues of the CPG are forty crowns.",
        "c.txt": "This year the dues are ten crowns.",
    }
    docs = [hit["doc"] for hit in ask(files, "dues of the Coastal Pilots Guild", graph=True)["hits"]]
    assert "b.txt" in docs[:2]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Capital expenditures rose to 40 million.", "capex"),
        ("The harbour pilots bought a launch.", "harbor pilot purchase"),
        ("The lighthouse keeper retired.", "lighthuose keeper"),
        ("The cash book is kept in the safe.", "cashbook safe"),
        ("The WHO sent a letter.", "WHO"),
        ("To be or not to be.", "to be or not to be"),
        ("Die Hafenverwaltung ist im alten Zollhaus und hat am Montag zu.", "Wo ist die Verwaltung?"),
        ("Los pescadores venden las sardinas en el muelle por la tarde.", "¿Dónde vende un pescador?"),
        ("Рыбаки продают сельдь на пристани.", "Где рыбак продаёт сельдь?"),
        ("রহিম ২০১৯ সালে ঢাকায় একটি দোকান খোলেন।", "ঢাকার দোকান 2019"),
        ("渡轮每天中午从青岛出发。", "渡轮从哪里出发？"),
        ("灯台は明治時代に建てられました。", "灯台はいつ建てられましたか"),
        ("เรือข้ามฟากออกจากท่าเรือตอนเที่ยงทุกวัน", "เรือข้ามฟากออกเมื่อไร"),
        ("등대는 1903년에 세워졌다.", "등대가 언제 세워졌나요"),
    ],
)
def test_other_wordings_and_languages(ask, text, query):
    assert first(ask({"it.txt": text}, query))["text"] == text


def test_the_memory_carries_a_users_vocabulary(index_of):
    index = index_of(
        {"a.txt": "The harbourmaster signs permits."},
        rules=Rules({"vocabulary": {"same+": ["hm, harbourmaster"]}}),
    )
    assert first(search([index], "hm"))["doc"] == "a.txt"


def test_boilerplate_does_not_crowd_out_the_rest(ask):
    files = {f"{n}.txt": "\n\n".join(["Anchor chain inspection."] * 40 + [f"Sheet {n}."]) for n in range(30)}
    files["report.txt"] = "The anchor is sound, but its chain has rusted through in two places."
    assert "report.txt" in [hit["doc"] for hit in ask(files, "anchor chain inspection")["hits"]]


def test_the_row_that_a_question_names_beats_prose_about_it(ask):
    table = "| | 2022 |\n|---|---|\n| Share of total revenue | 4% |\n| Costs | 9 |\n| Total revenue | 176 |"
    text = f"# Kelp\n\nTotal revenue grew in 2022, as demand did.\n\n{table}"
    assert (
        first(ask({"kelp.md": text}, "Kelp total revenue 2022", budget=22))["text"] == "Total revenue | 176"
    )


def test_a_mail_is_quoted_for_its_body_rather_than_its_addresses(ask):
    mail = (
        "From: Ana <ana@example.org>\nTo: Bo <bo@example.org>\nSubject: Late winch\n\nThe winch comes in May."
    )
    assert "The winch comes in May." in first(ask({"a.eml": mail}, "winch", k=1))["text"]


def mail(day, body, sender="Ana"):
    head = f"From: {sender} <{sender}@example.org>\nTo: crew@example.org\nSubject: Slipway\n"
    return f"{head}Date: {day} Mar 2025 09:00:00 +0000\n\n{body}\n"


def test_an_original_beats_its_quotations_and_a_correction_beats_both(ask):
    said = "The trawler comes out of the water on 4 April."
    files = {"1.eml": mail(3, f"{said}\n\n-- \nAna, trawler desk")}
    for day in range(4, 10):
        files[f"{day}.eml"] = mail(day, f"Noted.\n\nOn 3 March 2025, Ana wrote:\n> {said}", "Bo")
    question = "When does the trawler come out of the water?"
    reply = ask(files, question)
    assert first(reply)["doc"] == "1.eml"
    assert not any("example.org" in hit["text"] or "trawler desk" in hit["text"] for hit in reply["hits"])
    files["12.eml"] = mail(12, "Correction: the trawler stays in the water until 20 April.")
    assert [hit["doc"] for hit in ask(files, question)["hits"]][:2] == ["12.eml", "1.eml"]


@pytest.mark.parametrize(
    "decoy", ["~~The mooring fee is 30 crowns.~~", "# References\n\nHolm, A. The mooring fee. 2001."]
)
def test_struck_text_and_references_rank_low(ask, decoy):
    files = {"a.md": decoy, "b.md": "From now on, a fee of 45 crowns is due for any mooring."}
    assert first(ask(files, "mooring fee"))["doc"] == "b.md"


def test_words_that_choose_the_document_do_not_choose_the_passage(ask):
    texts = [f"At the end of fiscal 2021, Kelp had {n} boats. Its fiscal year ends in May." for n in range(5)]
    files = {"KELP_2021.pdf": pages(*texts, "Inventories came to 40 million.")}
    assert first(ask(files, "How much inventory did Kelp hold at the end of fiscal 2021?"))["page"] == 6


def test_a_framing_verb_is_not_the_subject(ask):
    files = {"kelp.pdf": pages("A list of subsidiaries is listed below.", "Storms are our greatest risk.")}
    assert first(ask(files, "What risks does Kelp list?"))["page"] == 2
    files = {"eels.pdf": pages("Authors: Ida Moen and Per Vik.", "She has a passion for writing on paper.")}
    assert first(ask(files, "Who wrote this paper?"))["page"] == 1


def test_a_long_sentence_is_quoted_whole(ask):
    sentence = (
        "The charterer may sublet the dredger, "
        + "and may do so again in any port, " * 22
        + "unless it leaks."
    )
    filler = "\n\n".join(f"Clause {n} on the dredger is void." for n in range(40))
    assert sentence in first(ask({"a.txt": f"{sentence}\n\n{filler}"}, "charterer sublet dredger"))["text"]


def test_a_latin_name_among_chinese_words_is_not_declined_for_them(ask):
    files = {"zh.txt": "SeaMap 可以查看潮汐时间。", "log.txt": "Nothing much to note here.\n\n" * 2300}
    assert first(ask(files, "SeaMap 天气查看软件"))["doc"] == "zh.txt"


def test_a_score_is_high_only_without_a_rival(ask):
    files = {"a.txt": "The pilot boat is painted orange."}
    assert first(ask(files, "What is the pilot boat painted?"))["score"] > 0.9
    files["b.txt"] = "The pilot boat is painted green."
    assert first(ask(files, "What is the pilot boat painted?"))["score"] < 0.6


def test_a_passage_does_not_run_on_into_the_next_section(ask):
    texts = [("paragraph", "The old tug leaks."), ("heading", "New tug"), ("paragraph", "The tug is red.")]
    document = Document([Block(kind, [Span(text)], page=1, level=1) for kind, text in texts])
    hits = ask({"a.pdf": document}, "tug")["hits"]
    assert sorted(hit["text"] for hit in hits) == ["New tug\nThe tug is red.", "The old tug leaks."]
