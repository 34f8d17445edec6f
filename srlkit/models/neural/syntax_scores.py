"""The outputs of the syntax head: tensors in training, arrays in prediction."""

from typing import Generic, NamedTuple, TypeVar

Values = TypeVar("Values")


class SyntaxScores(NamedTuple, Generic[Values]):
    context: Values
    """[B, N + 2, D] word states, with the opening and closing marks."""
    tags: Values
    upos: Values
    edits: Values
    arcs: Values
    """[B, N, N + 1] log-probabilities of each word's head; column 0 is the root."""
    chart: Values
    """[B, N, N] log-odds that a phrase runs from the row's word through the column's."""
    dependents: Values
    heads: Values
    openings: Values
    closings: Values

    def for_labeller(self) -> tuple[Values, ...]:
        return self.context, self.dependents, self.heads, self.openings, self.closings
