"""Tiny Stanza models for a made-up corner of German, laid out as `stanza.download` lays them out."""

import hashlib
import json

import torch
from stanza.models import constituency_parser, lemmatizer, mwt_expander, parser, tagger, tokenizer
from stanza.models.common.foundation_cache import FoundationCache
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.constituency import parser_training, tree_reader
from stanza.utils.datasets import prepare_tokenizer_data

SENTENCES = [
    (
        "Der Zug kommt im Dorf an.",
        "Der/der/DET/2/det Zug/Zug/NOUN/3/nsubj kommt/kommen/VERB/0/root im in/in/ADP/6/case dem/der/DET/6/det "
        "Dorf/Dorf/NOUN/3/obl an/an/ADP/3/compound:prt ././PUNCT/3/punct",
    ),
    (
        "Anna kauft das Brot.",
        "Anna/Anna/PROPN/2/nsubj kauft/kaufen/VERB/0/root das/der/DET/4/det Brot/Brot/NOUN/2/obj ././PUNCT/2/punct",
    ),
]
TREES = """(ROOT (S (NP (DET Der) (NOUN Zug)) (VERB kommt) (PP (ADP in) (DET dem) (NOUN Dorf)) (ADP an) (PUNCT .)))
(ROOT (S (PROPN Anna) (VERB kauft) (NP (DET das) (NOUN Brot)) (PUNCT .)))"""
PROCESSORS = ["tokenize", "mwt", "pos", "lemma", "depparse", "constituency"]
ORDER = [0, 1, 1, 0, 0, 1, 0, 1]


def write_models(folder):
    """German has a constituency parser; the same models also stand for a Latvian that has none."""
    work = folder / "work"
    work.mkdir()
    paths = {name: folder / "de" / name / "tiny.pt" for name in [*PROCESSORS, "pretrain"]}
    for path in paths.values():
        path.parent.mkdir(parents=True)
    torch.set_num_threads(1)
    _train(work, paths)
    (folder / "lv").symlink_to(folder / "de")
    resources = {
        "de": _resources(paths, PROCESSORS),
        "lv": _resources(paths, PROCESSORS[:-1]),
        "german": {"alias": "de"},
    }
    (folder / "resources.json").write_text(json.dumps(resources))
    return folder


def _conllu(text, words):
    lines, number = [f"# text = {text}"], 1
    for word in words.split():
        if "/" not in word:
            lines.append(f"{number}-{number + 1}\t{word}" + "\t_" * 8)
            continue
        form, lemma, upos, head, relation = word.split("/")
        lines.append("\t".join([str(number), form, lemma, upos, upos, "Foo=Bar", head, relation, "_", "_"]))
        number += 1
    return "\n".join(lines) + "\n\n"


def _train(work, paths):
    conllu, text, labels, expansions = (
        work / name for name in ("a.conllu", "a.txt", "a.toklabels", "mwt.json")
    )
    conllu.write_text("".join(_conllu(*SENTENCES[n]) for n in ORDER))
    text.write_text(" ".join(SENTENCES[n][0] for n in ORDER) + "\n\n")
    prepare_tokenizer_data.main(list(map(str, [text, conllu, "-o", labels, "-m", expansions])))
    words = sorted({word.split("/")[0].lower() for _, sentence in SENTENCES for word in sentence.split()})
    vocabulary = PretrainedWordVocab(words, lower=True)
    vectors = torch.randn(len(vocabulary), 8, generator=torch.manual_seed(0))
    Pretrain(vocab=vocabulary, emb=vectors).save(str(paths["pretrain"]))

    def options(name, more):
        path = paths[name]
        return f"--lang de --shorthand de_tiny --cpu --save_dir {path.parent} --save_name {path.name} {more}".split()

    data = f"--train_file {conllu} --eval_file {conllu} --output_file {work / 'out.conllu'}"
    network = (
        f"{data} --wordvec_pretrain_file {paths['pretrain']} --no_char --hidden_dim 32 --num_layers 1 --dropout 0 "
        "--word_dropout 0 --deep_biaff_hidden_dim 16 --max_steps 80 --eval_interval 40 --lr 0.02 --augment_nopunct 0"
    )
    splitting = (
        f"--txt_file {text} --label_file {labels} --dev_txt_file {text} --dev_label_file {labels} --dev_conll_gold {conllu} "
        f"--mwt_json_file {expansions} --conll_file {work / 'out.conllu'} --steps 150 --eval_steps 50 --hidden_dim 32 "
        "--batch_size 4 --lr0 0.01 --dropout 0 --unit_dropout 0 --feat_dropout 0 --tok_noise 0"
    )
    tokenizer.main(options("tokenize", splitting))
    mwt_expander.main(options("mwt", f"{data} --gold_file {conllu} --dict_only"))
    tagger.main(options("pos", network))
    lemmatizer.main(options("lemma", f"{data} --dict_only")[2:])
    parser.main(options("depparse", f"{network} --optim adam"))

    small = "--hidden_size 16 --no_retag --retag_method upos --pattn_num_layers 0 --lattn_d_proj 0 --no_multistage"
    arguments = constituency_parser.parse_args(
        options("constituency", f"--wordvec_pretrain_file {paths['pretrain']} {small}")
    )
    trees = tree_reader.read_trees(TREES)
    trainer, *_ = parser_training.build_trainer(arguments, trees, trees, [], FoundationCache(), None)
    trainer.save(str(paths["constituency"]), save_optimizer=False)


def _resources(paths, processors):
    entries = {
        name: {"tiny": {"md5": hashlib.md5(paths[name].read_bytes()).hexdigest()}}
        for name in [*processors, "pretrain"]
    }
    for name in {"pos", "depparse", "constituency"} & set(processors):
        entries[name]["tiny"]["dependencies"] = [{"model": "pretrain", "package": "tiny"}]
    return entries | {"lang_name": "Tiny", "packages": {"default": dict.fromkeys(processors, "tiny")}}
