"""States: the steps of common processes, opposites, and what a sentence denies."""

from collections.abc import Iterator

from graphstore.claims.patterns import BareValue
from graphstore.claims.syntax import Tree
from graphstore.text.english import SPEECH, word_set
from graphstore.text.opposites import SCALES

# Each process has its steps in order. `|` separates outcomes of one step, which exclude each other.
# An outcome is a run of lemmas that mean the same, and is known by the first.
_PROCESSES = {
    "decision": (
        "pending propose proposed await consider review urge subject consultation",
        "approve approval clear authorize authorise pass ratify adopt grant accept endorse uphold"
        "|reject rejection block veto prohibit refuse overturn defeat dismiss",
        "withdraw retract abandon scrap cancel revoke rescind",
    ),
    "case": (
        "arrest detain",
        "charge accuse indict",
        "convict guilty|acquit exonerate",
        "sentence",
    ),
    "whereabouts": ("missing trapped unaccounted kidnap abduct", "rescue free release"),
    "condition": ("hospitalize hospitalise critical coma alive", "die dead|recover discharge"),
    "service": ("suspend halt shut close closed offline", "resume reopen restore restart"),
    "threat": ("spread rage burn leak", "contain extinguish seal fix patch resolve"),
    "talks": ("negotiate talk", "agree sign settle|collapse", "complete finalize finalise"),
    "post": ("stay keep retain", "resign quit oust sack replace"),
    "intent": ("accident accidental|deliberate terrorist terrorism arson sabotage",),
}
_OF_THINGS = word_set("man father north east morning before first more approve")
"""Opposites that tell things apart, or that a process has already, and so are no states of one thing."""
STEPS = dict.fromkeys(SCALES.values(), 0) | {
    (process, outcome.split()[0]): step
    for process, steps in _PROCESSES.items()
    for step, outcomes in enumerate(steps)
    for outcome in outcomes.split("|")
}
"""The place of each outcome in its process."""
REVERSIBLE = word_set("service threat whereabouts")
"""The processes that can start over."""
_OUTCOMES = {word: scale for word, scale in SCALES.items() if scale[0] not in _OF_THINGS} | {
    lemma: (process, outcome.split()[0])
    for process, steps in _PROCESSES.items()
    for outcomes in steps
    for outcome in outcomes.split("|")
    for lemma in outcome.split()
}
OPEN = frozenset([("decision", "pending"), ("case", "charge"), ("whereabouts", "missing"), ("service", "suspend")])
"""The steps that the next one makes untrue. Someone who is charged has still been arrested."""
_EMPTY = SPEECH | word_set("be have do get go make know want see comment give take come")
"""Verbs whose denial says too little to be compared."""


def states(tree: Tree) -> Iterator[BareValue]:
    """A state for each word of a process, and for the main statement of each clause, which another may deny."""
    for token, lemma in enumerate(tree.lemmas):
        dep, pos = tree.deps[token], tree.pos[token]
        predicate = dep in ("acomp", "attr", "oprd")
        known = _OUTCOMES.get(tree.words[token]) or _OUTCOMES.get(lemma)
        if known and known[0] == "intent" and (predicate or tree.deps[tree.heads[token]] == "attr"):
            noun = token if predicate else tree.heads[token]
            yield BareValue("state", "intent", *tree.extent(noun, 3), noun, words=frozenset([known[1]]))
            continue
        if lemma == "plead" or (lemma == "guilty" and tree.lemmas[tree.heads[token]] == "plead"):
            if lemma == "guilty":
                continue
            known = ("case", "convict" if tree.word(token + 1) == "guilty" else "charge")
        if tree.word(token - 1) == "pending" and known:
            known, predicate = ("decision", "pending"), tree.deps[token] != "compound"
        if not (predicate or (pos == "VERB" and dep not in ("amod", "compound"))):
            continue
        verb = tree.heads[token] if predicate else token
        thing = tree.child(token, ("dobj",)) or tree.subject(verb)
        if thing is None or not (
            known or (lemma not in _EMPTY and tree.child(verb, ("nsubj", "nsubjpass")) is not None)
        ):
            continue
        attribute, outcome = known or (tree.sentence.stems[token], "so")
        start = min([token, *(at for at in tree.children[verb] if token - 4 <= at and tree.deps[at] in ("neg", "aux"))])
        end = token + 1 + (lemma == "plead") * (1 + (tree.word(token + 1) == "not"))
        yield BareValue("state", attribute, start, min(end, len(tree.words)), token, thing, words=frozenset([outcome]))
