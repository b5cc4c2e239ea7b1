"""What a sentence says caused an incident, where it began, and whether it was an accident."""

from collections.abc import Iterator

from graphstore.claims.disputes.answers import Answer, Tree
from graphstore.claims.quantities.places import is_name
from graphstore.claims.scenes import Scene
from graphstore.text.english import EVENTS, INCIDENTS, word_set
from graphstore.text.negation import NEGATIONS
from graphstore.text.words import stems

NATURE = "accident or not"
_CAUSING = word_set("cause spark trigger ignite start")
_BEGINNING = word_set("begin start originate break")
_DELIBERATE = word_set("terrorism terrorist sabotage arson deliberate deliberately intentional intentionally")
_ACCIDENTAL = word_set("accident accidental")
CUES = _CAUSING | _BEGINNING | _DELIBERATE | _ACCIDENTAL | word_set("blame attribute result due")
_EXPLAINED = word_set("fire explosion crash sinking collapse stampede outbreak spill outage landslide")
"""The kinds of incident that have one cause to argue over."""
_EMPTY = word_set(
    "cause problem failure fault faulty error possible likely apparent kind type sort thing something factor "
    "event combination series morning afternoon evening night hour day area part"
)
_STAGES = word_set("explosion blast fire crash collision impact accident")
"""A blast that causes a fire is a stage of the incident, and no explanation of it."""
_AGENTS = word_set("man woman person individual suspect driver act action attempt")
"""Reports describe one person's deed in many ways."""
_HYPOTHETICAL = word_set("can will would often usually")
_HEDGES = word_set("may might could")
_INDEFINITE = word_set("a an another")
_DEFINITE = word_set("the this that")
_MECHANICAL = frozenset(stems("mechanical technical"))
_NOT_MECHANICAL = frozenset(
    stems("pilot human crew driver weather wind fog storm lightning bomb missile sabotage arson")
)


