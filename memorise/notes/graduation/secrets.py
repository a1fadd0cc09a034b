"""Whether a text looks as if it held a password or a key."""

import re
from itertools import pairwise

from memorise.notes.matching.word_lists import any_of
from stages.common.rulebook import Rules


def secret_in(text: str, rules: Rules) -> str | None:
    """What kind of secret, such as "an access token"."""
    settings = rules["notes_facts"]
    for kind, pattern in settings["secrets"].items():
        for name, part in settings["secret_parts"].items():
            pattern = str(pattern).replace(f"{{{name}}}", part)
        if any_of([pattern], re.MULTILINE).search(text):
            return str(kind)
    for run in re.findall(rf"[A-Za-z0-9+_-]{{{int(settings['random_length'])},}}", text):
        kinds = [(character.isupper(), character.isdigit()) for character in run if character.isalnum()]
        changes = sum(a != b for a, b in pairwise(kinds))
        if len(set(kinds)) == 3 and changes >= settings["random_changes"] * len(run):
            return "a random key"
    return None
