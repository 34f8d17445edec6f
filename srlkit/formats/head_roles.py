"""Frames as the dependency formats keep them: a column for each frame, with each role on its head word.

A role's span is its head's subtree. Where that would be wrong, export adds a note such as `Span2=4-6`
(the second column's role, from word 4 to 6) or `Target2=3,7`. A word's second frame is a note too,
`Frame4=Name`, with its column after all the usual ones. Import obeys notes, and other programs ignore them.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from srlkit.errors import RecordError
from srlkit.records import Frame, Record, Span, Token, argument_at, covering, target_from_words, words_of
from srlkit.syntax.heads import dependency_head

EMPTY = "_"
NOTE = re.compile(r"((?:Span|Target)\d+(?==[\d,-]+$)|Frame\d+)=(.+)")

_TARGET_LABELS = ("V", "C-V")
_LINKS = ("case", "cc", "mark")


class Row(NamedTuple):
    frame: str
    roles: list[str]
    notes: list[str]


def whole_role(label: str) -> str:
    """PropBank marks a role's later pieces with C-. In a record each piece has the role's own name."""
    return re.sub(r"^C-(?=A(RG)?[0-9AM])", "", label)


def read_frames(
    text: str, tokens: Sequence[Token], rows: Sequence[Row], left_out: Counter[str]
) -> tuple[Frame, ...]:
    notes = [{match[1]: match[2] for match in map(NOTE.fullmatch, row.notes) if match} for row in rows]
    predicates = [(word, row.frame) for word, row in enumerate(rows) if row.frame != EMPTY]
    noted = {key: (word, value) for word, own in enumerate(notes) for key, value in own.items()}
    while further := noted.get(f"Frame{len(predicates) + 1}"):
        predicates.append(further)
    if any(cell != EMPTY for row in rows for cell in row.roles[len(predicates) :]):
        raise RecordError(
            f"a role is in a column past the sentence's {len(predicates)} frames. Add its frame."
        )
    frames = []
    for column, (predicate, name) in enumerate(predicates):
        cells = {word: row.roles[column].split("|") for word, row in enumerate(rows) if row.roles[column:]}
        words = {predicate, *(word for word, labels in cells.items() if labels[0] in _TARGET_LABELS)}
        if note := notes[predicate].get(f"Target{column + 1}"):
            words = {first for first, _ in _spans(note, len(tokens))}
        roles = {word: labels for word, labels in cells.items() if labels[0] not in (EMPTY, *_TARGET_LABELS)}
        arguments = []
        for head, labels in roles.items():
            if note := notes[head].get(f"Span{column + 1}"):
                spans = _spans(note, len(tokens))
            else:
                span, stranded = span_under(tokens, head, predicate, {*words, *roles})
                spans = [span]
                left_out["words of roles that a gap parts from their head"] += stranded
            for label, (first, end) in zip(labels, spans + spans[-1:] * len(labels)):
                arguments.append(
                    argument_at(text, tokens[first].start, tokens[end - 1].end, whole_role(label))
                )
        target = target_from_words(text, tokens, tuple(sorted(words)))
        ordered = tuple(sorted(arguments, key=lambda argument: (argument.start, argument.end)))
        frames.append(Frame(target=target, frame=name, arguments=ordered))
    return tuple(frames)


def write_frames(record: Record, tokens: Sequence[Token], left_out: Counter[str]) -> list[Row]:
    by_word: dict[int, Frame] = {}
    further: list[tuple[int, Frame]] = []
    for frame in record.frames or ():
        words = words_of(tokens, frame.target)
        mains = sorted(words, key=lambda word: (tokens[word].head or 0) - 1 in words)
        if frame.frame is None or not words:
            left_out["targets with no frame or no word"] += 1
        elif (word := next((w for w in mains if w not in by_word), None)) is None:
            further.append((mains[0], frame))
        else:
            by_word[word] = frame
    rows = [Row(as_cell(by_word[w].frame) if w in by_word else EMPTY, [], []) for w in range(len(tokens))]
    for column, (predicate, frame) in enumerate([*sorted(by_word.items()), *further], 1):
        if column > len(by_word):
            rows[predicate].notes.append(f"Frame{column}={as_cell(frame.frame).replace('|', '/')}")
        if (words := words_of(tokens, frame.target)) != (predicate,):
            rows[predicate].notes.append(f"Target{column}={','.join(str(word + 1) for word in words)}")
        roles: dict[int, list[tuple[str, Span]]] = {}
        for argument in frame.arguments or ():
            span = covering(tokens, argument.start, argument.end)
            if argument.role is None or span[0] >= span[1]:
                left_out["arguments with no role or no word"] += 1
            else:
                roles.setdefault(dependency_head(tokens, *span), []).append(
                    (argument.role.replace("|", "/"), span)
                )
        for word, row in enumerate(rows):
            row.roles.append(as_cell("|".join(role for role, _ in roles.get(word, ()))))
        for head, own in roles.items():
            if any(span != span_under(tokens, head, predicate, {*words, *roles})[0] for _, span in own):
                rows[head].notes.append(f"Span{column}=" + ",".join(f"{a + 1}-{b}" for _, (a, b) in own))
    return rows


def span_under(
    tokens: Sequence[Token], head: int, predicate: int, taken: Collection[int]
) -> tuple[Span, int]:
    """The head's unbroken subtree, less the branches of the predicate and `taken`; and the words missed."""
    if head == predicate:
        return (head, head + 1), 0
    above = [predicate]
    while (parent := (tokens[above[-1]].head or 0) - 1) >= 0 and parent not in above:
        above.append(parent)
    dependents: dict[int, list[int]] = {}
    for word, token in enumerate(tokens):
        # "On federal courts" is the role of some verb; the role of "federal" is only "courts".
        is_link = head in above and token.head == head + 1 and token.deprel in _LINKS
        if word != head and word not in taken and word not in above and not is_link:
            dependents.setdefault((token.head or 0) - 1, []).append(word)
    subtree = [head]
    for word in subtree:
        subtree += dependents.get(word, ())
    members, first, end = set(subtree), head, head + 1
    while first - 1 in members:
        first -= 1
    while end in members:
        end += 1
    kept = [word for word in sorted(members) if word == head or not _is_punctuation(tokens[word])]
    inside = [word for word in kept if first <= word < end]
    return (inside[0], inside[-1] + 1), len(kept) - len(inside)


def as_cell(value: object) -> str:
    return EMPTY if value is None else re.sub(r"\s", " ", str(value)).strip() or EMPTY


def _is_punctuation(token: Token) -> bool:
    return token.upos == "PUNCT" or (token.upos is None and not token.text.strip(".,;:!?-–—\"'`“”()"))


def _spans(note: str, length: int) -> list[Span]:
    edges = [[int(edge or 0) for edge in part.split("-")] for part in note.split(",")]
    if not all(1 <= own[0] <= own[-1] <= length for own in edges):
        raise RecordError(f"the note {note} names words outside the sentence. Correct or remove it.")
    return [(own[0] - 1, own[-1]) for own in edges]