def may_coincide(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether one cause is only "a technical fault", which the other may be."""
    return any(a <= _MECHANICAL and not b & _NOT_MECHANICAL for a, b in ((one, other), (other, one)))


def causes(tree: Tree, scene: Scene) -> Iterator[Answer]:
    for token, lemma in enumerate(tree.lemmas):
        if lemma not in CUES or not tree.is_asserted(token) or tree.has(token, _HYPOTHETICAL):
            continue
        if lemma in _DELIBERATE or lemma in _ACCIDENTAL:
            yield from _nature(tree, token)
            continue
        # "The part that may have caused the crash" puts no cause forward.
        if tree.deps[token] == "relcl" and tree.has(token, _HEDGES):
            continue
        effect, cause = _link(tree, token)
        kind = _incident(tree, effect, scene)
        if kind and cause is not None:
            yield from _answer(tree, token, f"cause of the {kind}", tree.span(cause), cause)
        elif lemma in _BEGINNING and _incident(tree, tree.subject(token), scene) == "fire":
            site = tree.object_of(token, "in", "inside")
            if site is not None and not is_name(tree.sentence, site):
                tokens = range(tree.heads[site], tree.span(site).stop)
                yield from _answer(tree, token, "where the fire began", tokens, site)


def _link(tree: Tree, token: int) -> tuple[int | None, int | None]:
    """The effect and the cause that a word such as "caused" or "blamed" joins."""
    lemma, head = tree.lemmas[token], tree.heads[token]
    subject, target = tree.subject(token), tree.child(token, "dobj")
    if tree.sentence.pos[token] == "NOUN":
        owner = tree.object_of(token, "of")
        if tree.lemmas[head] != "be" or lemma not in ("cause", "result"):
            return None, None
        other = tree.child(head, "attr") if tree.deps[token] == "nsubj" else tree.subject(head)
        return (other, owner) if lemma == "result" else (token if owner is None else owner, other)
    if lemma in _CAUSING:
        agent = tree.object_of(token, "by")
        return (subject, agent) if agent is not None else (target, subject)
    if lemma in ("blame", "attribute"):
        blamed = tree.object_of(token, "on", "to")
        if blamed is not None:
            return subject if target is None else target, blamed
        effect = tree.object_of(token, "for")
        effect = tree.object_of(target, "for") if effect is None and target is not None else effect
        return effect, subject if target is None else target
    if lemma == "result":
        return subject, tree.object_of(token, "from")
    if lemma == "due":
        reason = tree.child(token, "pobj")
        return tree.subject(head), tree.object_of(token, "to") if reason is None else reason
    return None, None


def _incident(tree: Tree, token: int | None, scene: Scene) -> str | None:
    """The kind of the report's incident, if a token stands for it."""
    if token is None or tree.sentence.tags[token] == "NNS":
        return None
    lemma, ours = tree.lemmas[token], scene.events & _EXPLAINED
    if lemma == "it":
        lemma = next((earlier for earlier in tree.lemmas[:token] if EVENTS.get(earlier) in ours), "")
    if lemma in INCIDENTS or lemma == "cause":
        return min(ours) if len(ours) == 1 else "crash" if "crash" in ours else None
    if EVENTS.get(lemma) in scene.several & {"fire", "crash"}:
        return None
    known = not tree.has(token, _INDEFINITE) or tree.sentence.position in scene.opening
    return EVENTS[lemma] if known and EVENTS.get(lemma) in ours else None


def _answer(tree: Tree, verb: int, question: str, tokens: range, head: int) -> Iterator[Answer]:
    sentence = tree.sentence
    telling = (at for at in tokens if sentence.pos[at] in ("NOUN", "PROPN", "ADJ", "VERB"))
    gist = frozenset(sentence.stems[at] for at in telling if tree.lemmas[at] not in _EMPTY)
    if gist and sentence.pos[head] == "NOUN" and tree.lemmas[head] not in _STAGES | _AGENTS:
        verb = tree.heads[verb] if sentence.pos[verb] != "VERB" else verb
        yield tree.answer("cause", question, tree.quote(tokens), gist, denied=tree.is_denied(verb))


def _nature(tree: Tree, token: int) -> Iterator[Answer]:
    """As in "it was an accident", "it appeared to be a terrorist attack" and "police ruled out arson"."""
    last = top = tree.heads[token] if tree.deps[token] in ("amod", "compound") else token
    if tree.lemmas[token] == "terrorist" and tree.lemmas[top] not in ("attack", "act", "bombing"):
        return
    if tree.deps[top] == "pobj" and tree.lemmas[tree.heads[tree.heads[top]]] in ("act", "kind"):
        top = tree.heads[tree.heads[top]]
    verb, role = tree.heads[top], tree.deps[top]
    if tree.sentence.tags[top] == "NNS" or tree.has(top, _DEFINITE) or _is_ranked(tree, top):
        return
    # The parse of "deliberate, not accidental" seldom shows which of the two is denied.
    if ", not " in tree.sentence.text:
        return
    denied = tree.is_denied(verb) ^ tree.has(top, NEGATIONS)
    if tree.lemmas[verb] == "rule" and role in ("dobj", "nsubjpass"):
        if denied:
            return
        denied = True
    elif not (
        role in ("attr", "acomp", "oprd")
        or (role == "advmod" and tree.lemmas[verb] in ("start", "set", "light", "cause"))
        or (role == "dobj" and tree.lemmas[verb] == "suspect")
    ):
        return
    text = tree.quote(range(min(tree.span(top).start, last), last + 1))
    gist = frozenset({"accident" if (tree.lemmas[token] in _ACCIDENTAL) != denied else "deliberate"})
    yield tree.answer("cause", NATURE, f"not {text}" if denied else text, gist)


def _is_ranked(tree: Tree, noun: int) -> bool:
    """As in "it was Varda's worst accident", which takes the point for granted."""
    return any(tree.sentence.tags[at] in ("JJS", "CD") or tree.deps[at] == "poss" for at in tree.below[noun])
