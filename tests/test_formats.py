"""Corpus formats other than spreadsheets and FrameNet releases."""

import gzip
import sys
from pathlib import Path

import pytest
from support import SAMPLE, frame, read, refused, roles_of, run, scores, srlkit, write

pytestmark = pytest.mark.usefixtures("here")


def tabbed(text):
    return "".join(
        line + "\n" if line.startswith("#") else "\t".join(line.split()) + "\n"
        for line in text.strip().split("\n")
    )


FILES = {
    "a.conllu": tabbed("""
# text = Kim sold the van.
1 Kim Kim PROPN NNP _ 2 nsubj _ _ _ Seller
2 sold sell VERB VBD _ 0 root _ _ Sale V
3 the the DET DT _ 4 det _ _ _ _
4 van van NOUN NN _ 2 obj _ _ _ Goods
5 . . PUNCT . _ 2 punct _ _ _ _"""),
    "2009.conll": tabbed("""
1 Kim Kim Kim NNP NNP _ _ 2 2 SBJ SBJ _ _ Seller
2 sold sell sell VBD VBD _ _ 0 0 ROOT ROOT Y Sale _
3 the the the DT DT _ _ 4 4 NMOD NMOD _ _ _
4 van van van NN NN _ _ 2 2 OBJ OBJ _ _ Goods"""),
    "2012.conll": """#begin document (d); part 000
d 0 0 Kim NNP (TOP(S(NP*) - - - - (PERSON) (Seller*) (1)
d 0 1 sold VBD (VP* sell Sale - - * (V*) -
d 0 2 the DT (NP* - - - - * (Goods* -
d 0 3 van NN *)))) - - - - * *) -

#end document
""",
    "propbank.conll": """d 0 0 Kim NNP (TOP(S(NP*) - - (Seller*)
d 0 1 sold VBD (VP* sell Sale (V*)
d 0 2 the DT (NP* - - (Goods*
d 0 3 van NN *)))) - - *)
""",
    "a.tab": tabbed("""
Kim - - B-Seller:E-Seller - Sale - - s1
sold - - - sell.v Sale - - s1
the - - B-Goods - Sale - - s1
van - - E-Goods - Sale - - s1"""),
    "salsa.xml": """<corpus><body><s id="s1"><graph root="S"><terminals>
<t id="1" word="Kim" pos="NNP"/><t id="2" word="sold" pos="VBD"/><t id="3" word="the" pos="DT"/><t id="4" word="van" pos="NN"/>
</terminals><nonterminals><nt id="NP" cat="NP"><edge idref="3"/><edge idref="4"/></nt>
<nt id="S" cat="S"><edge idref="1" label="SB"/><edge idref="2"/><edge idref="NP"/></nt></nonterminals></graph>
<sem><frames><frame name="Sale"><target lemma="sell"><fenode idref="2"/></target>
<fe name="Seller"><fenode idref="1"/></fe><fe name="Goods"><fenode idref="NP"/></fe></frame></frames></sem></s></body></corpus>
""",
    "unit.xml": """<lexunit-annotation name="sell.v" frame="Sale"><subcorpus><annotationSet ID="1"><layers>
<layer name="FE"><labels><label name="Seller" start="0" end="2"/><label name="Goods" start="9" end="15"/><label name="Buyer" itype="INI"/></labels></layer>
<layer name="Target"><labels><label name="Target" start="4" end="7"/></labels></layer></layers>
<sentence ID="7"><text>Kim sold the van</text></sentence></annotationSet></subcorpus></lexunit-annotation>
""",
}
GERMAN = tabbed("""
1 Der der DET ART _ 2 det _ _ _ _
2 Zug Zug NOUN NN _ 3 nsubj _ _ _ Theme
3 kommt kommen VERB VVFIN _ 0 root _ _ Arriving V
4 heute heute ADV ADV _ 3 advmod _ _ _ Time
5 an an ADP PTKVZ _ 3 compound:prt _ _ _ V""")


def imported(name, text=None, *options):
    Path(name).write_bytes((text or FILES[name]).encode())
    return run("import", name, *options)


