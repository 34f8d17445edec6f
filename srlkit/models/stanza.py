"""Stanza as the preprocessor, for any language that it has models for."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from srlkit.errors import SentenceError, SrlkitError
from srlkit.protocols import Analysis
from srlkit.records import Token
from srlkit.syntax.tree import FRAGMENTS, Bracket, escape
from srlkit.text.sentences import split_stream

_SPLITTING = ("tokenize", "mwt")
_ANALYSIS = ("pos", "lemma", "depparse", "constituency")
_MAX_WORDS = 1_000


def download_stanza(language: str, folder: Path | None) -> Path:
    stanza = _stanza()
    folder = folder or Path(stanza.resources.common.DEFAULT_MODEL_DIR)
    try:
        stanza.resources.common.download_resources_json(str(folder))
        code, available = _processors(language, folder)
        stanza.download(code, str(folder), processors=",".join(available), download_json=False, verbose=False)
    except (OSError, ValueError) as error:
        raise SrlkitError(
            f"cannot download Stanza's {language} models: {error}. Check the network."
        ) from None
    return folder


class StanzaParser:
    """It reads one sentence at a time: in a batch, Stanza loses all for one that fails."""

    def __init__(self, language: str, folder: Path | None, constituents: bool = True) -> None:
        self._stanza = _stanza()
        self._folder = folder or Path(self._stanza.resources.common.DEFAULT_MODEL_DIR)
        self._language, available = _processors(language, self._folder)
        self._processors = [name for name in available if constituents or name != "constituency"]

    @property
    def files(self) -> list[Path]:
        return sorted((self._folder / self._language).rglob("*.pt"))

    def split(self, lines: Iterable[str]) -> Iterator[tuple[int, str]]:
        return split_stream(lines, self._cuts)

    def tokenize(self, text: str) -> tuple[Token, ...]:
        tokens = []
        for sentence in self._run(self._splitter, text).sentences:
            for word in sentence.words:
                # Words that do not spell their token, as in "im" for "in dem", share its span.
                place = word.parent if word.start_char is None else word
                surface = text[place.start_char : place.end_char]
                expanded = word.text if place is not word and len(word.parent.words) > 1 else None
                tokens.append(Token(surface, place.start_char, place.end_char, word=expanded))
        return tuple(tokens)

    def analyse(self, tokens: Sequence[Token]) -> Analysis:
        if len(tokens) > _MAX_WORDS:
            raise SentenceError(
                f"{len(tokens):,} tokens is over Stanza's limit of {_MAX_WORDS:,}. Use --max-tokens."
            )
        (sentence,) = self._run(self._analyser, [[token.form for token in tokens]]).sentences
        analysed = [
            replace(
                token, lemma=_lemma(word), tag=word.xpos, upos=word.upos, head=word.head, deprel=word.deprel
            )
            for token, word in zip(tokens, sentence.words, strict=True)
        ]
        return Analysis(
            analysed, _brackets(sentence.constituency) if "constituency" in self._processors else None
        )

    @cached_property
    def _splitter(self) -> Any:
        return self._pipeline([name for name in self._processors if name in _SPLITTING])

    @cached_property
    def _analyser(self) -> Any:
        return self._pipeline(
            [name for name in self._processors if name != "mwt"], tokenize_pretokenized=True
        )

    def _pipeline(self, processors: list[str], **options: bool) -> Any:
        import torch

        torch.set_num_threads(1)
        try:
            return self._stanza.Pipeline(
                self._language,
                dir=str(self._folder),
                processors=",".join(processors),
                download_method=None,
                use_gpu=False,
                logging_level="CRITICAL",
                **options,
            )
        except Exception as error:  # A missing or damaged file surfaces as any kind of error.
            raise _unavailable(self._language, self._folder, f"cannot be loaded ({error})") from None

    def _cuts(self, text: str) -> list[int]:
        try:
            return [
                sentence.tokens[0].start_char for sentence in self._run(self._splitter, text).sentences[1:]
            ]
        except SentenceError:
            return []  # The text stays whole, and fails again as a sentence with an `error`.

    @staticmethod
    def _run(pipeline: Any, text: str | list[list[str]]) -> Any:
        try:
            return pipeline(text)
        except Exception as error:  # Its parser reports a dropped tree by assertion.
            raise SentenceError(
                f"Stanza failed on this sentence ({type(error).__name__}: {error})."
            ) from None


def _stanza() -> ModuleType:
    try:
        import stanza
    except ModuleNotFoundError:
        raise SrlkitError('Stanza is not installed. In the checkout, run: pip install ".[stanza]"') from None
    module: ModuleType = stanza
    return module


def _processors(language: str, folder: Path) -> tuple[str, list[str]]:
    """A language's code, and those of our processors that its default package has."""
    try:
        resources = json.loads((folder / "resources.json").read_text(encoding="utf-8"))
    except (FileNotFoundError, ValueError):
        raise _unavailable(language, folder, "are missing") from None
    code = next((name for name in resources if name.lower() == language.lower()), "")
    code = resources.get(code, {}).get("alias", code)
    default = resources.get(code, {}).get("packages", {}).get("default")
    if not default:
        raise SrlkitError(
            f"{folder / 'resources.json'} lists no language {language!r}. Use a code such as de."
        )
    return code, [name for name in (*_SPLITTING, *_ANALYSIS) if name in default]


def _unavailable(language: str, folder: Path, cause: str) -> SrlkitError:
    return SrlkitError(
        f"Stanza's {language} models in {folder} {cause}. Run `srlkit data fetch stanza --lang {language}`."
    )


def _lemma(word: Any) -> str:
    # German lemmas may be alternatives, as in "fallen|fällen".
    lemma: str = (word.lemma or "").split("|")[0] or word.text.lower()
    return lemma


def _brackets(tree: Any) -> list[Bracket]:
    """By leaf position, since Stanza's leaves have no offsets and its printed trees alter words."""
    brackets: list[Bracket] = []
    position = 0
    stack: list[tuple[Any, int | None]] = [(tree, None)]
    while stack:
        node, start = stack.pop()
        if node.is_preterminal() or node.is_leaf():
            position += 1
        elif start is None:
            stack += [(node, position), *((child, None) for child in reversed(node.children))]
        else:
            brackets.append((start, position, escape(node.label) if node is not tree else FRAGMENTS))
    return brackets[::-1]
