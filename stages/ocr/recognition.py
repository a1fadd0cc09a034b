"""From a picture to blocks: find which way up it is and in which language, then lay its words out."""

from typing import Any

from PIL import Image

from stages.common.document import Block, Span
from stages.common.errors import UnreadableError
from stages.common.layout import Layout
from stages.common.layout.model import measures_of
from stages.common.pictures import drawn, evenly_lit, fitted, greyed, opened, scaled, straightened
from stages.common.rulebook import Rules
from stages.ocr.engine import ONE_BLOCK, SPARSE, Engine
from stages.ocr.hocr import Sheet, TextLine, Word, as_page
from stages.ocr.merging import left_out

_SMALL = 3_000_000  # pixels; further tries on such a picture cost little
_FEWEST_LETTERS = 4  # an illegible line with fewer letters is dirt, and is not reported
_PLAINLY_READ = 8  # this many confident long words show that orientation and script are right
_FOREIGN_WORDS = 3  # the fewest confident words that prove a second script


def recognise(data: bytes, language: str, rules: Rules) -> list[Block]:
    image = _load(data, rules)
    if image is None:
        return []
    reader = _Reader(rules["ocr"], language)
    sheet = reader.read(image)
    illegible = sum(reader.is_noise(line) and _letters(line.words) >= _FEWEST_LETTERS for line in sheet.lines)
    sheet.lines = [line for line in sheet.lines if not reader.is_noise(line)]
    if not any(len(word.text) > 1 and reader.is_sure(word) for word in sheet.words):
        return []
    layout = Layout(1, rules)
    blocks = layout.add({1: [as_page(sheet, measures_of(rules))]})[1]
    layout.finish({})
    sideways = [" ".join(word.text for word in line.words) for line in sheet.lines if line.sideways]
    blocks += [Block(spans=[Span(text)]) for text in sideways]
    return [*blocks, left_out(illegible)] if illegible else blocks


def _load(data: bytes, rules: Rules) -> Image.Image | None:
    """The grey pixels; None for a picture that is too small or too plain to hold a word."""
    if data.startswith(b"%PDF"):
        import pypdfium2

        try:
            with pypdfium2.PdfDocument(data) as pdf:
                image = drawn(pdf[0])
        except pypdfium2.PdfiumError as error:
            raise UnreadableError("The page cannot be drawn", "Get a fresh copy") from error
    else:
        with opened(data, rules) as picture:
            long, short = rules["ocr"]["smallest_picture"]
            if max(picture.size) < long or min(picture.size) < short:
                return None
            image = fitted(greyed(picture))
    shades = [shade for shade, count in enumerate(image.histogram()) if count]
    return image if shades[-1] - shades[0] > 16 else None


