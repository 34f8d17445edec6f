import shutil
from pathlib import Path

import nltk
import pytest
from support import read, refused, run, srlkit, write

from srlkit.formats import fetch

pytestmark = pytest.mark.usefixtures("here")

XMLNS = 'xmlns="http://framenet.icsi.berkeley.edu"'
FRAME = f"""<frame name="Trade" {XMLNS}><FE name="Seller" coreType="Core"/><FE name="Goods" coreType="Core"/>
<lexUnit name="sell off.v"><lexeme order="2" name="off"/><lexeme order="1" name="sell"/></lexUnit></frame>"""
LAYERS = """<layer name="Target" rank="1"><label name="Target" start="3" end="6"/><label name="Target" start="11" end="13"/></layer>
<layer name="FE" rank="1"><label name="Seller" start="0" end="1"/><label name="Goods" itype="DNI"/></layer>
<layer name="FE" rank="2"><label name="Goods" start="8" end="9"/></layer>"""


def sentence(number, text, status="MANUAL", layers=LAYERS):
    annotation = (
        f'<annotationSet frameName="Trade" luName="sell off.v" status="{status}">{layers}</annotationSet>'
    )
    return f'<sentence ID="{number}"><text>{text}</text>{annotation if status else ""}</sentence>'


@pytest.fixture
def release():
    unannotated = sentence(9, "Ed sold it off", "UNANN", LAYERS.splitlines()[0])
    documents = {
        "Mine": sentence(1, "Al sold it off .")
        + sentence(2, "Nothing here", None)
        + sentence(3, "Cy sold it off"),
        "KBEval__MIT": sentence(4, "Bo sold it off .") + unannotated,
        "KBEval__atm": sentence(5, "Cy sold it off !") + unannotated,
    }
    exemplars = sentence(6, "BO sold it off") + sentence(7, "Al sold it off") + sentence(8, "Di sold it off")
    files = {
        f"fulltext/{name}.xml": f"<fullTextAnnotation {XMLNS}>{body}</fullTextAnnotation>"
        for name, body in documents.items()
    }
    files |= {
        "frame/Trade.xml": FRAME,
        "lu/lu1.xml": f'<lexUnit name="sell off.v" frame="Trade" {XMLNS}>{exemplars}</lexUnit>',
    }
    for name, text in files.items():
        path = Path("corpora/framenet_v15", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return Path("corpora/framenet_v15")


def test_framenet(release):
    message = srlkit("import", "--format", "framenet", release, "-o", "out").stderr
    parts = {name: read(f"out/{name}.jsonl") for name in ("train", "dev", "test", "exemplars")}
    assert {name: [r["id"] for r in records if r["frames"]] for name, records in parts.items()} == {
        "train": ["1"],
        "dev": ["4"],
        "test": ["5", "9"],
        "exemplars": ["lu1:8"],
    }
    assert parts["train"][0]["frames"] == [
        {
            "target": {"text": "sold off", "spans": [[3, 7], [11, 14]]},
            "frame": "Trade",
            "lu": "sell off.v",
            "arguments": [{"role": "Seller", "text": "Al", "start": 0, "end": 2}],
        }
    ]
    assert parts["train"][1]["partial"]
    assert parts["exemplars"][0]["partial"]
    assert read("out/lexicon.json")[0]["frames"]["Trade"]["units"] == {"sell off.v": ["sell", "off"]}
    assert "left out 7 null instantiations" in message


def test_framenet_by_name_and_zipped(release, here, monkeypatch):
    srlkit("import", "--format", "framenet", release, "-o", "plain")
    shutil.make_archive(release, "zip", release.parent, release.name)
    shutil.rmtree(release)
    monkeypatch.setenv("NLTK_DATA", str(here))
    assert srlkit("data", "fetch", "framenet_v15").stdout.strip() == f"{here / release}.zip"
    srlkit("import", "--format", "framenet", "framenet_v15", "-o", "zipped")
    assert all(
        file.read_bytes() == Path("zipped", file.name).read_bytes() for file in Path("plain").iterdir()
    )


def test_corpora_are_sought_where_nltk_keeps_them():
    assert fetch.usual_places() == list(map(Path, nltk.data.path))


def test_fetching_downloads_only_what_is_missing(here, monkeypatch):
    def download(name, download_dir, print_error_to):
        if name != "wordnet":
            return not print_error_to.write("[nltk_data] no route")
        return Path(download_dir, "corpora", name).mkdir(parents=True) is None

    monkeypatch.setattr(fetch, "usual_places", list)
    monkeypatch.setattr(nltk, "download", download)
    assert "downloading" in srlkit("data", "fetch", "wordnet", "--dir", "d").stderr
    assert not srlkit("data", "fetch", "wordnet", "--dir", "d").stderr
    assert "no route. Check the network, or point NLTK_DATA" in refused("data", "fetch", "propbank")


def test_external_entities_are_not_read(release, here):
    Path("private.txt").write_text("PRIVATE")
    document = release / "fulltext/Mine.xml"
    declaration = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(here / "private.txt").as_uri()}">]>'
    document.write_text(declaration + document.read_text().replace("Nothing here", "Nothing &e; here"))
    message = refused("import", "--format", "framenet", release, "-o", "out")
    assert "Entity 'e' not defined" in message
    assert "PRIVATE" not in message


