"""Sentence embeddings from an ONNX model, for the opt-in layer of matching."""

import os
from functools import cache
from typing import Any

from stages.common.errors import MemoriseError, UsageError

_TOKENS = 256  # the model was trained on no more


class Embedder:
    def __init__(self, model: str) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            import onnxruntime
            from tokenizers import Tokenizer, Truncation

            weights, vocabulary = _in_folder(model) if os.path.isdir(model) else _download(model)
        except ImportError as error:
            raise UsageError(
                f"Embeddings need {error.name}. Install memorise again with its extra `embeddings`."
            ) from error
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the same sums in the same order, on any machine
        try:
            self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(vocabulary)
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_TOKENS)
            self._tokenizer = tokenizer.compile()
        except Exception as error:  # neither library has a common base class
            raise MemoriseError(f"The model {model} cannot be loaded ({error}). Fetch it again.") from error
        self._vectors: dict[str, Any] = {}

    def similarity(self, a: str, b: str) -> float:
        return round(float(self.vector(a) @ self.vector(b)), 4)

    def vector(self, text: str) -> Any:
        """The mean of the tokens' vectors, at length 1. One text at a time, so that none affects another."""
        import numpy as np

        if text not in self._vectors:
            ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
            known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
            inputs = {wanted.name: known[wanted.name] for wanted in self._session.get_inputs()}
            output = self._session.run(None, inputs)[0][0]
            vector = output.mean(axis=0) if output.ndim == 2 else output
            self._vectors[text] = vector / (np.linalg.norm(vector) or 1)
        return self._vectors[text]


@cache
def embedder_of(model: str) -> Embedder:
    return Embedder(os.path.expanduser(model))


def _in_folder(folder: str) -> tuple[str, str]:
    places = (os.path.join(folder, "onnx", "model.onnx"), os.path.join(folder, "model.onnx"))
    weights, vocabulary = next(filter(os.path.isfile, places), None), os.path.join(folder, "tokenizer.json")
    if not weights or not os.path.isfile(vocabulary):
        raise UsageError(
            f"{folder} is no model: it must hold tokenizer.json and model.onnx or onnx/model.onnx."
        )
    return weights, vocabulary


def _download(model: str) -> tuple[str, str]:
    """From the hub's local cache if it is there, so that the network is used only once."""
    from huggingface_hub import hf_hub_download

    def fetch(name: str) -> str:
        try:
            return str(hf_hub_download(model, name, local_files_only=True))
        except OSError:
            return str(hf_hub_download(model, name))

    try:
        return fetch("onnx/model.onnx"), fetch("tokenizer.json")
    except Exception as error:  # the hub's errors come from several libraries
        cause = str(error).partition("\n")[0]
        raise MemoriseError(
            f"The model {model} is no folder and cannot be downloaded ({cause}). "
            "Check the network, or name a folder in the rule notes.embeddings.model."
        ) from error
