"""A small random BERT, so that training is tested without a download."""

import re

import torch
from support import SAMPLE, read
from transformers import BertConfig, BertModel, BertTokenizer


def write_encoder(folder):
    words = {
        word
        for record in read(SAMPLE / "train.jsonl")
        for word in re.findall(r"\w+|\S", record["text"].lower())
    }
    vocabulary = {
        piece: n for n, piece in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(words)])
    }
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 128}
    BertModel(BertConfig(vocab_size=len(vocabulary), initializer_range=0.1, **sizes)).save_pretrained(folder)
    return folder
