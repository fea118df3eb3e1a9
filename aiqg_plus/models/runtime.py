"""Running a prepared model with ONNX Runtime."""

import os
from functools import cache
from typing import Any

import msgspec

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import read_text
from aiqg_plus.models.locations import ModelFiles

MAX_TOKENS = 512


class Encoder:
    """A tokenizer and its network."""

    def __init__(self, files: ModelFiles, max_tokens: int) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        # The workers of `--jobs` are the parallelism, and one thread sums in one order on every run.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        onnxruntime.disable_telemetry_events()
        try:
            self.tokenizer = Tokenizer.from_file(os.path.join(files.folder, "tokenizer.json"))
            self._session = onnxruntime.InferenceSession(files.weights, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Both libraries raise bare Exceptions.
            raise _broken(files, error) from None
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(max_tokens)
        self._inputs = [given.name for given in self._session.get_inputs()]

    def run(self, text: str, pair: str | None = None) -> Any:
        """The network's first output for one text or pair: logits, or a row of states for each token.

        Texts are never batched: padding would make a result depend on its neighbours, and a CPU gains nothing.
        """
        import numpy

        first, second = (part and part.encode(errors="replace").decode() for part in (text, pair))
        encoded = self.tokenizer.encode(first or "", second)
        given = {"input_ids": encoded.ids, "attention_mask": encoded.attention_mask, "token_type_ids": encoded.type_ids}
        feed = {name: numpy.array([given[name]], dtype=numpy.int64) for name in self._inputs}
        return self._session.run(None, feed)[0][0]


def read_config(files: ModelFiles, name: str = "config.json") -> dict[str, Any]:
    try:
        return msgspec.json.decode(read_text(os.path.join(files.folder, name)), type=dict[str, Any])
    except msgspec.MsgspecError as error:
        raise _broken(files, error) from None


def _broken(files: ModelFiles, error: Exception) -> GateError:
    remedy = "replace its files, or remove the folder and run gate models again"
    return GateError(f"the model cannot be loaded: {error}", remedy, files.folder)


@cache
def load_encoder(files: ModelFiles, max_tokens: int = MAX_TOKENS) -> Encoder:
    """The model, loaded once a process. Input past `max_tokens` is cut."""
    return Encoder(files, max_tokens)