def by_token(record):
    """What a round trip must keep."""
    starts, ends = ({token[edge]: n for n, token in enumerate(record["tokens"])} for edge in ("start", "end"))
    frames = [
        (
            [word for a, b in own["target"]["spans"] for word in range(starts[a], ends[b] + 1)],
            own["frame"],
            sorted((a["role"], starts[a["start"]], ends[a["end"]]) for a in own["arguments"]),
        )
        for own in record["frames"]
    ]
    return [token["text"] for token in record["tokens"]], sorted(frames)


@pytest.mark.parametrize("name", FILES)
def test_each_format_is_recognised_and_read(name):
    (record,) = imported(name)
    assert record["frames"][0]["target"]["text"] == "sold"
    assert roles_of(record, "Sale") == {"Seller": "Kim", "Goods": "the van"}


@pytest.mark.parametrize("name", FILES)
def test_files_as_people_save_them(name):
    clean, text = imported(name), FILES[name]
    assert imported(name, "\ufeff" + text.replace("\n", "\r\n") + "\r\n\r\n") == clean
    assert imported(name, "\n" + text.rstrip()) == clean
    Path(f"{name}.gz").write_bytes(gzip.compress(text.encode()))
    assert run("import", f"{name}.gz") == clean


@pytest.mark.parametrize("name", FILES)
def test_undecodable_bytes(name):
    Path(name).write_bytes(FILES[name].replace("van", "vän").encode("cp1252"))
    message = refused("import", name)
    assert int(message.split(":")[2]) > 0
    assert "--encoding" in message
    assert "vän" in run("import", name, "--encoding", "cp1252")[0]["text"]


@pytest.mark.parametrize(
    ("name", "counted"),
    [
        ("2012.conll", "1 named entities"),
        ("salsa.xml", "1 edge labels"),
        ("unit.xml", "1 null instantiations"),
    ],
)
def test_what_a_record_cannot_hold_is_counted(name, counted):
    Path(name).write_text(FILES[name])
    assert f"left out {counted}" in srlkit("import", name).stderr


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "cause"),
    [
        ("a.conllu", "4\tdet", "x\tdet", 4, "the head is 'x'"),
        ("2009.conll", "3\tthe", "7\tthe", 3, "expected word 3"),
        ("2012.conll", "* *) -", "* * -", 2, "never closed"),
        ("a.tab", "E-Goods", "-", 3, "never closed"),
        ("salsa.xml", '<edge idref="4"/>', '<edge idref="S"/>', 1, "contains itself"),
        ("salsa.xml", "</fe></frame>", "</frame>", 6, "malformed XML"),
    ],
)
def test_faults_are_located(name, old, new, line, cause):
    Path(name).write_text(FILES[name].replace(old, new))
    message = refused("import", name)
    assert f"{name}:{line}:" in message
    assert cause in message


def test_an_unclear_format_is_not_guessed():
    Path("a.txt").write_text("words")
    assert "Pass --format" in refused("import", "a.txt")


def test_bnc():
    (record,) = imported(
        "b.xml",
        '<bncDoc><s n="4"><w hw="it" c5="PNP">It </w><w hw="rain" c5="VVD">rained</w><c c5="PUN">.</c></s></bncDoc>',
    )
    assert (record["id"], record["text"]) == ("b:4", "It rained.")
    assert [token.get("lemma") for token in record["tokens"]] == ["it", "rain", None]


def test_propbank_pointers():
    for folder in ("propbank", "treebank"):
        Path(folder).mkdir()
    Path("treebank/w.mrg").write_text(
        "( (S (NP-1 (NNS Vans)) (VP (VBD were) (VP (VBN sold) (NP (-NONE- *-1)) (PP (TO to) (NP (PRP us)))))) )"
    )
    Path("propbank/prop.txt").write_text(
        "wsj/w.mrg 0 2 gold sell.01 p---p 2:0-rel 0:1*3:0-ARG1 4:1-ARG2-to\n"
    )
    (record,) = run("import", "propbank")
    assert roles_of(record, "sell.01") == {"ARG1": "Vans", "ARG2": "to us"}


