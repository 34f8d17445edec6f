"""The encoder that training starts from."""

from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel
from transformers.utils import logging

from srlkit.errors import SrlkitError
from srlkit.models.neural.pieces import PieceSplitter, SpecialPieces


def load_pretrained(name: str) -> tuple[PreTrainedModel, PieceSplitter]:
    """A BERT-like encoder from a folder or the Hugging Face hub."""
    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        config = AutoConfig.from_pretrained(name)
        # Dropout inside the encoder is slow on a CPU; the heads and the input have their own.
        config.update({key: 0.0 for key, value in config.to_dict().items() if "dropout" in key and value})
        model = AutoModel.from_pretrained(name, config=config, use_safetensors=True, dtype="float32")
        tokenizer = AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise SrlkitError(f"cannot load the encoder {name}: {cause} Name a hub model or a folder.") from None
    special = (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id)
    if None in special:
        raise SrlkitError(f"{name} has no opening, closing or unknown piece. Choose a BERT-like encoder.")
    return model, PieceSplitter(
        Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()), SpecialPieces(*special)
    )
