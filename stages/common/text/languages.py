"""Which language a text is in, and that language's stems and stop words."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from operator import itemgetter

from stages.common.rulebook import Rules
from stages.common.text.words import fold, without_accents, words

ENGLISH, BENGALI = "en", "bn"
_LONGEST_WORD = 48  # a longer word is a hash or encoded data, so only its start is indexed
_SAMPLE = 600  # characters from each of three places


def detect_language(text: str, rules: Rules) -> str:
    """The ISO 639-1 code, by script and then by stop words; "" when unsure."""
    if len(text) > 3 * _SAMPLE:
        text = " ".join(text[len(text) * part // 4 :][:_SAMPLE] for part in range(3))
    every = words(text)
    scripts = Counter({ENGLISH: 0})
    for initial, count in Counter(map(itemgetter(0), every)).items():
        if initial > "9":
            scripts[script_language(initial, rules)] += count
    if scripts["ja"] * 10 > scripts["zh"]:  # Japanese is written in Chinese characters too
        scripts["ja"] += scripts.pop("zh", 0)
    script = max(scripts, key=scripts.__getitem__)
    speakers = _speakers(script, rules)
    found = Counter(filter(speakers.__contains__, every))
    votes = Counter(chain.from_iterable([speakers[word] * min(count, 3) for word, count in found.items()]))
    best = max(votes, key=lambda language: (votes[language], language == script, language), default=script)
    if votes[best] >= max(3, scripts[script] * rules["languages"]["least_stop_words"]):
        return best
    return "" if script == ENGLISH else script


def script_language(word: str, rules: Rules) -> str:
    """The language that a word is taken to be in when only its script is known."""
    return ENGLISH if word < "\u0370" else _script_language(word[0], rules)


def word_language(word: str, language: str, rules: Rules) -> str:
    """The language of a word in a text in `language`: an English word among Russian ones stays English."""
    script = script_language(word, rules)
    return language if _script_of(language, rules) == script else script


def stem(word: str, language: str, rules: Rules) -> str:
    """The key that a folded word shares with its other forms, in a text in `language` (which may be "")."""
    word = word[:_LONGEST_WORD]
    return without_accents(_stemmer(word_language(word, language, rules), rules)(word) or word)


def stems(found: list[str], language: str, rules: Rules) -> Iterator[tuple[str, str]]:
    """`word_language` and `stem` for each of many words, in fewer steps."""
    by_letter: dict[str, tuple[str, Callable[[str], str]]] = {}
    for word in found:
        if word[0] not in by_letter:
            own = word_language(word, language, rules)
            by_letter[word[0]] = own, _stemmer(own, rules)
        own, stemmer = by_letter[word[0]]
        key = stemmer(word[:_LONGEST_WORD]) or word[:_LONGEST_WORD]
        yield own, key if key.isascii() else without_accents(key)


def terms(text: str, language: str, rules: Rules) -> list[str]:
    """The stems of a text's words, less its stop words."""
    stop = stop_words(language, rules)
    return [stem(word, language, rules) for word in words(text) if word not in stop]


@cache
def stop_words(language: str, rules: Rules) -> frozenset[str]:
    """The language's folded stop words, plus those English ones that are not also words in it."""
    own = _own_stop_words(language, rules)
    return own if _script_of(language, rules) == ENGLISH else own | _own_stop_words(ENGLISH, rules)


def _own_stop_words(language: str, rules: Rules) -> frozenset[str]:
    if language == BENGALI:
        from stages.common.text import bengali

        return bengali.stop_words(rules)
    return frozenset(fold(" ".join(rules["languages"]["stop_words"].get(language, ()))).split())


@cache
def _speakers(script: str, rules: Rules) -> dict[str, list[str]]:
    """Stop word -> the languages in this script that have it. A single letter says too little."""
    speakers: dict[str, list[str]] = {}
    for language in rules["languages"]["stop_words"]:
        for word in _own_stop_words(language, rules) if _script_of(language, rules) == script else ():
            if len(word) > 1:
                speakers.setdefault(word, []).append(language)
    return speakers


@cache
def _script_language(letter: str, rules: Rules) -> str:
    for language, ranges in rules["languages"]["scripts"].items():
        if any(first <= ord(letter) <= last for first, last in ranges):
            return str(language)
    return ENGLISH


@cache
def _script_of(language: str, rules: Rules) -> str:
    settings = rules["languages"]
    if language in settings["scripts"]:
        return language
    stop = settings["stop_words"].get(language)
    return script_language(stop[0], rules) if stop else ""


@cache
def _stemmer(language: str, rules: Rules) -> Callable[[str], str]:
    if language == BENGALI:
        from stages.common.text import bengali

        return lambda word: bengali.stem(word, rules)
    settings = rules["languages"]
    if language not in settings["stemmers"]:
        return str
    import Stemmer

    name = settings["stemmers"][language]
    if name not in Stemmer.algorithms():
        return str
    snowball = Stemmer.Stemmer(name, 0).stemWord  # without its cache it keeps no state between calls
    groups = (group.split() for line in settings["irregular"].get(language, ()) for group in line.split(","))
    regular = {form: forms[0] for forms in groups for form in forms[1:]}
    return lambda word: snowball(regular.get(word, word))