def test_external_entities_are_not_read(here):
    Path("secret").write_text("hunter2")
    opening = f'<!DOCTYPE x [<!ENTITY e SYSTEM "file://{here}/secret">]>'
    Path("unit.xml").write_text(opening + FILES["unit.xml"].replace("the van<", "the van &e;<"))
    result = srlkit("import", "unit.xml", status=1)
    assert "external entities are not read" in result.stderr
    assert "hunter2" not in result.output


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_xml_streams_in_flat_memory():
    import subprocess

    sentence = FILES["salsa.xml"].removeprefix("<corpus><body>").removesuffix("</body></corpus>\n")
    program = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read())); from srlkit.cli import main; main()"

    def peak(count):
        Path("big.xml").write_text(f"<corpus><body>{sentence * count}</body></corpus>")
        status = subprocess.check_output(
            [sys.executable, "-c", program, "import", "big.xml", "-o", "out"], text=True
        )
        return int(status.partition("VmHWM:")[2].split()[0])

    assert peak(8_000) < peak(100) + 10_000  # Kilobytes. The whole tree would take 60,000.


@pytest.mark.parametrize("kind", ["salsatiger", "conllu", "conll2009", "semeval"])
def test_export_then_import_keeps_tokens_frames_and_roles(kind, sample):
    text = "We gave the big plan up, she said, and left."
    gapped = frame(text, "gave|up", "Abandonment", ("Theme", "big plan"), ("Agent", "We"))
    pieces = frame(text, "said", "Statement", ("Message", "We gave the big plan up"), ("Message", "and left"))
    records = read(sample / "train.jsonl") + run(
        "preprocess",
        stdin=[
            {"text": text, "frames": [gapped, pieces, frame(text, "said", "Telling", ("Speaker", "she"))]}
        ],
    )
    srlkit("export", write("in.jsonl", records), "--format", kind, "-o", "out")
    back = run("import", "out", "--format", "framenet" if kind == "semeval" else kind)
    assert list(map(by_token, back)) == list(map(by_token, records))


def test_csv_export_then_import_keeps_frames_and_roles():
    srlkit("export", SAMPLE / "train.jsonl", "-o", "out.csv")
    back = run("preprocess", stdin=run("import", "out.csv"))
    assert list(map(by_token, back)) == list(map(by_token, run("preprocess", SAMPLE / "train.jsonl")))


def test_a_sentence_repeated_for_each_frame_is_merged():
    text = "# sent_id = 1\n" + FILES["a.conllu"]
    (record,) = imported("a.conllu", f"{text}\n{text.replace('Sale', 'Deal')}")
    assert ([own["frame"] for own in record["frames"]], record["partial"]) == (["Sale", "Deal"], True)


def test_a_separable_verb_is_one_target_under_its_joined_lemma():
    write("de.jsonl", imported("de.conllu", GERMAN))
    for command in ("train-wsd", "train-srl"):
        srlkit(command, "de.jsonl", "-o", "de")
    joined = tabbed(
        "1 Wir wir PRON PPER _ 3 nsubj _ _\n2 sind sein AUX VAFIN _ 3 aux _ _\n3 angekommen ankommen VERB VVPP _ 0 root _ _"
    )
    alone = GERMAN.rsplit("5\t", 1)[0]
    found = run("wsd", "--model", "de", stdin=imported("x.conllu", "\n".join([GERMAN, joined, alone])))
    targets = [[(own["target"]["text"], own["lu"]) for own in record["frames"]] for record in found]
    assert targets == [[("kommt an", "ankommen.v")], [("angekommen", "ankommen.v")], []]


def test_eval_keeps_the_parse_that_frames_come_with():
    write("de.jsonl", imported("de.conllu", GERMAN))
    for command in ("train-wsd", "train-srl"):
        srlkit(command, "de.jsonl", "-o", "de")
    found = scores("de.jsonl", "--model", "de")
    assert (found["targets"]["f1"], "las" in found) == (100, False)
    assert "given:tokens+syntax" in found["targets"]["signature"]
    assert scores("de.jsonl", "--model", "de", "--reparse")["las"]["f1"] < 100


def test_text_from_folders_and_gzip():
    Path("texts/deep").mkdir(parents=True)
    Path("texts/b.txt").write_text("Second.")
    Path("texts/deep/c.txt.gz").write_bytes(gzip.compress(b"Third."))
    Path("texts/a.txt").write_text("First.")
    Path("texts/photo.png").write_bytes(b"\x89PNG")
    assert [record["text"] for record in run("preprocess", "texts")] == ["First.", "Second.", "Third."]
    assert "left out 1" in srlkit("preprocess", "texts").stderr
