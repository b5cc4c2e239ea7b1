"""Questions that have one name for an answer: who did it, who it was, and where a journey began or was to end."""

from collections.abc import Iterator

from msgspec.structs import replace

from graphstore.claims.disputes.answers import Answer, Tree
from graphstore.claims.quantities.places import is_name
from graphstore.text.english import EVENTS, INCIDENTS, VEHICLES, word_set
from graphstore.text.words import stem

RESPONSIBILITY = "responsibility"
_GUILT = word_set("responsibility involvement")
_RETRACTING = word_set("withdraw retract disown disavow recant false hoax fake bogus fabricate forge")
_LEAVING = word_set("depart take leave sail")
_GOING = word_set("bind bound head destine")
CUES = _GUILT | _LEAVING | _GOING | word_set("identify name blame responsible claim carry")
_ROLES = word_set("suspect gunman attacker bomber killer pilot driver captain")
SUBJECTS = VEHICLES | _ROLES | _GUILT | _RETRACTING | INCIDENTS | EVENTS.keys()
"""A sentence has no answer without one of these as well."""
_GENERIC = word_set("group front movement organ organis armi brigad the airport port")
_ONE_OF_MANY = word_set("second other another third one")


def names(tree: Tree) -> Iterator[Answer]:
    for token, lemma in enumerate(tree.lemmas):
        if lemma in CUES and tree.is_asserted(token):
            yield from _responsibility(tree, token)
            yield from _journey(tree, token)
            yield from _identity(tree, token)


def _name(tree: Tree, token: int | None) -> tuple[str, frozenset[str]]:
    """The name in a noun phrase, with its stems. Both are empty for "the group"."""
    sentence = tree.sentence
    pending = [] if token is None else [token]
    while pending and not is_name(sentence, pending[0]):
        at = pending.pop(0)
        if sentence.pos[at] in ("NOUN", "PROPN") or tree.lemmas[at] in ("of", "as", "call", "name", "know"):
            pending += (below for below in tree.below[at] if tree.deps[below] not in ("poss", "amod", "advmod"))
    if not pending:
        return "", frozenset()
    start = end = pending[0]
    while start and (is_name(sentence, start - 1) or (start > 1 and "-" in sentence.words[start - 1 : start + 1])):
        start -= 1
    # "The Front for the Liberation of Kesh" is one name.
    for at in range(end + 1, len(tree.heads)):
        if is_name(sentence, at):
            end = at
        elif tree.lemmas[at] not in ("of", "for", "the", "-") or tree.heads[at] < start:
            break
    tokens = range(start, end + 1)
    stems = frozenset(sentence.stems[at] for at in tokens) - {""}
    initials = "".join(sentence.words[at][0] for at in tokens if is_name(sentence, at)).lower()
    return tree.quote(tokens), (stems - _GENERIC or stems) | ({stem(initials)} if len(initials) > 2 else set())


def _responsibility(tree: Tree, token: int) -> Iterator[Answer]:
    lemma, head = tree.lemmas[token], tree.heads[token]
    denied = withdrawn = False
    if lemma in _GUILT and tree.deps[token] == "dobj" and tree.lemmas[head] in ("claim", "take", "admit", "deny"):
        if tree.lemmas[head] != "deny" and (lemma != "responsibility" or tree.is_denied(head)):
            return
        who, denied = tree.subject(head), tree.lemmas[head] == "deny"
    elif lemma == "responsible" and _is_attack(tree, tree.object_of(token, "for")):
        who, denied = tree.subject(head), tree.is_denied(head)
    elif lemma == "carry" and _is_attack(tree, tree.child(token, "dobj")):
        who, denied = tree.subject(token), tree.is_denied(token)
    elif lemma == "blame" and _is_attack(tree, tree.object_of(token, "for")):
        who = tree.child(token, "dobj", "nsubjpass")
    elif lemma == "claim" and tree.sentence.pos[token] == "NOUN" and _is_taken_back(tree, token):
        who, denied, withdrawn = _claimant(tree, token), True, True
    else:
        return
    if who is not None and tree.lemmas[who] in ("it", "they"):
        who = next((tree.subject(at) for at in tree.above(tree.heads[who]) if tree.subject(at) != who), None)
    text, stems = _name(tree, who)
    if stems or withdrawn:
        answer = tree.answer("name", RESPONSIBILITY, text, stems, denied=denied, withdrawn=withdrawn)
        yield replace(answer, own=lemma in _GUILT and not denied)


def _is_taken_back(tree: Tree, claim: int) -> bool:
    verb = tree.heads[claim]
    other_matter = tree.child(claim, "acl", "compound") is not None or tree.object_of(claim, "to", "for") is not None
    if tree.is_denied(verb) or (other_matter and _GUILT.isdisjoint(tree.lemmas) and "carry" not in tree.lemmas):
        return False
    return tree.lemmas[verb] in _RETRACTING or tree.has(verb, _RETRACTING) or tree.has(claim, _RETRACTING)


def _claimant(tree: Tree, claim: int) -> int | None:
    owner = tree.child(claim, "poss")
    if owner is None:
        return tree.object_of(claim, "by", "from")
    return tree.subject(tree.heads[claim]) if tree.sentence.pos[owner] == "PRON" else owner


def _is_attack(tree: Tree, token: int | None) -> bool:
    if token is None or tree.sentence.tags[token] == "NNS":
        return False
    lemma = tree.lemmas[token]
    return lemma in ("killing", "assassination", "murder", "attack") or EVENTS.get(lemma) in ("explosion", "shooting")


def _journey(tree: Tree, token: int) -> Iterator[Answer]:
    lemma = tree.lemmas[token]
    vehicle = tree.subject(token) if lemma in _LEAVING or lemma in _GOING else None
    if vehicle is None or tree.lemmas[vehicle] not in VEHICLES or tree.sentence.tags[vehicle] == "NNS":
        return
    if not tree.has(vehicle, frozenset({"the"})) or tree.has(vehicle, _ONE_OF_MANY) or tree.is_denied(token):
        return
    end = tree.object_of(token, "from") if lemma in _LEAVING else tree.object_of(token, "for", "to")
    text, stems = _name(tree, end)
    if stems:
        yield tree.answer("name", "point of departure" if lemma in _LEAVING else "destination", text, stems)


def _identity(tree: Tree, token: int) -> Iterator[Answer]:
    if tree.lemmas[token] not in ("identify", "name"):
        return
    who = tree.child(token, "dobj")
    who = tree.subject(token) if who is None else who
    if who is not None and tree.lemmas[who] in _ROLES and tree.sentence.tags[who] == "NN":
        text, stems = _name(tree, tree.object_of(token, "as"))
        if stems and not tree.has(who, _ONE_OF_MANY):
            yield tree.answer("name", f"name of the {tree.lemmas[who]}", text, stems)
