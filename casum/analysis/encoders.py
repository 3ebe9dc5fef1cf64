"""Running the optional models. They score and point at text, and write none."""

import contextlib
import functools
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Encoding, Tokenizer

from casum.analysis.vectors import unit
from casum.document import Span
from casum.errors import InputError
from casum.models import ENCODER, JUDGE, RANKER, READER, Model
from casum.salience.devices import available_devices
from casum.salience.isolation import isolated

_MOST_TOKENS = 256
_BATCH_TOKENS = 600
"""Texts of like length go in small batches, since padding costs as much as words."""
_LONGEST_ANSWER = 30  # tokens
_HEADS = {
    ENCODER: "AutoModel",
    RANKER: "AutoModelForSequenceClassification",
    READER: "AutoModelForQuestionAnswering",
    JUDGE: "AutoModelForSequenceClassification",
}

_lock = threading.Lock()  # so that two of the app's sessions don't each load a model


class Encoders:
    """The models that are on this machine. Ask `has` before using one."""

    def __init__(self, device: str = "auto") -> None:
        self._device = available_devices()[0] if device == "auto" else device
        self._folders = {model: model.folder() for model in _HEADS}

    def has(self, model: Model) -> bool:
        return self._folders[model] is not None

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text."""
        vectors = {
            at: output["last_hidden_state"][: len(encoding)].mean(axis=0)
            for at, encoding, output in self._run(ENCODER, texts)
        }
        return unit(np.array([vectors[at] for at in range(len(texts))]))

    def rank(self, question: str, passages: Sequence[str]) -> np.ndarray:
        """How much each passage has to do with the question, as a logit."""
        return self._logits(RANKER, [(question, passage) for passage in passages])[:, 0]

    def entail(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """The chances that each pair's first text contradicts, and entails, its second."""
        chances = np.exp(self._logits(JUDGE, pairs))
        return (chances / chances.sum(axis=1, keepdims=True))[:, :2]

    def read(self, question: str, passages: Sequence[tuple[str, str]]) -> list[tuple[float, Span]]:
        """For each (context, sentence): the words of the sentence that answer best, and by how
        much they beat "no answer"."""
        found = {}
        for at, encoding, output in self._run(READER, [(question, a + b) for a, b in passages]):
            skip, offsets = len(passages[at][0]), np.array(encoding.offsets)
            inside = np.flatnonzero((np.array(encoding.sequence_ids) == 1) & (offsets[:, 1] > skip))
            starts, ends = output["start_logits"], output["end_logits"]
            scores = starts[inside, None] + ends[None, inside] - starts[0] - ends[0]
            allowed = np.tril(np.triu(np.ones(scores.shape, bool)), _LONGEST_ANSWER)
            if not allowed.any():  # the context alone filled the model's window
                found[at] = -np.inf, (0, 0)
                continue
            first, last = np.unravel_index(
                np.where(allowed, scores, -np.inf).argmax(), scores.shape
            )
            span = max(offsets[inside[first], 0] - skip, 0), offsets[inside[last], 1] - skip
            found[at] = float(scores[first, last]), (int(span[0]), int(span[1]))
        return [found[at] for at in range(len(passages))]

    def _logits(self, model: Model, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        logits = {at: output["logits"] for at, _, output in self._run(model, pairs)}
        return np.array([logits[at] for at in range(len(pairs))])

    def _run(
        self, model: Model, inputs: Sequence[Any]
    ) -> Iterator[tuple[int, Encoding, dict[str, np.ndarray]]]:
        """Each input's index, tokens and outputs, in no set order."""
        with _lock:
            tokenizer, _ = _load(model, self._folders[model], "cpu")
        encodings = [tokenizer.encode(*([x] if isinstance(x, str) else x)) for x in inputs]
        waiting = sorted(range(len(inputs)), key=lambda at: -len(encodings[at]))
        while waiting:
            size = max(_BATCH_TOKENS // len(encodings[waiting[0]]), 1)
            size *= 1 if self._device == "cpu" else 20
            batch, waiting = waiting[:size], waiting[size:]
            outputs = self._forward(model, [encodings[at] for at in batch])
            for row, at in enumerate(batch):
                yield at, encodings[at], {name: values[row] for name, values in outputs.items()}

    def _forward(self, model: Model, batch: list[Encoding]) -> dict[str, np.ndarray]:
        try:
            with _lock:
                _, network = _load(model, self._folders[model], self._device)
            with _inference(self._device):
                inputs = _padded(batch, network.config, self._device)
                return {name: value.numpy(force=True) for name, value in network(**inputs).items()}
        except RuntimeError:  # such as a GPU out of memory
            if self._device == "cpu":
                raise
            self._device = "cpu"
            return self._forward(model, batch)


def _padded(batch: list[Encoding], config: Any, device: str) -> dict[str, torch.Tensor]:
    def table(field: str, filler: int) -> torch.Tensor:
        rows = [getattr(each, field) + [filler] * (len(batch[0]) - len(each)) for each in batch]
        return torch.tensor(rows, dtype=torch.int64, device=device)

    inputs = {"input_ids": table("ids", config.pad_token_id)}
    inputs["attention_mask"] = table("attention_mask", 0)
    return inputs | ({"token_type_ids": table("type_ids", 0)} if config.type_vocab_size > 1 else {})


@contextlib.contextmanager
def _inference(device: str) -> Iterator[None]:
    # On one thread: more gain little, and stall for a minute when the cores are busy.
    with isolated(torch.device(device)), torch.no_grad(), torch.device(device):
        yield


@functools.cache
def _load(model: Model, folder: Path, device: str) -> tuple[Tokenizer, Any]:
    import transformers

    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # Building its layers must not use up the host program's random numbers.
        with torch.random.fork_rng(devices=[]), torch.inference_mode(False), torch.device("cpu"):
            head = getattr(transformers, _HEADS[model])
            network = head.from_pretrained(folder, local_files_only=True, dtype=torch.float32)
    except Exception as error:  # tokenizers and safetensors raise plain Exceptions
        raise InputError(
            f"The copy of {model.name} on this machine is damaged. Run casum fetch --again."
        ) from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_TOKENS)
    return tokenizer, network.eval().to(device)
