"""The peers' side of the benchmark. `speed.py` runs this in the peers' own environment.

    peers.py graphrag|lexrank|pytextrank CORPUS.jsonl MODEL_FOLDER

The first two print the seconds of their work alone, without imports and loading. pytextrank is timed from outside.
"""

import asyncio
import json
import re
import sys
import time
from pathlib import Path


def graphrag(texts, model):
    from graphrag.config.models.extract_graph_nlp_config import TextAnalyzerConfig
    from graphrag.index.operations.build_noun_graph.build_noun_graph import build_noun_graph
    from graphrag.index.operations.build_noun_graph.np_extractors.factory import create_noun_phrase_extractor
    from graphrag_cache.noop_cache import NoopCache

    units = [" ".join(words[i : i + 75]) for words in map(str.split, texts) for i in range(0, len(words), 75)]

    class Units:
        async def length(self):
            return len(units)

        async def __aiter__(self):
            for number, text in enumerate(units):
                yield {"id": str(number), "text": text}

    extractor = create_noun_phrase_extractor(TextAnalyzerConfig(extractor_type="syntactic_parser", model_name=model))
    start = time.perf_counter()
    asyncio.run(build_noun_graph(Units(), extractor, True, NoopCache()))
    print(time.perf_counter() - start)


def lexrank(texts, model):
    import spacy
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    class Words:
        to_words = staticmethod(re.compile(r"\w+").findall)

    splitter = spacy.blank("en")
    splitter.add_pipe("sentencizer")
    paragraphs = [Paragraph([Sentence(s.text, Words) for s in doc.sents]) for doc in splitter.pipe(texts)]
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    start = time.perf_counter()
    summarizer(ObjectDocumentModel(paragraphs), 5)
    print(time.perf_counter() - start)


def pytextrank(texts, model):
    import pytextrank  # noqa: F401 - registers the component
    import spacy

    nlp = spacy.load(model)
    nlp.add_pipe("textrank")
    for sentence in nlp("\n\n".join(texts))._.textrank.summary(limit_phrases=15, limit_sentences=5):
        print(sentence)


if __name__ == "__main__":
    peer, corpus, folder = sys.argv[1:]
    lines = Path(corpus).read_text(encoding="utf-8").splitlines()
    {"graphrag": graphrag, "lexrank": lexrank, "pytextrank": pytextrank}[peer](
        [json.loads(x)["text"] for x in lines], folder
    )
