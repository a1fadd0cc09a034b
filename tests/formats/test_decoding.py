import pytest

GERMAN = "Die Schüler gehen über die Brücke zur großen Bäckerei."
RUSSIAN = "Сегодня утром мы пошли на рынок и купили свежий хлеб."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((GERMAN, name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        *((RUSSIAN, name) for name in ("cp1251", "cp866", "koi8-r", "utf-16-le")),
        ("The harbour board met on Tuesday and agreed to rebuild the pier.", "cp500"),
        ("It’s £5, or 6 €, at 25°C ±0.5 µm.", "cp1252"),
        ("Proszę pana, dzień był piękny, a łódź płynęła wzdłuż brzegu.", "cp1250"),
        ("Καλημέρα σε όλους, σήμερα ο καιρός είναι καλός.", "cp1253"),
        *(
            ("今日は天気がいいので、公園へ散歩に行きました。", name)
            for name in ("cp932", "euc-jp", "iso2022-jp")
        ),
        ("今天天气很好，我们一起去公园散步吧。", "gbk"),
        ("오늘은 날씨가 좋아서 공원에 산책을 갔습니다.", "cp949"),
    ],
)
def test_common_encodings(read, text, encoding):
    assert read.texts(text.encode(encoding)) == [text]


def test_bijoy_among_english_columns(read):
    table = "bvg,†Rjv,Name\n†gvt Avãyj,Kzwgjøv,Mohammad Abdul\n"
    assert read(table.encode("cp1252"), "a.csv") == read(table, "a.csv")


@pytest.mark.parametrize(
    ("table", "encoding"), [("名前,年齢\n山田,30\n", "cp932"), ("Имя;Город\nИван;Москва\n", "cp1251")]
)
def test_a_small_table_in_another_script(read, table, encoding):
    assert read(table.encode(encoding), "a.csv") == read(table, "a.csv")


def test_the_telling_bytes_may_come_late(read):
    data = b"Nothing but plain words here.\n\n" * 10_000 + RUSSIAN.encode()
    assert read.texts(data)[-1] == RUSSIAN


@pytest.mark.parametrize("text", ["BMW sold 3 cars", "a +AGEAYgBj- b", "x ~{abcd~} y"])
def test_ascii_that_looks_like_something_else(read, text):
    assert read.texts(text.encode()) == [text]


def test_a_declaration_beats_a_guess_but_not_valid_utf8(read):
    page = '<html><meta charset="iso-8859-5"><p>Да'
    assert read.texts(page.encode("iso-8859-5")) == read.texts(page.encode()) == ["Да"]


@pytest.mark.parametrize("ending", ["\r\n", "\r", "\r\r\n"])
def test_line_endings(read, ending):
    text = "# Pier\n\n- one\n- two\n"
    assert read(text.replace("\n", ending)) == read(text)


@pytest.mark.parametrize("words", ["wkÿv,¯‹zj", "MÖvg,PÆMÖvg", "Avãyj,Lyjbv", "gš¿x,evsjv"])
def test_a_word_or_two_of_bijoy_stay_in_cp1252(read, words):
    table = f"Name,Place\n{words}\n"
    assert read(table.encode("cp1252"), "a.csv") == read(table, "a.csv")


def test_short_hungarian_is_not_taken_for_bijoy(read):
    text = "Érvénytelen bővítmény, művelet előtt"
    assert read.texts(text.encode("cp1250")) == [text]


def test_a_page_that_declares_latin_1_keeps_its_curly_quotes(read):
    assert read.texts('<html><meta charset="iso-8859-1"><p>It’s 5 €'.encode("cp1252")) == ["It’s 5 €"]
