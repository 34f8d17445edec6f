"""Verbs with a particle: "gave ... up", and "kommt ... an", which a dictionary lists as "ankommen"."""

from collections.abc import Sequence

from srlkit.records import Token, Words

_GERMAN_PARTICLE = "PTKVZ"
_ENGLISH_TAGS = ("RP", "RB", "IN")
"""English never joins the two: "set up" is not "upset"."""


def particle_verbs(tokens: Sequence[Token]) -> list[tuple[int, int]]:
    """Each verb and its particle, by the dependencies or, in a TIGER tree, by the tags."""
    pairs = []
    for word, token in enumerate(tokens):
        if token.head and _is_particle(token):
            pairs.append((token.head - 1, word))
        elif token.tag == _GERMAN_PARTICLE:
            verbs = (v for v in reversed(range(word)) if tokens[v].tag in ("VVFIN", "VVIMP", "VAFIN"))
            pairs += [(verb, word) for verb in [next(verbs, None)] if verb is not None]
    return pairs


def lemmas_of(tokens: Sequence[Token], words: Words) -> tuple[str, ...]:
    """A target's dictionary form, in lower case."""
    lemmas = tuple(lemma_of(tokens[word]).lower() for word in words)
    for place, word in enumerate(words if len(words) == 2 else ()):
        if _is_particle(tokens[word]) and tokens[word].tag not in _ENGLISH_TAGS:
            # Some lemmatizers have joined them already.
            particle, verb = lemmas[place], lemmas[1 - place]
            is_joined = verb.startswith(particle) and not tokens[words[1 - place]].form.lower().startswith(
                particle
            )
            return (verb if is_joined else particle + verb,)
    return lemmas


def lemma_of(token: Token) -> str:
    return token.form.lower() if token.lemma in (None, "<unknown>") else token.lemma or ""


def _is_particle(token: Token) -> bool:
    return token.deprel == "compound:prt" or token.tag == _GERMAN_PARTICLE
