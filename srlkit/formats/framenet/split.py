"""The documents that papers on FrameNet 1.5 and 1.7 hold out. All others are for training."""

HELD_OUT = {
    "dev": (
        "ANC__110CYL072",
        "KBEval__MIT",
        "LUCorpus-v0.3__20000415_apw_eng-NEW",
        "LUCorpus-v0.3__ENRON-pearson-email-25jul02",
        "Miscellaneous__Hijack",
        "NTI__NorthKorea_NuclearOverview",
        "NTI__WMDNews_062606",
        "PropBank__TicketSplitting",
    ),
    "test": (
        "ANC__110CYL067",
        "ANC__110CYL069",
        "ANC__112C-L013",
        "ANC__IntroHongKong",
        "ANC__StephanopoulosCrimes",
        "ANC__WhereToHongKong",
        "KBEval__atm",
        "KBEval__Brandeis",
        "KBEval__cycorp",
        "KBEval__parc",
        "KBEval__Stanford",
        "KBEval__utd-icsi",
        "LUCorpus-v0.3__20000410_nyt-NEW",
        "LUCorpus-v0.3__AFGP-2002-602187-Trans",
        "LUCorpus-v0.3__enron-thread-159550",
        "LUCorpus-v0.3__IZ-060316-01-Trans-1",
        "LUCorpus-v0.3__SNO-525",
        "LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW",
        "Miscellaneous__Hound-Ch14",
        "Miscellaneous__SadatAssassination",
        "NTI__NorthKorea_Introduction",
        "NTI__Syria_NuclearOverview",
        "PropBank__AetnaLifeAndCasualty",
    ),
}


def part_of(document: str) -> str:
    return next((part for part, documents in HELD_OUT.items() if document in documents), "train")
