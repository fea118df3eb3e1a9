"""Fetching a model and turning it into ONNX. Only `gate models` imports this."""

import os
import shutil
import tempfile
import warnings
from collections.abc import Callable

from aiqg_plus.base.atomic import unwritable
from aiqg_plus.base.errors import GateError
from aiqg_plus.models.locations import (
    POOLING_FILE,
    REVISIONS,
    WEIGHTS,
    ModelFiles,
    ModelKind,
    locate_model,
    own_folder,
    prepared_folder,
    ready_files,
    require_extra,
)

_TOKENIZER_FILES = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")


def prepare_model(kind: ModelKind, name: str, progress: Callable[[str], None]) -> ModelFiles:
    """Make the model ready to run, unless it is. It appears in its folder whole or not at all."""
    require_extra(kind, "numpy", "onnxruntime", "tokenizers")
    if files := locate_model(name):
        return files
    target = prepared_folder(name)
    try:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".preparing-", dir=os.path.dirname(target)) as scratch:
            original = own_folder(name)
            if original is None:
                progress(f"downloading {name}")
                original = _download(kind, name, os.path.join(scratch, "original"))
            if ready_files(original):
                built = original
            else:
                progress("converting it to ONNX")
                built = _export(kind, name, original, os.path.join(scratch, "built"))
                if os.path.isfile(pooling := os.path.join(original, POOLING_FILE)):
                    shutil.copytree(os.path.dirname(pooling), os.path.dirname(os.path.join(built, POOLING_FILE)))
            shutil.rmtree(target, ignore_errors=True)
            os.replace(built, target)
    except OSError as error:
        raise unwritable(target, error) from None
    files = ready_files(target)
    assert files is not None
    return files


def _download(kind: ModelKind, name: str, folder: str) -> str:
    require_extra(kind, "huggingface_hub")
    import huggingface_hub

    try:
        info = huggingface_hub.model_info(name, revision=REVISIONS.get(name))
        offered = {file.rfilename for file in info.siblings or ()}
        # Pickled weights can run code as they load, so they are never fetched.
        weights = next((file for file in (*WEIGHTS, "model.safetensors") if file in offered), None)
        if weights is None or "tokenizer.json" not in offered:
            remedy = "choose a model with tokenizer.json and either model.onnx or model.safetensors"
            raise GateError(f"{name} does not have the files that gate needs", remedy)
        if weights not in WEIGHTS:
            _require_exporter()
        wanted = ["config.json", "tokenizer.json", POOLING_FILE, *_TOKENIZER_FILES, weights, f"{weights}_data"]
        for file in wanted:
            if file in offered:
                huggingface_hub.hf_hub_download(name, file, revision=info.sha, local_dir=folder)
    except GateError:
        raise
    except Exception as error:  # The hub client passes on the errors of whichever HTTP library it uses.
        remedy = "check the name and the connection, or pass a folder that holds the model to --model"
        raise GateError(f"{name} cannot be downloaded: {_first_line(error)}", remedy) from None
    return folder


def _require_exporter() -> None:
    # Whatever the model's kind, it is this extra that has the exporter.
    require_extra("nli", "torch", "transformers", "onnx")


def _export(kind: ModelKind, name: str, original: str, folder: str) -> str:
    _require_exporter()
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    loader = transformers.AutoModelForSequenceClassification if kind == "nli" else transformers.AutoModel
    traced = os.path.join(os.path.dirname(folder), WEIGHTS[0])
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(original, local_files_only=True)
        model = loader.from_pretrained(original, local_files_only=True, use_safetensors=True).float().eval()
        # A decoder's cache is of use only in generating, and cannot be traced.
        model.config.use_cache = False
        tokenizer.save_pretrained(folder)
        model.config.save_pretrained(folder)
        sample = tokenizer("A first sentence.", "And a second one.", return_tensors="pt")
        names = [key for key in ("input_ids", "attention_mask", "token_type_ids") if key in sample]
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            torch.onnx.export(
                model,
                (),
                traced,
                kwargs={key: sample[key] for key in names},
                input_names=names,
                dynamic_axes={key: {1: "tokens"} for key in names},
                opset_version=17,
                dynamo=False,
            )
        del model
        _save_for_loading(traced, os.path.join(folder, WEIGHTS[0]))
    except Exception as error:  # Any architecture's own code runs here.
        remedy = "choose a transformers model with safetensors weights, or a folder with model.onnx"
        raise GateError(f"{name} cannot be converted: {_first_line(error)}", remedy) from None
    return folder


def _save_for_loading(traced: str, path: str) -> None:
    """A model loads much faster with its constants folded, and its weights in a file that can be memory-mapped."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # The higher levels suit only the machine and the version that they ran on.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = path
    weights = f"{os.path.basename(path)}_data"
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", weights)
    options.log_severity_level = 4
    onnxruntime.disable_telemetry_events()
    onnxruntime.InferenceSession(traced, options, providers=["CPUExecutionProvider"])


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
