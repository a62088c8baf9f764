"""Grow the ternary tree of prefixes, separators and suffixes, and read its columns."""

from collections import defaultdict

from icnde.extractors.rules import Rule
from icnde.extractors.template.candidates import Candidate
from icnde.extractors.template.layout import Layout, Text
from icnde.extractors.trinity.expression import Alphabet, Expression, Node, split
from icnde.extractors.trinity.tokens import tokenize

MAX_PATTERN_SHARE = 0.05
# Five per cent of a tiny page is no pattern at all.
MAX_PATTERN_FLOOR = 5
MIN_FILL = 0.2
MAX_MEAN_TEXTS = 12


def learn_expression(layout: Layout) -> Expression:
    alphabet = Alphabet()
    pages = ["".join([alphabet[t] for t in tokenize(root).spellings]) for root in layout.roots]
    tokens = {letter: token for token, letter in alphabet.items()}
    limit = max(MAX_PATTERN_FLOOR, int(MAX_PATTERN_SHARE * min(map(len, pages))))
    nodes: list[Node] = []
    # Each node's texts wait here under its number, so children come after their parent.
    waiting = [(pages, limit)]
    for texts, longest in waiting:
        present = list(dict.fromkeys(filter(None, texts)))
        optional = not all(texts)
        pattern = shared_pattern(present, longest) if len(present) > 1 else present[0]
        if not pattern:
            nodes.append(Node(optional=optional, captures=True))
            continue
        children: list[int | None] = []
        prefixes, separators, suffixes = _partition(present, pattern)
        for part in prefixes, separators, suffixes:
            children.append(len(waiting) if any(part) else None)
            # What all the prefixes or suffixes share, the texts shared, so it is no longer.
            bound = len(pattern) if all(part) and part is not separators else limit
            waiting += [(part, bound)] if any(part) else []
        spelled = tuple(tokens[letter] for letter in pattern)
        prefix, separator, suffix = children
        nodes.append(Node(spelled, prefix, separator, suffix, optional, captures=bool(separators)))
    return Expression(nodes)


def shared_pattern(texts: list[str], longest: int) -> str:
    """The first of the longest runs, of at most `longest` tokens, that every text has."""
    base, *others = sorted(texts, key=len)
    best = ""
    for start in range(len(base)):
        while len(best) < min(longest, len(base) - start):
            run = base[start : start + len(best) + 1]
            if not all(run in other for other in others):
                break
            best = run
        if len(best) == longest:
            break
    return best


def columns_of(expression: Expression, layout: Layout) -> list[Candidate]:
    """A column for each group that holds a few texts of data on enough pages."""
    groups: dict[int, list[Text]] = defaultdict(list)
    for root, page in zip(layout.roots, layout.pages, strict=True):
        for number, texts in expression.groups(tokenize(root), layout.within(page)).items():
            groups[number] += texts
    columns: dict[tuple[Text, ...], Candidate] = {}
    for number, texts in groups.items():
        whole = Candidate((Rule(number, None),), tuple(texts))
        pages = len(whole.pages)
        if pages < MIN_FILL * len(layout) or len(texts) > MAX_MEAN_TEXTS * pages:
            continue
        first = Candidate((Rule(number),), tuple(whole.firsts))
        for column in first, whole:
            if not column.is_constant and not any(text.is_label for text in column.texts[:3]):
                columns.setdefault(column.texts, column)
    return list(columns.values())


def _partition(texts: list[str], pattern: str) -> tuple[list[str], list[str], list[str]]:
    prefixes, separators, suffixes = [], [], []
    for text in texts:
        first, *between, last = (text[a:b] for a, b in split(text, pattern, (0, len(text))))
        prefixes.append(first)
        separators += between
        suffixes.append(last)
    return prefixes, separators, suffixes