def test_damaged_releases(release):
    (release / "frame/Trade.xml").write_text(FRAME[:-9])
    assert "Trade.xml:2: malformed XML" in refused("import", "--format", "framenet", release, "-o", "out")
    assert not Path("out").exists()


CONLLU = """# newdoc id = d
# sent_id = s1
# text = Er ist im Haus.
1	Er	er	PRON	PPER	_	5	nsubj	_	_
2	ist	sein	AUX	VAFIN	_	5	cop	_	_
3-4	im	_	_	_	_	_	_	_	_
3	in	in	ADP	APPR	_	5	case	_	_
4	dem	der	DET	ART	_	5	det	_	_
5	Haus	Haus	NOUN	NN	_	0	root	_	SpaceAfter=No
6	.	.	PUNCT	$.	_	5	punct	_	_
"""
PTB = "( (CODE <x>))\n( (S (NP-SBJ-1 (-NONE- *)) (VP (VB Go)\n (NP -NONE- *-1) (NP=2 (-LRB- -LRB-) (NN home)))))\n"
BITS = "#begin\nd 0 0 Go VB (TOP(S(VP* x\nd 0 1 ( -LRB- (NP* x\nd 0 2 home NN *)))) x\n"


def test_conllu():
    (record,) = run("import", "--format", "conllu", "-", stdin=CONLLU)
    assert (record["id"], record["doc"], record["text"]) == ("s1", "d", "Er ist im Haus.")
    dem = {
        "text": "im",
        "start": 7,
        "end": 9,
        "lemma": "der",
        "tag": "ART",
        "upos": "DET",
        "head": 5,
        "deprel": "det",
    }
    assert record["tokens"][3] == dem | {"word": "dem"}


@pytest.mark.parametrize(("kind", "text"), [("ptb", PTB), ("conll2012", BITS)])
def test_trees_lose_traces_and_function_tags(kind, text):
    (record,) = run("import", "--format", kind, "-", stdin=text)
    assert (record["text"], record["tree"]) == ("Go ( home", "(S (VP (VB Go) (NP (-LRB- -LRB-) (NN home))))")


@pytest.mark.parametrize(("kind", "text"), [("conllu", CONLLU), ("ptb", PTB), ("conll2012", BITS)])
def test_files_as_people_save_them(kind, text):
    saved = "\ufeff\r\n" + text.replace("\n", " \r\n") + "\r\n\r\n"
    assert run("import", "--format", kind, "-", stdin=saved) == run(
        "import", "--format", kind, "-", stdin=text
    )


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("conllu", CONLLU.replace("\t", " "), "stdin:4: found 1 of CoNLL-U's 10 columns"),
        ("conllu", CONLLU * 2, "stdin:14: expected word 7"),
        ("ptb", PTB[:-3], "stdin:2: this tree is never closed"),
        ("ptb", "Title\n" + PTB, "stdin:1: 'Title' is outside every tree"),
        ("conll2012", CONLLU, "stdin:4: expected a parse bit"),
    ],
)
def test_malformed_files(kind, text, cause):
    assert cause in refused("import", "--format", kind, "-", stdin=text)


def test_split_by_document():
    records = [{"schema": 1, "doc": f"d{n // 5}", "text": str(n)} for n in range(500)]

    def parts(seed):
        srlkit("split", write("all.jsonl", records), "--seed", seed, "-o", "out")
        return [read(f"out/{name}.jsonl") for name in ("train", "dev", "test")]

    found = parts(1)
    assert [len(part) for part in found] == [400, 50, 50]
    assert sum(len({record["doc"] for record in part}) for part in found) == 100
    assert parts(1) == found != parts(2)
    assert "too few documents" in refused("split", write("one.jsonl", records[:5]), "-o", "out")


def test_split_into_chunks():
    records = [{"schema": 1, "text": str(n)} for n in range(7)]
    srlkit("split", write("all.jsonl", records), "--chunks", 3, "-o", "out")
    assert [read(path) for path in sorted(Path("out").iterdir())] == [records[:3], records[3:6], records[6:]]
