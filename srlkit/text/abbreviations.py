"""English abbreviations that keep their full stop."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = _words("""
    Adm Capt Cmdr Col Cpl Dr Drs Fr Ft Gen Gov Hon Insp Lt Maj Messrs Mlle Mme Mr Mrs Ms Msgr Mt Mx Pres
    Prof Pvt Rep Reps Rev Sen Sens Sgt Supt DR MR MRS PROF dr mr mrs cf Cf e.g E.g i.e I.e v viz vs Vs
""")
"""These lead into more of their sentence, so they never end one."""

BEFORE_NUMBERS = _words("""
    Art Ch Chap Eq Eqs Fig Figs No Nos Op Sec Tab Tel Vol Vols
    art c ca ch chap eq ext fig figs no nos p para pp sec tel vol vols
""")
"""Abbreviations only before a number: "No. 5", but "I said no."."""

OTHERS = _words("""
    Assn Ave Blvd Bros Co Corp Dept Esq Inc Jr Ltd Ph.D Rd Sr St Univ
    Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Thu Thur Thurs Fri
    Ala Ariz Calif Colo Conn Fla Ga Kan Ky Md Mich Minn Mont Neb Nev Okla Tenn Va Vt Wis Wyo
    al approx dept ed eds esp est etc ft govt hr hrs ibid inc incl lb lbs misc oz pt sq tbsp tsp yd yr yrs
""")
"""These may also be the last word of a sentence."""