class _Reader:
    """Runs Tesseract once for an upright page in the first language, and again for each doubt."""

    def __init__(self, settings: dict[str, Any], language: str) -> None:
        self._settings = settings
        self._engine = Engine()
        first, chosen = settings["first_language"], settings["languages"]
        self._may_choose = chosen == "auto" and not language
        if chosen != "auto":
            self._languages = chosen
        elif language and self._engine.has(first):
            self._languages = f"{language}+{first}"
        else:
            self._languages = language or first

    def is_sure(self, word: Word) -> bool:
        return bool(word.confidence >= self._settings["sure"]) and any(map(str.isalnum, word.text))

    def is_noise(self, line: TextLine) -> bool:
        if any(len(word.text) > 2 and self.is_sure(word) for word in line.words):
            return False
        has_letters = any(character.isalnum() for word in line.words for character in word.text)
        return not has_letters or line.confidence < self._settings["noise"]

    def read(self, image: Image.Image) -> Sheet:
        lit, image = evenly_lit(image), straightened(image)
        sheet = self._engine.read(image, self._languages)
        if lit:
            lit = straightened(lit)
            again = self._engine.read(lit, self._languages)
            if self._score(again) > self._score(sheet):
                image, sheet = lit, again
        if not sheet.lines:  # the search for paragraphs overlooks a few words on their own
            sheet = self._engine.read(image, self._languages, ONE_BLOCK if _is_small(image) else SPARSE)
            if not self._score(sheet):
                return Sheet()
        elif _has_skipped_rows(sheet):
            sheet = max(sheet, self._engine.read(image, self._languages, ONE_BLOCK), key=self._score)
        if sheet.type_size < self._settings["smallest_type"] and _is_small(image):
            image = fitted(scaled(image, min(3, 1.6 * self._settings["smallest_type"] / sheet.type_size)))
            sheet = max(self._engine.read(image, self._languages), sheet, key=self._score)
        script = ""
        if not (self._is_well_read(sheet) or self._is_small_print(image, sheet)):
            image, sheet, script = self._upright(image, sheet)
        if self._may_choose:
            sheet = self._in_other_language(image, sheet, script)
        return sheet

    def _score(self, sheet: Sheet) -> int:
        """How many letters were surely read, on level lines."""
        words = (word for line in sheet.lines if not line.sideways for word in line.words)
        return sum(len(word.text) for word in words if len(word.text) > 1 and self.is_sure(word))

    def _share(self, sheet: Sheet) -> float:
        return self._score(sheet) / max(1, sum(len(word.text) for word in sheet.words if len(word.text) > 1))

    def _is_well_read(self, sheet: Sheet) -> bool:
        return bool(self._share(sheet) >= self._settings["well_read"])

    def _is_small_print(self, image: Image.Image, sheet: Sheet) -> bool:
        """A chart or the like: upright and in the first language, though its labels read badly."""
        words = (word for line in sheet.lines if not line.sideways for word in line.words)
        return _is_small(image) and sum(len(w.text) > 3 and self.is_sure(w) for w in words) >= _PLAINLY_READ

    def _upright(self, image: Image.Image, sheet: Sheet) -> tuple[Image.Image, Sheet, str]:
        """The picture turned the right way up, its reading, and its script if that could be told."""
        turn, script = self._engine.orientation(image) or (None, "")
        if turn is not None and (script or not _is_small(image)):
            turns = [turn] if turn else []
        else:
            turns = [270, 90, 180] if self._share(sheet) < 0.4 else []
        best = image, sheet, script
        for angle in turns:
            turned = straightened(image.rotate(angle, expand=True))
            again = self._engine.read(turned, self._languages)
            is_foreign = script in self._settings["other_languages"] and self._share(sheet) < 0.4
            if is_foreign or (self._score(again) > self._score(best[1]) and self._share(again) > 0.4):
                best = turned, again, script
            if self._is_well_read(again):
                break
        return best

    def _in_other_language(self, image: Image.Image, sheet: Sheet, script: str) -> Sheet:
        """Read again with a second language if some lines read badly, and keep that if it is much better."""
        others = self._settings["other_languages"]
        unsure = [
            line for line in sheet.lines if line.confidence < 60 and sum(len(w.text) for w in line.words) > 7
        ]
        if self._is_small_print(image, sheet):
            unsure = [line for line in unsure if _is_gibberish(line)]
        if not unsure or not others or (script == "Latin" and len(unsure) < 4):
            return sheet
        # On a small picture, the script that Tesseract detects is too often chance to ask for a language.
        if script in others and self._share(sheet) < 0.25 and len(unsure) > 3 and not _is_small(image):
            self._engine.require(others[script])
        language = (
            others[script]
            if script in others and self._engine.has(others[script])
            else next(iter(others.values()))
        )
        if not self._engine.has(language):
            return sheet
        both = self._engine.read(image, f"{language}+{self._languages}")
        foreign = [
            word for word in both.words if self.is_sure(word) and len(word.text) > 2 and _is_foreign(word)
        ]
        if len(foreign) < min(_FOREIGN_WORDS, len(both.words) / 2) or self._score(both) <= self._score(sheet):
            return sheet
        before = {word.box: word for word in sheet.words if self.is_sure(word)}
        for word in both.words:  # keep the first reading of a word where that was more confident
            if word.box in before and before[word.box].confidence > word.confidence:
                word.text = before[word.box].text
        return both


def _is_small(image: Image.Image) -> bool:
    return image.width * image.height < _SMALL


def _has_skipped_rows(sheet: Sheet) -> bool:
    """Whether Tesseract may have taken a table's shaded or ruled rows for pictures."""
    size = sheet.type_size
    return sum(size < box.bottom - box.top < 3 * size < box.right - box.left for box in sheet.pictures) > 2


def _letters(words: list[Word]) -> int:
    return sum(character.isalpha() for word in words for character in word.text)


def _is_gibberish(line: TextLine) -> bool:
    """Whether the line is mostly low-confidence letters, as when another script is misread."""
    doubtful = [word for word in line.words if word.confidence < 45]
    return 2 * _letters(doubtful) > sum(len(word.text) for word in line.words)


def _is_foreign(word: Word) -> bool:
    return any(character.isalpha() and character >= "\u0370" for character in word.text)
