"""Answer, with the transformers library, what a model makes of some sentences.

Standard input holds JSON: "sentences" as lists of words, and "layers". Standard output
gets the model's folder, each word's subwords, and its mean state in each layer.
"""

import json
import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from transformers import AutoModel, AutoTokenizer


def main(name: str) -> None:
    request = json.load(sys.stdin)
    folder = Path(hf_hub_download(name, "tokenizer.json")).parent
    tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
    model = AutoModel.from_pretrained(name, use_safetensors=True).eval()
    subwords: list[list[int]] = []
    vectors: list[list[float]] = []
    for words in request["sentences"]:
        tokens = tokenizer(words, is_split_into_words=True, return_tensors="pt")
        with torch.no_grad():
            states = model(**tokens, output_hidden_states=True).hidden_states
        rows = torch.cat([states[layer][0] for layer in request["layers"]], dim=1)
        for word in range(len(words)):
            own = [i for i, owner in enumerate(tokens.word_ids()) if owner == word]
            subwords.append(tokens["input_ids"][0, own].tolist())
            vectors.append(rows[own].mean(dim=0).tolist())
    answer = {"folder": str(folder), "subwords": subwords, "vectors": vectors}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
