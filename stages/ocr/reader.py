"""The words of a picture: find which way up it is and in which language, and read again where in doubt."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace
from PIL import Image, ImageOps, ImageStat

from stages.common.layout.model import Box
from stages.common.pictures import evenly_lit, fitted, scaled, straightened
from stages.ocr.combining import by_script, by_vote, combined, is_foreign
from stages.ocr.engine import ONE_BLOCK, RAW_LINE, SPARSE, Engine
from stages.ocr.hocr import Sheet, TextLine, Word
from stages.ocr.photos import is_photo, likely_writing
from stages.ocr.retouching import retouched
from stages.ocr.shapes import unread_rows

_SMALL = 3_000_000  # pixels; further tries on such a picture cost little
_MOST_RETOUCHED = 20_000_000  # pixels
_FEWEST_LETTERS = 4  # an illegible line with fewer letters is dirt, and is not reported
_PLAINLY_READ = 8  # this many confident long words show that orientation and script are right
_FOREIGN_WORDS = 3  # the fewest confident words that prove a second script
_TRIAL_LINES = 6  # a second language is tried on so many lines before it is on the whole picture
_MOST_RAW_LINES = 10  # each is a run of Tesseract
_DARK = 80  # of 255; on such a ground the letters are light
_SIGN_LINES = 4  # a photo with more lines than this shows a page
_CERTAIN = 88  # a confidence that chance shapes and words of another script seldom reach


class Reader:
    """Runs Tesseract once for a clean upright page in the first language, and again for each doubt.

    Another script is read in a run of its own: given both at once, Tesseract mixes them up.
    """

    def __init__(self, settings: dict[str, Any], language: str) -> None:
        self._settings = settings
        self._engine = Engine()
        first, chosen = settings["first_language"], settings["languages"]
        self._may_choose = chosen == "auto" and not language
        if chosen != "auto":
            names = chosen.split("+")
        elif language and language != first and self._engine.has(first):
            names = [language, first]
        else:
            names = [language or first]
        foreign = [name for name in names if name in settings["other_languages"].values()]
        self._languages = "+".join(foreign or names)
        self._latin = "+".join(name for name in names if foreign and name not in foreign)

    def read(self, image: Image.Image) -> tuple[Sheet, int]:
        """The legible lines, and the number of the others."""
        if self._latin:
            self._engine.require(self._latin)
        glimpse, has_scenery = None, is_photo(image)
        if not has_scenery:
            image = ImageOps.invert(image) if ImageStat.Stat(image).median[0] < _DARK else image
        elif self._settings["quick_look"]:
            glimpse = self._glimpse(image)
        if glimpse is not None and not glimpse.lines:
            return glimpse, 0
        image, sheet = self._first_reading(image)
        if sheet.lines:
            image, sheet = self._improved(image, sheet)
        if glimpse is None or sum(map(_is_writing, sheet.lines)) > _SIGN_LINES:
            return self._completed(image, sheet, has_scenery)
        # Around a sign, what reads badly is scenery. It may also hide the sign from a full reading.
        lines = [line for line in sheet.lines if _is_writing(line) or line.confidence >= _CERTAIN]
        sheet.lines = [line for line in map(_trimmed, lines) if line.words]
        return max(sheet, glimpse, key=self._score), 0

    def is_sure(self, word: Word) -> bool:
        return bool(word.confidence >= self._settings["sure"]) and any(map(str.isalnum, word.text))

    def _is_noise(self, line: TextLine) -> bool:
        if any(len(word.text) > 2 and self.is_sure(word) for word in line.words):
            return False
        has_letters = any(character.isalnum() for word in line.words for character in word.text)
        return not has_letters or line.confidence < self._settings["noise"]

    def _glimpse(self, photo: Image.Image) -> Sheet | None:
        """The words that a quick look finds in a photo. None for a photo of a page."""
        samples = likely_writing(photo)
        if samples is None:
            return None
        suspected = list(self._settings["other_languages"].values())[:1] if self._may_choose else []
        for languages in (self._languages, self._latin, *filter(self._engine.has, suspected)):
            if languages:
                lines = self._engine.read(samples, languages, ONE_BLOCK).lines
                # The same words may have been found at two sizes.
                if by_text := {line.text: line for line in map(_trimmed, lines) if _is_writing(line)}:
                    return Sheet(list(by_text.values()))
        return Sheet()

    def _first_reading(self, image: Image.Image) -> tuple[Image.Image, Sheet]:
        """The picture as it was best read (level, evenly lit, enlarged), and that reading."""
        lit, image = evenly_lit(image), straightened(image)
        sheet = self._engine.read(image, self._languages)
        if lit:
            image, sheet = self._better(image, sheet, straightened(lit))
        if not sheet.lines:  # the search for paragraphs overlooks a few words on their own
            sheet = self._engine.read(image, self._languages, ONE_BLOCK if _is_small(image) else SPARSE)
            if not self._score(sheet) and _is_small(image):  # and it takes dotted print for specks
                image = retouched(image, image.size, blur=1.5, darken=2)
                lines = self._engine.read(image, self._languages, ONE_BLOCK).lines
                sheet = Sheet(lines if any(map(_is_writing, lines)) else [])
            if not (self._score(sheet) or self._latin):
                return image, Sheet()
        elif _has_skipped_rows(sheet):
            sheet = max(sheet, self._engine.read(image, self._languages, ONE_BLOCK), key=self._score)
        if 0 < sheet.type_size < self._settings["smallest_type"] and _is_small(image):
            scale = min(3, 1.6 * self._settings["smallest_type"] / sheet.type_size)
            return self._better(image, sheet, fitted(scaled(image, scale)))
        return image, sheet

    def _better(self, image: Image.Image, sheet: Sheet, other: Image.Image) -> tuple[Image.Image, Sheet]:
        again = self._engine.read(other, self._languages)
        return (other, again) if self._score(again) >= self._score(sheet) else (image, sheet)

    def _improved(self, image: Image.Image, sheet: Sheet) -> tuple[Image.Image, Sheet]:
        script = ""
        both = self._with_latin(image, sheet)
        if not (self._is_well_read(both) or self._is_small_print(image, both)):
            turned, sheet, script = self._upright(image, sheet)
            both = both if turned is image else self._with_latin(turned, sheet)
            image = turned
        if self._may_choose:
            both = self._in_other_language(image, both, script)
        return image, self._reread(image, both)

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
        """Try a second language on the lines that read worst, and if it reads them, on the whole picture."""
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
        unsure.sort(key=lambda line: -_letters([word for word in line.words if not self.is_sure(word)]))
        trial = self._read_only(image, [line.box for line in unsure[:_TRIAL_LINES]], language).words
        foreign = [w for w in trial if self.is_sure(w) and len(w.text) > 2 and is_foreign(w.text)]
        if len(foreign) < max(1, min(_FOREIGN_WORDS, len(trial) / 2)):
            return sheet
        both = combined([self._engine.read(image, language), sheet], by_script)
        if self._score(both) <= self._score(sheet):
            return sheet
        self._languages, self._latin = language, self._languages
        return both

    def _with_latin(self, image: Image.Image, sheet: Sheet) -> Sheet:
        """A reading in another script, with the lines that may hold Latin words read for those as well."""
        mixed = [
            line.box
            for line in sheet.lines
            if any(word.confidence < _CERTAIN or not is_foreign(word.text) for word in line.words)
        ]
        if not (self._latin and mixed):
            return sheet
        return combined([sheet, self._read_only(image, mixed, self._latin)], by_script)

    def _reread(self, image: Image.Image, sheet: Sheet) -> Sheet:
        """Rough print, as on a receipt, is retouched in several ways, and the readings vote."""
        settings, size = self._settings["rereading"], sheet.type_size
        is_long = len(sheet.words) > settings["most_words"]
        enough = self._settings["well_read"] if is_long else settings["clean"]
        sure = [word.box for word in sheet.words if len(word.text) > 2 and self.is_sure(word)]
        if self._share(sheet) >= enough or not sure or self._latin:
            return sheet
        area = _around(sure, 3 * size, image)
        if 2 * (area.right - area.left) * (area.bottom - area.top) > image.width * image.height:
            area = Box(0, 0, *image.size)
        part, readings = image.crop(area), [sheet]
        for way in settings["ways"]:
            scale = way["size"] / size
            width, height = round(part.width * scale * way["widen"]), round(part.height * scale)
            if 0 < width * height <= _MOST_RETOUCHED:
                copy = fitted(retouched(part, (width, height), way["blur"], way["darken"]))
                reading = self._engine.read(copy, self._languages, ONE_BLOCK).placed(copy.size, area)
                if not self._invents_letters(reading, sheet):
                    readings.append(reading)
        if len(readings) == 1:
            return sheet
        voted = combined(sorted(readings, key=self._score, reverse=True), by_vote)
        return replace(voted, separators=sheet.separators)

    def _invents_letters(self, reading: Sheet, first: Sheet) -> bool:
        """Retouched, the hatching of a chart reads as rows of letters, few of them sure."""
        growth, share = self._settings["rereading"]["invented"]
        return bool(_letters(reading.words) > growth * _letters(first.words) and self._share(reading) < share)

    def _completed(self, image: Image.Image, sheet: Sheet, has_scenery: bool) -> tuple[Sheet, int]:
        """Try again the ink that gave no legible text, and count the lines that still give none."""
        noise = [line for line in sheet.lines if self._is_noise(line)]
        sheet = replace(sheet, lines=[line for line in sheet.lines if not self._is_noise(line)])
        if not sheet.lines:
            return sheet, 0
        rows = unread_rows(image, [line.box for line in sheet.lines], sheet.type_size)
        lost = [line.box for line in noise if _letters(line.words) >= _FEWEST_LETTERS]
        if has_scenery and (writing := [line.box for line in sheet.lines if _is_writing(line)]):
            page = [_around(writing, 3 * sheet.type_size, image)]
            rows, lost = ([box for box in boxes if _touches(box, page)] for boxes in (rows, lost))
        if rows:
            sheet = self._with_more(image, sheet, rows, ONE_BLOCK)
        long = [row for row in rows if row.right - row.left > _FEWEST_LETTERS * sheet.type_size]
        for row in _unread(long, sheet)[:_MOST_RAW_LINES]:
            sheet = self._with_more(image, sheet, [row], RAW_LINE)
        lost += [row for row in long if not _touches(row, lost)]
        return sheet, len(_unread(lost, sheet))

    def _with_more(self, image: Image.Image, sheet: Sheet, rows: list[Box], mode: int) -> Sheet:
        found = self._with_latin(image, self._read_only(image, rows, self._languages, mode))
        sure = [line for line in found.lines if line.confidence >= self._settings["sure"]]
        legible = [line for line in sure if not self._is_noise(line)]
        return combined([sheet, Sheet(legible)], lambda rivals: rivals[0] or rivals[1]) if legible else sheet

    def _read_only(
        self, image: Image.Image, boxes: list[Box], languages: str, mode: int = ONE_BLOCK
    ) -> Sheet:
        """The reading of these parts of a picture."""
        shades = image.crop(boxes[0]).histogram()
        blanked = Image.new("L", image.size, shades.index(max(shades)))
        for box in boxes:
            part = _around([box], (box.bottom - box.top) / 8, image)
            blanked.paste(image.crop(part), (round(part.left), round(part.top)))
        area = _around(boxes, 4 if mode == RAW_LINE else 20, image)  # a raw line is not trimmed for us
        shown = blanked.crop(area)
        return self._engine.read(shown, languages, mode).placed(shown.size, area)


def _is_small(image: Image.Image) -> bool:
    return image.width * image.height < _SMALL


def _around(boxes: Iterable[Box], margin: float, image: Image.Image) -> Box:
    left, top, right, bottom = zip(*boxes, strict=True)
    return Box(
        max(0, min(left) - margin),
        max(0, min(top) - margin),
        min(image.width, max(right) + margin),
        min(image.height, max(bottom) + margin),
    )


def _unread(boxes: list[Box], sheet: Sheet) -> list[Box]:
    read = [line.box for line in sheet.lines]
    return [box for box in boxes if not _touches(box, read)]


def _touches(box: Box, others: list[Box]) -> bool:
    """Whether the line through its middle meets one of the others."""
    y = (box.top + box.bottom) / 2
    return any(o.top < y < o.bottom and o.left < box.right and box.left < o.right for o in others)


def _has_skipped_rows(sheet: Sheet) -> bool:
    """Whether Tesseract may have taken a table's shaded or ruled rows for pictures."""
    size = sheet.type_size
    return sum(size < box.bottom - box.top < 3 * size < box.right - box.left for box in sheet.pictures) > 2


def _letters(words: list[Word]) -> int:
    return sum(character.isalpha() for word in words for character in word.text)


def _is_writing(line: TextLine) -> bool:
    """For photos: a stricter test than on a page, where anything dark is likely to be ink."""
    return any(word.confidence >= _CERTAIN and sum(map(str.isalnum, word.text)) > 2 for word in line.words)


def _trimmed(line: TextLine) -> TextLine:
    """Without the stray letters at its ends, which the frame of a sign gives."""
    kept = [
        number
        for number, word in enumerate(line.words)
        if word.confidence >= _CERTAIN or len(word.text) > 2 or word.text.isdigit()
    ]
    return replace(line, words=line.words[kept[0] : kept[-1] + 1] if kept else [])


def _is_gibberish(line: TextLine) -> bool:
    """Whether the line is mostly low-confidence letters, as when another script is misread."""
    doubtful = [word for word in line.words if word.confidence < 45]
    return 2 * _letters(doubtful) > sum(len(word.text) for word in line.words)
