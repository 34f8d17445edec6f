"""Shalmaneser's simplified tagset, which words and phrases share."""

NIL = "nil"


def _by_tag(**categories: str) -> dict[str, str]:
    return {tag: category.rstrip("_") for category, tags in categories.items() for tag in tags.split()}


PENN_WORDS = _by_tag(
    adj="JJ JJR JJS AFX",
    adv="RB RBR RBS WRB",
    card="CD",
    con="CC",
    det="DT PDT WDT PRP$ WP$",
    for_="FW",
    noun="NN NNS NNP NNPS PRP WP EX ADD $ #",
    part="RP POS TO",
    prep="IN",
    verb="VB VBD VBG VBN VBP VBZ MD",
    pun=". , : `` '' \" -LRB- -RRB- HYPH NFP",
    nil="UH SYM LS GW XX",
)
UNIVERSAL_WORDS = _by_tag(
    adj="ADJ",
    adv="ADV",
    card="NUM",
    con="CCONJ SCONJ",
    det="DET",
    noun="NOUN PROPN PRON",
    part="PART",
    prep="ADP",
    verb="VERB AUX",
    pun="PUNCT",
)
PHRASES = _by_tag(
    adj="ADJP WHADJP",
    adv="ADVP WHADVP",
    card="QP",
    con="CONJP",
    noun="NP NPB NML NX NAC WHNP",
    part="PRT",
    prep="PP WHPP",
    sent="S SBAR SBARQ SINV SQ",
    verb="VP",
    top="TOP",
)


def penn_category(tag: str, parent: str) -> str:
    """Penn tags do not tell "since Monday" from "since it rained", but the phrase above does."""
    if tag == "IN" and parent == "SBAR":
        return "con"
    if tag == "TO" and parent == "PP":
        return "prep"
    return PENN_WORDS.get(tag, NIL)
