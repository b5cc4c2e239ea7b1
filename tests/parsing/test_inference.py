"""The quicker layers take the place of spaCy's own, and give the same parse."""

from collections import Counter

import numpy as np
import spacy

from graphstore.parsing.inference import speed_up
from graphstore.runtime.models import locate


def test_quicker_layers_are_in_use_and_change_no_result():
    nlp = spacy.load(locate("en_core_web_sm"), exclude=["ner"])
    text = "The harbour master closed the ferry ramp on Monday, and the ferry stayed in Brell."
    before, model = nlp(text), nlp.get_pipe("tok2vec").model
    speed_up(model)
    after, layers = nlp(text), Counter(layer.name for layer in model.walk())
    assert (layers["embed_once"], layers["fused_maxout"], layers["maxout"]) == (1, 5, 0)
    assert np.allclose(after.tensor, before.tensor, atol=1e-3)
    assert [(t.tag_, t.dep_, t.head.i) for t in after] == [(t.tag_, t.dep_, t.head.i) for t in before]
