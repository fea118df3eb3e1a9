"""The optional parts of gate, and how to install one."""

from aiqg_plus.base.errors import GateError

_EMBEDDING = ("huggingface-hub>=0.30", "numpy>=1.26", "onnxruntime>=1.20", "tokenizers>=0.21,<1")
EXTRAS = {
    "dask": ("distributed>=2025.1",),
    "embedding": _EMBEDDING,
    "nli": (*_EMBEDDING, "onnx>=1.17", "torch>=2.5", "transformers>=4.48"),
    "parquet": ("pyarrow>=20",),
    "pdf": ("pypdfium2>=5",),
    "record": ("openai>=2.0", "python-dotenv>=1.0"),
}
"""As in pyproject.toml; a test compares the two."""


def missing_extra(extra: str, purpose: str) -> GateError:
    """The remedy names the extra's own packages: gate is on no registry, so its name there could be anyone's."""
    packages = " ".join(f'"{package}"' for package in EXTRAS[extra])
    return GateError(f"{purpose} needs the {extra} extra", f"in gate's environment, run: pip install {packages}")
