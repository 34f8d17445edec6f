"""The frames that say the same thing as another, and how their roles correspond."""

from collections.abc import Collection

from srlkit.lexicon import Lexicon

RoleMap = dict[str, str]
"""From the queried frame's roles to a related frame's."""

_PERSPECTIVE = "Perspective_on"
_ENTAILING = ("Inheritance", _PERSPECTIVE)


def related_frames(lexicon: Lexicon, frame: str, more_kinds: Collection[str] = ()) -> dict[str, RoleMap]:
    """The frame, the other perspectives on its scene (buying: selling), and all that inherit from those.

    It never climbs to a more general frame, where buying would find any kind of getting.
    """
    found = {frame: {role: role for role in lexicon.frames[frame].roles}}

    def follow(source: str, reached: str, links: RoleMap) -> bool:
        if source not in found or reached in found:
            return False
        # FrameNet leaves many links between equally named roles, such as Time, unstated.
        free = lexicon.frames[reached].roles.keys() - links.values()
        found[reached] = {
            asked: links.get(own, own) for asked, own in found[source].items() if own in links or own in free
        }
        return True

    for relation in lexicon.relations:
        if relation.kind == _PERSPECTIVE and relation.child == frame:
            follow(frame, relation.parent, relation.roles)
    downward = [relation for relation in lexicon.relations if relation.kind in (*_ENTAILING, *more_kinds)]
    while sum(
        follow(relation.parent, relation.child, {parent: child for child, parent in relation.roles.items()})
        for relation in downward
        if relation.parent in found
    ):
        pass
    return found
