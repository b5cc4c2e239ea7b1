"""Two names side by side, as in "In Norway Siemens opened a plant", which the parser takes for one."""

from graphstore.parsing.parse import Parse

OPENING_WORDS = frozenset(
    """north south east west northern southern eastern western central new san los las saint st. port fort lake mount
    cape great greater united national general royal""".split()
)
"""Words that open the name of a place or a body, and are neither a whole name nor a given one."""
_FINITE = ("VBD", "VBZ", "VBP", "MD")


def second_name(parse: Parse, start: int, end: int) -> int | None:
    """Where a second name starts among some tokens, if they must be both an object and the next verb's subject."""
    if not 0 < start < end - 1 < len(parse.words) - 1 or parse.tags[end] not in _FINITE:
        return None
    if any(pos != "PROPN" for pos in parse.pos[start:end]):
        return None
    cut = start + 1 + (parse.words[start].lower() in OPENING_WORDS)
    if cut == end:
        return None
    if parse.deps[end - 1].startswith("nsubj"):
        wants_object = parse.lemmas[start - 1] == "tell" or (
            parse.deps[start - 1] == "prep" and parse.tags[start - 1] == "IN"
        )
        return cut if wants_object and not _has(parse, start - 1, "pobj", "dobj", "pcomp") else None
    verb = parse.heads[end] if parse.deps[end].startswith("aux") else end
    if parse.deps[end - 1] not in ("pobj", "dobj") or parse.deps[verb] != "ROOT":
        return None
    # In "After talks with Iran Obama said", the parser makes the opening preposition's object the subject.
    is_misparsed = parse.tags[0] == "IN" and parse.heads[0] == verb and not _has(parse, 0, "pobj", "pcomp")
    return cut if is_misparsed or not _has(parse, verb, "nsubj", "nsubjpass", "csubj", "expl") else None


def _has(parse: Parse, head: int, *roles: str) -> bool:
    return any(above == head and role in roles for above, role in zip(parse.heads, parse.deps, strict=True))
