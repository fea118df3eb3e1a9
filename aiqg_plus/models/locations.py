"""Where local models live. Nothing here goes online or imports a heavy library."""

import os
import re
from importlib.util import find_spec
from typing import Literal

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.extras import missing_extra

ModelKind = Literal["nli", "embedding"]

DEFAULT_MODELS: dict[ModelKind, str] = {
    "nli": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "embedding": "Xenova/all-MiniLM-L6-v2",
}
REVISIONS = {
    DEFAULT_MODELS["nli"]: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    DEFAULT_MODELS["embedding"]: "751bff37182d3f1213fa05d7196b954e230abad9",
}
"""The commits that the scores and thresholds were calibrated on."""
POOLING_FILE = "1_Pooling/config.json"
HOME_VARIABLE = "GATE_MODELS"
WEIGHTS = ("model.onnx", "onnx/model.onnx")
_HUB_NAME = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)?", re.ASCII)


class ModelFiles(Struct, frozen=True):
    """A model that is ready to run. Its folder also has `tokenizer.json` and `config.json`."""

    folder: str
    weights: str


def models_home() -> str:
    """The folder of prepared models and of their cached verdicts."""
    if home := os.environ.get(HOME_VARIABLE):
        return os.path.expanduser(home)
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    return os.path.join(cache, "aiqg-plus", "models")


def require_extra(kind: ModelKind, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise missing_extra(kind, f"the {kind} model")


def ready_files(folder: str) -> ModelFiles | None:
    if all(os.path.isfile(os.path.join(folder, name)) for name in ("tokenizer.json", "config.json")):
        for name in WEIGHTS:
            if os.path.isfile(weights := os.path.join(folder, name)):
                return ModelFiles(folder, weights)
    return None


def own_folder(name: str, base: str = "") -> str | None:
    """The user's folder that `name` stands for, relative to `base`; None where it is a name on the model hub."""
    folder = os.path.normpath(os.path.join(base, os.path.expanduser(name)))
    if os.path.isdir(folder):
        return folder
    if not _HUB_NAME.fullmatch(name):
        raise GateError(f"the model folder {folder} does not exist", "name a folder, or a model such as OWNER/NAME")
    return None


def prepared_folder(name: str, base: str = "") -> str:
    """Where `gate models` puts a model."""
    if folder := own_folder(name, base):
        from hashlib import sha256

        real = os.path.realpath(folder)
        name = f"{os.path.basename(real)}.{sha256(os.fsencode(real)).hexdigest()[:12]}"
    return os.path.join(models_home(), name.replace("/", "--"))


def locate_model(name: str, base: str = "") -> ModelFiles | None:
    """A user's folder with ONNX weights is used where it is; any other model must have been prepared."""
    folder = own_folder(name, base)
    return (ready_files(folder) if folder else None) or ready_files(prepared_folder(name, base))


def find_model(kind: ModelKind, name: str | None = None, base: str = "") -> ModelFiles:
    """The default model of this kind, or the one named. A missing model or extra is an error with the command."""
    require_extra(kind, "numpy", "onnxruntime", "tokenizers")
    name = name or DEFAULT_MODELS[kind]
    if files := locate_model(name, base):
        return files
    option = "" if name == DEFAULT_MODELS[kind] else f" --model {own_folder(name, base) or name}"
    raise GateError(f"the {kind} model {name} is not in {models_home()}", f"run: gate models {kind}{option}")
