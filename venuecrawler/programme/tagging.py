"""Tell titles, names and affiliations from the rest: by their words, and then by their setting."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain

import numpy as np

from venuecrawler.names.folding import fold
from venuecrawler.programme.pieces import SIGNS, Pieces, Table


class Tag(IntEnum):
    OTHER, TITLE, NAME, AFFILIATION = range(4)


#: Words that announce what follows them.
CUES = {
    "papers": "accepted paper papers poster posters demo demos demonstrations session contributed"
    " proceedings presentations sessao artigos aceitos trabalhos sesion articulos",
    "guest": "keynote keynotes invited plenary tutorial tutorials panel panelists speaker speakers"
    " lecture bio biography palestra convidada minicurso invitada",
    "role": "chair chairs chaired moderator committee organizers organisers organization editors"
    " reviewers members coordenacao comite welcome opening closing discussion",
    "aside": "topics references bibliography related previous past news workshops sponsors scope",
}
_CUE_OF = {word: at for at, words in enumerate(CUES.values()) for word in words.split()}
_LONGEST_CUE = 6
_LENGTHS = (1, 2, 3, 4, 6, 10, 25)
_NEIGHBOURS = (-2, -1, 1, 2)
_GROUPS = ("line", "line before", "line after", "run", "pieces of its style")
_TAGS = [tag.name.lower() for tag in Tag]

#: The columns of `setting`.
FEATURES = (
    *(f"words of {tag}" for tag in _TAGS),
    *(f"over {length} words" for length in _LENGTHS),
    *("bracketed", "heading", "bold", "italic", "link"),
    *(f"{sign} {side}" for side in ("before", "after") for sign in SIGNS),
    *(f"{what} at {step:+}" for step in _NEIGHBOURS for what in (*_TAGS, "length")),
    *(f"{what} in {group}" for group in _GROUPS for what in (*_TAGS, "length")),
    *(f"{how} {cue} cue" for how in ("has", "just after", "under") for cue in CUES),
)


def word_features(word: str, common: Mapping[str, object] | frozenset[str]) -> list[str]:
    """Return what a word is, how it starts and ends, and its shape."""
    key = word.lower().strip(".'’?!")
    if word.istitle():
        shape = "initial" if len(key) == 1 or "." in word else "capital"
    else:
        shape = "lower" if word.islower() else "upper" if word.isupper() else "mixed"
    is_common = key in common or key.rpartition("-")[2] in common
    kind = "common" if is_common else "rare" if key.isalpha() else "odd"
    return [key, f"-{key[-3:]}", f"{key[:3]}-", f"<{shape} {kind}{'' if word.isascii() else '´'}>"]


@dataclass(frozen=True)
class Vocabulary:
    """What each of `word_features` says for each tag. The row under "" is the bias."""

    rows: Mapping[str, int]
    weights: Table
    #: Words that pages write in lower case.
    common: frozenset[str]

    def chances(self, pieces: Pieces) -> Table:
        """Return each piece's probability of each tag, from its words alone."""
        words = list(chain.from_iterable(each or [""] for each in pieces.words))
        distinct = {word: at for at, word in enumerate(dict.fromkeys(words))}
        features = chain.from_iterable(word_features(word, self.common) for word in distinct)
        rows = np.array([self.rows.get(name, -1) for name in features]).reshape(len(distinct), -1)
        scores = (self.weights[rows] * (rows >= 0)[..., None]).sum(axis=1)
        starts = (np.cumsum(pieces.lengths) - pieces.lengths).astype(int)
        sums = np.add.reduceat(scores[list(map(distinct.__getitem__, words))], starts)
        return _softmax(sums / np.sqrt(pieces.lengths)[:, None] + self.weights[self.rows["<bias>"]])


@dataclass(frozen=True)
class Network:
    """One hidden layer over FEATURES: a comma means one thing in a title, and another by a name."""

    hidden: Table
    hidden_bias: Table
    output: Table
    output_bias: Table

    def chances(self, features: Table) -> Table:
        layer = np.maximum(features @ self.hidden + self.hidden_bias, 0)
        return _softmax(layer @ self.output + self.output_bias)


def setting(pieces: Pieces, chances: Table) -> Table:
    """Return a row of FEATURES for each piece, given the `chances` that its words give it."""
    own = np.column_stack([chances, _size(pieces.lengths)])
    padded = np.pad(own, ((2, 2), (0, 0)))
    lines = np.pad(_means(pieces, chances, pieces.lines), ((1, 1), (0, 0)))
    runs = np.cumsum(np.maximum(pieces.sign("line end"), pieces.sign("change of style"))[:-1]) - 1
    styles = (np.column_stack([pieces.styles, pieces.bracketed]) @ 2 ** np.arange(5)).astype(int)
    columns: Iterable[Table] = (
        chances,
        pieces.lengths[:, None] > np.array(_LENGTHS),
        pieces.bracketed,
        pieces.styles,
        pieces.signs[:-1],
        pieces.signs[1:],
        *(padded[2 + step : 2 + step + len(own)] for step in _NEIGHBOURS),
        *(lines[pieces.lines + step] for step in (1, 0, 2)),
        *(_means(pieces, chances, each)[each] for each in (runs.astype(int), styles)),
        *_cues(pieces),
    )
    return np.column_stack(list(columns)).astype(np.float32)


def _means(pieces: Pieces, chances: Table, groups: Table) -> Table:
    """For each group of pieces: its words' mean chances, and its size."""
    words = np.bincount(groups, pieces.lengths).clip(1)
    sums = [np.bincount(groups, column * pieces.lengths) for column in chances.T]
    return np.column_stack([*(each / words for each in sums), _size(words)])


def _size(words: Table) -> Table:
    return np.log1p(words) / 4


def _cues(pieces: Pieces) -> Sequence[Table]:
    """Each piece's own cues, how lately each cue was met, and which one last headed a line."""
    has = np.zeros((len(pieces.texts), len(CUES)), np.float32)
    for at, words in enumerate(pieces.words):
        if len(words) <= _LONGEST_CUE:
            text = pieces.texts[at]
            for word in _CUE_OF.keys() & (text.lower() if text.isascii() else fold(text)).split():
                has[at, _CUE_OF[word]] = 1
    lines = pieces.lines[:, None]
    latest = np.maximum.accumulate(np.where(has, lines, -np.inf))
    is_prominent = pieces.styles[:, :2].any(axis=1) & ~pieces.styles[:, 3].astype(bool)
    headed = np.maximum.accumulate(np.where(has * is_prominent[:, None], lines, -1))
    return has, 1 / (1 + lines - latest), (headed >= 0) & (headed == headed.max(axis=1)[:, None])


def _softmax(scores: Table) -> Table:
    powers: Table = np.exp(scores - scores.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers
