"""Which words of a line are Bijoy. Each word has its own evidence, and its neighbours break the tie."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from stages.bijoy.glyphs import converter, one_of
from stages.bijoy.words import judge
from stages.common.rulebook import Rules

_BIJOY_PUNCTUATION = re.compile(r"[ÒÓÔÕ]|(?<=\S)\|")
_MARKS, _COLON = "_&•–—…‘’“”©†‡·×±°§¶½¼¾", "t"
_TABLE_ROW = re.compile(r"\s*\|.*\|\s*")
_TABLE_RULE = re.compile(r"((?<!\S)\|(?!\S))")
_NUMBER = re.compile(r"[\s(]*+[0-9][-0-9\s.,:/=%()]*+\|?\s*")
_NAME_OR_ADDRESS = re.compile(r"[.@][A-Za-z]{2}|^[A-Za-z]{6,}$")  # www.x.org, userName
_PLAIN_WORD = re.compile(r"[‘“]?(?:[A-Z]?[a-z]+(?:’[a-z]+)?|[A-Z]+)[’”…]?")
# A word with a sign where Latin words have none, and without their look, is Bijoy at a glance.
_SIGN_IN_WORD = re.compile(
    "[v-z~†‡ˆÖ¨©¯](?:(?<=[A-Za-z`_]v)(?![ei])|(?<=w)[bcfgjkmpqK-Z`]|(?<=[`_][xyz~])"
    "|(?<=[†‡ˆ¯])[A-Za-z`_’¯]|(?<=[A-Za-z`_][¨©Ö†‡]))"
)
_LATIN_LOOK = (
    "[(ÒÔ‘“«¡¿]?(?:[A-Z]?[a-zß-öø-ÿ]+|[A-Z]{2,}v|[†‡][A-Z]?[a-u]{3})[ÓÕ’”»†‡©…]?[,;?|)]?$"
    "|(?=.[ -~]*$).*[ao]|.*(?:[a-u]{4}|[A-Z][b-u]{2}[A-Z][b-z])"
)
_LONGEST_UNIT = 3  # letters
_NUMBERED = 5.0  # what a digit right after a small-letter word takes from its score, as in msg201
_FOREIGN_LINE = -5.0  # the log odds of Bijoy within a line that is mostly something else

Word = tuple[int, int, float]  # start, end and score


class LineReader:
    """Converts the Bijoy in a line and leaves the rest."""

    def __init__(self, rules: Rules) -> None:
        settings = rules["bijoy"]
        self._converter, self._judge = converter(rules), judge(rules)
        self._switch: float = settings["content"]["switch"]
        self._limit: float = settings["content"]["word_limit"]
        self._overruled: float = settings["font_overruled"]
        slots = one_of(self._converter.word_slots)
        # A letter that has no slot belongs to its word all the same, and gives a foreign word away.
        # So does a slot for punctuation that stands inside a word, as in "CÓmo".
        foreign = "\u0100-\u024f\u0300-\u036f\u1e00-\u1eff"
        self._words = re.compile(
            f"(?<![A-Za-z0-9])(?P<protected>{'|'.join(settings['protected'])})"
            f"|(?:{slots}|[{foreign}]|(?<={slots})[ÑÒÓÔÕ](?=[a-z]{{2}}\\b))+"
        )
        self._one_word = re.compile(f"(?!{_LATIN_LOOK})[(ÒÔ]?{slots}{{2,30}}[ÓÕ]?[,;?|)]?")
        self._weakest = lru_cache(maxsize=100_000)(self._weakest_in)

    def words(self, line: str, *, amid_bijoy: bool = False) -> list[Word]:
        """The words with their scores. Marks on their own, such as a dash or a bullet, are not words."""
        return [
            (*found.span(), self._score(found, line, amid_bijoy))
            for found in self._words.finditer(line)
            if found[0].strip(_MARKS) and found[0] != _COLON
        ]

    def _score(self, found: re.Match[str], line: str, amid_bijoy: bool) -> float:
        if found["protected"]:
            return -self._limit
        numbered = found[0].islower() and line[found.end() : found.end() + 1].isdigit()
        if amid_bijoy and not numbered and self._is_plain_bijoy(found[0]):
            return self._limit
        return self._judge.score(found[0]) - (_NUMBERED if numbered else 0)

    def stretches(self, words: list[Word], prior: float) -> Iterator[list[Word]]:
        """The stretches of Bijoy words. `prior` is the log odds that a line like this one is Bijoy."""
        labels = _likeliest([score for _, _, score in words], prior, self._switch)
        for is_bijoy, group in groupby(zip(words, labels, strict=True), key=lambda pair: pair[1]):
            if is_bijoy:
                yield [word for word, _ in group]

    def by_content(self, line: str, prior: float, throughout: bool = False) -> str:
        """Convert a line whose font says nothing. One without words is converted only if `throughout`."""
        if _TABLE_ROW.fullmatch(line) and len(parts := _TABLE_RULE.split(line)) > 1:
            return "".join(part if part == "|" else self.by_content(part, prior) for part in parts)
        if prior > 0 and self._is_sure(line, prior):
            return self._converter.convert(line)
        words = self.words(line, amid_bijoy=prior > 0)
        if not words:
            return self._converter.convert(line) if throughout and _NUMBER.fullmatch(line) else line
        if len(words) > 1 and sum(score for _, _, score in words) <= 0:
            prior = min(prior, _FOREIGN_LINE)
            words = [
                (a, b, min(score, 0) if self._is_accented(line[a:b]) else score) for a, b, score in words
            ]
        elif prior > 0:
            words = [(a, b, score + self._benefit(line[a:b], score, prior)) for a, b, score in words]
        chosen = {word for stretch in self.stretches(words, prior) for word in stretch}
        return self._convert(line, words, [word in chosen for word in words]) if chosen else line

    def _is_sure(self, line: str, prior: float) -> bool:
        """A shortcut: whether the line is all Bijoy, as its negative scores cannot outweigh the prior."""
        scores = list(map(self._weakest, line.split()))
        return sum(scores) > 0 and (min(scores) >= 0 or sum(score for score in scores if score < 0) > -prior)

    def _weakest_in(self, token: str) -> float:
        """The lowest word score in a token. It is scored after a digit, in case it is a unit like "kg"."""
        if self._is_plain_bijoy(token):
            return self._limit / 2
        if token.isascii() and token.isalpha() and len(token) > _LONGEST_UNIT:
            return self._judge.score(token)
        return min((score for _, _, score in self.words(f"1 {token}", amid_bijoy=True)), default=0)

    def _is_plain_bijoy(self, word: str) -> bool:
        """Whether the word is unmistakably Bijoy. Most Bijoy words are, and so need no scoring."""
        return bool(_SIGN_IN_WORD.search(word) and self._one_word.fullmatch(word))

    def _is_accented(self, word: str) -> bool:
        """Whether it could be a word of French, Turkish or the like. The judge knows only English."""
        cased = word.isalpha() and (word.islower() or word.istitle() or word.isupper())
        return cased and not word.isascii() and not self._judge.is_bengali_word(word)

    def _benefit(self, word: str, score: float, prior: float) -> float:
        """What to add to a word's score amid Bijoy, where an odd word is probably rare Bengali."""
        if abs(score) >= self._limit or self._judge.looks_english(word):
            return 0
        if self._judge.is_english_word(word):  # and a real English word is likelier what it seems
            return -prior / 3 if len(word) > 1 and not self._judge.is_bengali_word(word) else 0
        if word.isascii() and word.isupper():
            return 0
        return prior / 2 if _PLAIN_WORD.fullmatch(word) else prior

    def by_font(self, line: str) -> str:
        """Convert a line in a Bijoy font, but for what is plainly English."""
        words = [] if self._is_sure(line, self._overruled) else self.words(line)
        if not words:
            return self._converter.convert(line)
        scores = [self._doubted(line[start:end], score) for start, end, score in words]
        return self._convert(line, words, _likeliest(scores, self._overruled, self._switch))

    def _doubted(self, word: str, score: float) -> float:
        """A word's score in a Bijoy font: one that reads as neither language is taken to be Bijoy."""
        if score >= 0 or self._judge.is_english_word(word):
            return score
        if _PLAIN_WORD.fullmatch(word):
            long_and_odd = len(word) > 6 and score <= -self._limit / 2
            return score if long_and_odd or self._judge.looks_english(word) else 0
        return score if score <= -self._limit and _NAME_OR_ADDRESS.search(word) else 1

    def _convert(self, line: str, words: list[Word], labels: list[bool]) -> str:
        """Numbers and punctuation go with the word before them; at the start, with the word after."""
        if not any(labels):
            return line
        pieces, start = [], 0
        for index, is_bijoy in enumerate(labels):
            last = index + 1 == len(labels)
            if last or labels[index + 1] != is_bijoy:
                end = len(line) if last else _boundary(line, words[index][1], words[index + 1][0])
                piece = line[start:end]
                pieces.append(self._converter.convert(piece) if is_bijoy else self._punctuate(piece))
                start = end
        return "".join(pieces)

    def _punctuate(self, english: str) -> str:
        """English in a Bijoy sentence still has Bijoy's quotes round it and its danda after it."""
        return _BIJOY_PUNCTUATION.sub(lambda mark: self._converter.convert(mark[0]), english)


def _boundary(line: str, gap_start: int, gap_end: int) -> int:
    """Where to cut between two words: what touches the second one goes with it."""
    return max(line.rfind(" ", gap_start, gap_end) + 1, gap_start)


def _likeliest(scores: list[float], prior: float, switch: float) -> list[bool]:
    """The labels with the best total (Viterbi). True is Bijoy.

    A stretch of Bijoy gains its words' scores. Each stretch of the kind that `prior` speaks against must make
    up for it, and each change costs `switch`, unless the prior has already charged as much.
    """
    for_bijoy, against_latin = min(prior, 0), max(prior, 0)
    change = max(switch - abs(prior) / 2, 0)
    bijoy, latin = for_bijoy, -against_latin
    stayed = []
    for score in scores:
        entered, left = latin + for_bijoy - change, bijoy - against_latin - change
        stayed.append((latin >= left, bijoy >= entered))
        bijoy, latin = max(bijoy, entered) + score, max(latin, left)
    labels, label = [], bijoy > latin
    for stay in reversed(stayed):
        labels.append(label)
        label = label if stay[label] else not label
    return labels[::-1]


@cache
def line_reader(rules: Rules) -> LineReader:
    return LineReader(rules)
