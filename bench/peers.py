"""Prints the seconds that another parser takes over a text, once its model is loaded.

Usage: peers.py spacy MODEL TEXT | peers.py udpipe MODEL TEXT
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

Parser = Callable[[str], None]


def load_spacy(name: str) -> Parser:
    import spacy

    nlp = spacy.load(name, exclude=["ner"])

    def parse(text: str) -> None:
        for doc in nlp.pipe(text.strip().split("\n\n")):
            if not doc.has_annotation("DEP"):
                sys.exit(f"{name} has no parser")

    return parse


def load_udpipe(path: str) -> Parser:
    from ufal.udpipe import Model, Pipeline, ProcessingError

    model = Model.load(path)
    if model is None:
        sys.exit(f"{path}: not a UDPipe 1 model")

    def parse(text: str) -> None:
        greedy = "beam_search=1"
        error = ProcessingError()
        Pipeline(model, "tokenize", Pipeline.DEFAULT, greedy, "conllu").process(
            text, error
        )
        if error.occurred():
            sys.exit(error.message)

    return parse


def main() -> None:
    peer, model, path = sys.argv[1:]
    parse = {"spacy": load_spacy, "udpipe": load_udpipe}[peer](model)
    text = Path(path).read_text(encoding="utf-8")
    start = time.perf_counter()
    parse(text)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
