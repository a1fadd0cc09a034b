"""Ask pdfium where a page's words or characters stand.

Most pages are measured word by word, which is what makes reading fast. Where the order of single signs
matters, they are measured character by character and put back in the order in which they were drawn.
"""

import ctypes
import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, compress, count, groupby, pairwise, repeat
from operator import add
from statistics import median
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from stages.convert.pdf import calls

HYPHEN = "\ufffe"  # pdfium's mark for a hyphen at the end of a line
LOOSE_ACCENTS = "´¨ˆˇ˘˙˚˝¸"  # TeX draws these apart from their letters
CERTAIN, LIKELY, UNLIKELY, NEVER = -math.inf, 0.05, 0.25, math.inf  # for `Tokens.spacing`

_ODD_SPACE = re.compile("[\t\n\r\xa0\u2000-\u200a\u202f\u3000]")
_DIGITS = re.compile("[0-9][0-9]*(?:[.,][0-9]+)*")
_NAMELESS = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffd]")
_OFF_LINE = 0.5  # points between baselines
_LEADER = re.compile(r"\.(?: ?\.){4,}")
_SPACED_OUT = re.compile(r" [A-Z] [A-Z] [A-Z](?: [A-Z])+\b")
_SPACES = frozenset(map(chr, [9, 32, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000]))
_AFTER_BREAK = 0.1  # ems; pdfium also sees the end of a line between letters that are drawn one by one
_STEP = 5  # degrees; directions are rounded to this


class Tokens(NamedTuple):
    """Words or single characters, as parallel lists."""

    texts: list[str]
    starts: list[int]  # pdfium's index of the first character
    spacing: list[float]  # a gap of more ems than this before it is a space
    objects: list[int]
    xs: list[float]
    ys: list[float]
    boxes: list[float]  # left, top, right and bottom of each one's last character

    def in_order(self, order: list[int]) -> "Tokens":
        lists: list[list[Any]] = [[values[number] for number in order] for values in self[:-1]]
        lists.append([side for number in order for side in self.boxes[4 * number : 4 * number + 4]])
        return Tokens(*lists)


