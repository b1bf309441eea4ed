"""Takes names out of typed text, however they were capitalised or accented."""

import re
from collections.abc import Iterable
from typing import Any

from salad_league.core.text import name_key

# Thai, Japanese and Chinese put no spaces around a name.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")


def parts_of(name: str) -> set[str]:
    """Lists what someone might be called for short. Initials and a "van" or "de" name nobody."""
    words = re.findall(r"[^\W\d_]+(?:['\u2019][^\W\d_]+)*", name)
    return {word for word in words if len(word) > 1 and (name.islower() or not word.islower())}


class Redactor:
    """Blanks out `terms`, except where one is only a part of a longer name in `others`."""

    def __init__(self, terms: Iterable[str], blank: str, others: Iterable[str] = ()) -> None:
        self.blank, self._found = blank, _any_of(terms)
        self._others = _any_of(name for name in others if self._found.search(_fold(name)[0]))

    def text(self, text: str) -> str:
        if self.blank in text:  # from an earlier leaver, and not to be searched itself
            return self.blank.join(map(self.text, text.split(self.blank)))
        folded, origins = _fold(text)
        whole = [match.span() for match in self._others.finditer(folded)]
        for start, end in reversed([match.span() for match in self._found.finditer(folded)]):
            if not any(a <= start and end <= b and b - a > end - start for a, b in whole):
                text = text[: origins[start]] + self.blank + text[origins[end] :]
        return text

    def data(self, value: Any) -> Any:
        """Redacts every string in some JSON, but not its keys."""
        if isinstance(value, dict):
            return {key: self.data(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.data(inner) for inner in value]
        return self.text(value) if isinstance(value, str) else value


def _any_of(terms: Iterable[str]) -> re.Pattern[str]:
    keys = {" ".join(_fold(term)[0].split()) for term in terms} - {""}
    patterns = [_pattern(key) for key in sorted(keys, key=lambda key: (-len(key), key))]
    return re.compile("|".join(patterns) or "(?!)")


def _pattern(key: str) -> str:
    body = r"[\s,-]+".join(map(re.escape, re.split("[ -]+", key)))
    if _UNSPACED.search(key):
        return body.replace(r"[\s,-]+", r"\s*")
    return rf"(?<![^\W_]){body}(?![^\W_])"


def _fold(text: str) -> tuple[str, list[int]]:
    """Returns the text to search, and where in the original each of its characters came from."""
    if text.isascii():
        return text.lower().replace("`", "'"), list(range(len(text) + 1))
    pieces = [" " if c.isspace() else name_key(c) for c in text]
    origins = [at for at, piece in enumerate(pieces) for _letter in piece]
    return "".join(pieces), [*origins, len(text)]
