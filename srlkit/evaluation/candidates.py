"""How many gold arguments a kind of candidate can reach."""

from srlkit.choices import CandidateKind
from srlkit.evaluation.alignment import Ruler
from srlkit.evaluation.counts import Counts
from srlkit.evaluation.frames import Structure
from srlkit.records import Record
from srlkit.sentence import Sentence


def count_candidates(gold: Record, parsed: Record, kind: CandidateKind) -> Counts:
    """Recall here is the ceiling that pruning puts on the arguments."""
    structure = Structure(gold)
    pieces = structure.pieces()
    if parsed.error or not parsed.tokens:
        return Counts(gold=len(pieces))
    sentence, ruler = Sentence(parsed), Ruler(parsed.text)
    edges = [ruler.extent((token.start, token.end))[0] for token in sentence.tokens]
    offered = {
        (target, ((edges[start][0], edges[end - 1][1]),))
        for target, frame in structure.frames.items()
        if frame.arguments is not None
        for start, end in sentence.candidates(kind, sentence.words_of(frame.target)).tolist()
    }
    return Counts(sum((piece.target, piece.extent) in offered for piece in pieces), len(offered), len(pieces))
