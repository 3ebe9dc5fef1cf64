"""Static vectors for words and sentences, from the weights that wordllama's wheel holds."""

import functools
import hashlib
import importlib.util
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import Tokenizer


def word_vectors(words: Sequence[str]) -> np.ndarray:
    """[words, 256]. Telling words are the longer, so a text's vector is the sum of its words'."""
    tokenizer, table = _model()
    plain = (word.lower() if word.isupper() and len(word) > 3 else word for word in words)
    pieces = [tokenizer.encode(word, add_special_tokens=False).ids for word in plain]
    used, columns = np.unique([i for ids in pieces for i in ids], return_inverse=True)
    starts = np.cumsum([0, *map(len, pieces)])
    counts = csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(words), len(used))
    )
    return counts @ table[used.astype(int)].astype(np.float32)


def hashed_vectors(keys: Sequence[str]) -> np.ndarray:
    """[keys, 512]. Each is the bits of a key's hash, and so all but unrelated to any other."""
    digests = b"".join(hashlib.blake2b(key.encode(errors="replace")).digest() for key in keys)
    bits = np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(len(keys), 512)
    return bits.astype(np.float32) - 0.5


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


@functools.cache
def _model() -> tuple[Tokenizer, np.ndarray]:
    # Not imported, since that would configure the host's logging and might start a download.
    spec = importlib.util.find_spec("wordllama")
    assert spec and spec.origin, "wordllama is one of casum's dependencies"
    folder = Path(spec.origin).parent
    tokenizer = Tokenizer.from_file(str(folder / "tokenizers/l2_supercat_tokenizer_config.json"))
    return tokenizer, load_file(folder / "weights/l2_supercat_256.safetensors")["embedding.weight"]
