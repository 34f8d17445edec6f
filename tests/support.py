"""Running srlkit as a user does, and writing small records by hand."""

import json
import re
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from srlkit import cli
from srlkit.records import Record, Token, spaced_tokens
from srlkit.sentence import Sentence
from srlkit.syntax.tree import parse_tree

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "data" / "sample"
COMMAND = [sys.executable, "-m", "srlkit"]
LENAPE = "The Lenape sold Manhattan to the Dutch in 1626."
MARKUP = (
    "</textarea></text><i id=x><script>document.title=1</script><img src=x> {{7*7}} \x1b[31m\x07\x9b\u202e"
)

# Sentence 5.1 of the Shalmaneser guide. A lemma follows a slash where it is not the word itself.
CREEPING = """
(S (VP (VBG Creeping/creep) (PP (IN in) (NP (PRP$ its/it) (NN shadow))))
   (NP (PRP I))
   (VP (VBD reached/reach)
       (NP (NP (DT a) (NN point))
           (SBAR (WHADVP (WRB whence))
                 (S (NP (PRP I))
                    (VP (MD could)
                        (VP (VB look)
                            (PP (RB straight) (IN through) (NP (DT the) (JJ uncurtained) (NN window))))))))))
"""


def srlkit(*arguments, stdin=None, status=0):
    result = CliRunner().invoke(cli.srlkit, list(map(str, arguments)), input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def refused(*arguments, stdin=None, status=1):
    """The message of a command that must fail."""
    return srlkit(*arguments, stdin=stdin, status=status).stderr


def run(*arguments, stdin=None):
    """The records that a command prints. `stdin` is text or records."""
    text = stdin if isinstance(stdin, str | bytes | None) else jsonl(stdin)
    return [json.loads(line) for line in srlkit(*arguments, stdin=text).stdout_bytes.splitlines()]


def process(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, check=False, **options)


def scores(*arguments):
    return json.loads(srlkit("eval", *arguments, "--json").stdout)["scores"]


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def write(path, records):
    Path(path).write_text(jsonl(records))
    return path


def read(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def frame(text, target, name, *roles, lu=None):
    """A frame whose target and (role, text) pairs are found in `text`. `|` marks a gap in the target."""

    def span(phrase):
        return list(re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text).span())

    arguments = [dict(zip(("role", "start", "end"), (role, *span(phrase)))) for role, phrase in roles]
    fields = {
        "target": {"spans": [span(part) for part in target.split("|")]},
        "frame": name,
        "arguments": arguments,
    }
    return fields | ({"lu": lu} if lu else {})


def roles_of(record, name):
    (found,) = (frame for frame in record["frames"] if frame["frame"] == name)
    return {argument["role"]: argument["text"] for argument in found["arguments"]}


def sentence_from(tree):
    leaves = parse_tree(tree).leaves()
    text, plain = spaced_tokens(leaf.word.partition("/")[0] for leaf in leaves)
    tokens = [
        Token(t.text, t.start, t.end, leaf.word.rpartition("/")[2], leaf.label)
        for t, leaf in zip(plain, leaves)
    ]
    return Sentence(Record(text=text, tokens=tuple(tokens), tree=tree))


def node_at(sentence, phrase):
    """The highest node over a phrase. `I#2` is the second "I", and `NN:dog` picks a node by its label."""
    phrase, _, number = phrase.partition("#")
    label, _, phrase = phrase.rpartition(":")
    nodes = [
        n for n in sentence.phrases.nodes if words_under(sentence, n) == phrase and label in ("", n.label)
    ]
    return list({node.start: node for node in reversed(nodes)}.values())[-int(number or 1)]


def words_under(sentence, node):
    return " ".join(token.text for token in sentence.tokens[node.start : node.end])