class TextPage:
    """pdfium's text of one page, and the ways to split it into tokens. Valid while the page is open."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._text_page = page.get_textpage()
        self._handle = calls.handle(self._text_page)
        self._matrix = (ctypes.c_float * 6)()
        text = self._read_text()
        self._numbers = [number.span() for number in _DIGITS.finditer(text)]
        # The dots that lead the eye to a figure are a gap like any other.
        self.text = _LEADER.sub(lambda dots: " " * len(dots[0]), self._by_shape(text))

    def _read_text(self) -> str:
        """The page's text, with exactly one character for each of pdfium's character indexes."""
        length = max(0, self._text_page.count_chars())
        buffer = (ctypes.c_ushort * (length + 1))()
        written = raw.FPDFText_GetText(self._text_page, 0, length, buffer) - 1
        text = bytes(buffer)[: 2 * max(0, written)].decode("utf-16-le", "surrogatepass")
        if len(text) != length:  # it leaves some control characters out, and surrogates pair up
            codes = map(calls.unicode_of, repeat(self._handle), range(length))
            text = "".join([chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes])
            text = re.sub("(?<=\\w)\x02", HYPHEN, text)
        return text

    def _by_shape(self, text: str) -> str:
        """The text, with the minus signs and blanks that their font does not name told by their shape."""
        starts = [start for start, _ in self._numbers]
        signs = [*starts, *(start - 1 for start in starts if start)]
        doubtful = set(compress(signs, map((1).__eq__, map(calls.is_unmapped, repeat(self._handle), signs))))
        doubtful.update(index for index in signs if "\ue000" <= text[index] <= "\uf8ff")
        doubtful.update(sign.start() for sign in _NAMELESS.finditer(text))
        if not doubtful:
            return text
        characters = list(text)
        for index in doubtful:
            left, bottom, right, top = self._text_page.get_charbox(index)
            size, angle = self.size_and_angle(index)
            rise = (bottom - calls.origins(self._handle, [index])[1][0]) / size
            width, height = (right - left) / size, (top - bottom) / size
            if angle or text[index] in "-–—":
                continue
            if 0.12 < rise < 0.45 and height < 0.16 and width > max(0.2, 2.5 * height):
                characters[index] = "−" if width > 0.4 else "-"
            elif text[index] < " " and (width * height < 1e-4 or abs(rise) + abs(height - 1) < 1e-3):
                characters[index] = " "  # pdfium gives a glyph without ink a box of exactly one em
        return "".join(characters)

    def unmapped_share(self, sample: list[int]) -> float:
        """The share of the characters at these indexes whose font has no Unicode mapping for them."""
        return sum(map(calls.is_unmapped, repeat(self._handle), sample)) / max(1, len(sample))

    def size_and_angle(self, index: int) -> tuple[float, int]:
        calls.char_matrix(self._handle, index, self._matrix)
        a, b, c, d = self._matrix[:4]
        size = calls.font_size(self._handle, index)
        if not b and a > 0 and 0.01 < size * d < 1e6:
            return round(size * d, 2), 0
        if size < 0:
            a, b = -a, -b
        height = abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1)
        if not 0.01 < height < 1e6:
            return 1.0, 0
        angle = round(math.degrees(math.atan2(b, a)) / _STEP) * _STEP % 360 if b or a < 0 else 0
        return round(height, 2), angle

    def words(self) -> Tokens:
        tokens = self._words([])
        if cuts := self._baseline_shifts(tokens):
            tokens = self._words(cuts)
        for title in _SPACED_OUT.finditer(self.text):  # pdfium takes wide letter spacing for spaces
            letters = range(
                max(1, bisect_left(tokens.starts, title.start())), bisect_left(tokens.starts, title.end())
            )
            gaps = [tokens.xs[number] - tokens.boxes[4 * number - 2] for number in letters]
            widest = 1.4 * median(gaps)
            for number, gap in zip(letters, gaps, strict=True):
                if gap < widest and calls.is_generated(self._handle, tokens.starts[number] - 1) == 1:
                    tokens.spacing[number] = NEVER
        return tokens

    def _words(self, cuts: list[int]) -> Tokens:
        """`cuts` are further indexes at which a word starts."""
        text = self.text
        flat = text.replace("\r\n", "  ")
        if _ODD_SPACE.search(flat):
            flat = _ODD_SPACE.sub(" ", flat)
        after_hyphens = [hyphen.end() for hyphen in re.finditer(HYPHEN, flat)]
        words: list[str] = []
        starts: list[int] = []
        for start, end in pairwise([0, *sorted(cuts + after_hyphens), len(flat)]):
            parts = flat[start:end].split(" ")  # several times faster than a regular expression
            words += filter(None, parts)
            starts += compress(map(add, accumulate(map(len, parts), initial=start), count()), parts)
        spacing = [CERTAIN if text[start - 1] in _SPACES else _AFTER_BREAK for start in starts]
        ends = list(map(add, starts, map(add, map(len, words), repeat(-1))))
        return self._measured(words, starts, ends, spacing)

    def _measured(
        self, texts: list[str], starts: list[int], ends: Sequence[int], spacing: list[float]
    ) -> Tokens:
        objects = list(map(calls.object_of, repeat(self._handle), starts))
        xs, ys = calls.origins(self._handle, starts)
        return Tokens(texts, starts, spacing, objects, xs, ys, calls.boxes(self._handle, ends))

    def _baseline_shifts(self, tokens: Tokens) -> list[int]:
        """Where a raised number starts or ends inside a word: "2022" with footnote 1 is not 20221."""
        uneven = set()  # words in which a number's last digit, or what follows it, is off the line
        inner = [
            index
            for _, end in self._numbers
            for index in (end - 1, end)
            if self.text[index : index + 1].strip()
        ]
        for index, y in zip(inner, calls.origins(self._handle, inner)[1], strict=True):
            number = bisect_right(tokens.starts, index) - 1
            if abs(y - tokens.ys[number]) > _OFF_LINE:
                uneven.add(number)
        cuts = []
        for number in uneven:
            start = tokens.starts[number]
            if self.size_and_angle(start)[1]:  # turned text rises letter by letter
                continue
            ys = calls.origins(self._handle, range(start, start + len(tokens.texts[number])))[1]
            cuts += [n for n, (a, b) in enumerate(pairwise(ys), start + 1) if abs(a - b) > _OFF_LINE]
        return cuts

    def restore_double_f(self, tokens: Tokens, numbers: list[int], drawn: Callable[[], list[int]]) -> None:
        """Drawn letter by letter, the two of an italic "ff" overlap so much that pdfium leaves one out.

        `numbers` are the words in italics that end in "f", and `drawn` gives the page's text objects.
        """
        ranks: dict[int, int] = {}
        for number in numbers:
            end = tokens.starts[number] + len(tokens.texts[number]) - 1
            letter = calls.object_of(self._handle, end)
            if letter == tokens.objects[number] or number + 1 == len(tokens.texts):
                continue
            if not ranks:
                objects = drawn()
                ranks = {item: rank for rank, item in enumerate(objects)}
            rank = ranks.get(letter, len(ranks))
            skipped = ranks.get(tokens.objects[number + 1], 0) - rank - 1
            if skipped in (1, 2):  # the letter, and perhaps a space
                first, second = calls.bounds(objects[rank : rank + 2])
                if first[0] < second[0] < first[2] and abs(second[2] - second[0] - first[2] + first[0]) < 0.1:
                    tokens.texts[number] += "f"
                    tokens.boxes[4 * number + 2] += second[0] - first[0]
                    if skipped == 1:
                        tokens.spacing[number + 1] = UNLIKELY

    def characters(self, drawn: list[int]) -> Tokens:
        """One token a glyph, in the order of `drawn`, the page's text objects.

        pdfium sorts a line by position and guesses at spaces. Both go wrong for signs without width.
        """
        text = self.text
        every = list(range(len(text)))
        chars = self._measured([], every, every, [])
        order = {item: rank for rank, item in enumerate(drawn)}
        ranks = list(accumulate((order.get(item, -1) for item in chars.objects), _or_previous))
        # pdfium leaves out an object that is only a space.
        blanks = [0, *accumulate(right - left < 0.01 for left, _, right, _ in calls.bounds(drawn))]
        guessed = {i for i in every if text[i] in " \r\n" and calls.is_generated(self._handle, i)}
        real = sorted((i for i in every if i not in guessed), key=ranks.__getitem__)
        real = _without_repeats(real, text, chars.objects)
        draws_spaces = 30 * (blanks[-1] + sum(text[i] == " " for i in real)) > len(text)
        tokens = Tokens([], [], [], [], [], [], [])
        space, last = False, -2
        for i in real:
            character, box = text[i], chars.boxes[4 * i : 4 * i + 4]
            if character in _SPACES or character in "\r\n":
                space = True
                continue
            if last == i - 1 and chars.xs[i] == chars.xs[last] and chars.ys[i] == chars.ys[last]:
                tokens.texts[-1] += character  # a ligature, or a letter and its sign
                tokens.boxes[-2] = max(tokens.boxes[-2], box[2])
            else:
                if space or (last >= 0 and blanks[ranks[i]] > blanks[ranks[last] + 1]):
                    tokens.spacing.append(CERTAIN)
                elif draws_spaces and "\u0900" <= character <= "\u0eff":  # such clusters have no true boxes
                    tokens.spacing.append(NEVER)
                else:
                    tokens.spacing.append(
                        LIKELY if i - 1 in guessed and character not in LOOSE_ACCENTS else UNLIKELY
                    )
                tokens.texts.append(character)
                tokens.starts.append(i)
                tokens.objects.append(chars.objects[i])
                tokens.xs.append(chars.xs[i])
                tokens.ys.append(chars.ys[i])
                tokens.boxes.extend(box)
            space, last = False, i
        return tokens


def _without_repeats(indexes: list[int], text: str, objects: list[int]) -> list[int]:
    """Drop repeats: pdfium may give a cluster's text once for each of the objects that draw it."""
    kept: list[int] = []
    before, spelling = 0, ""
    for item, group in groupby(indexes, objects.__getitem__):
        own = list(group)
        letters = text[own[0] : own[-1] + 1]
        if not (letters == spelling and calls.share_actual_text(before, item)):
            kept += own
        before, spelling = item, letters
    return kept


def _or_previous(previous: int, rank: int) -> int:
    return previous if rank < 0 else rank
