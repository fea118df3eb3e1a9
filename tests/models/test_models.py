"""`gate models`, and the claims check with a real entailment model."""

import json
import socket
import sqlite3
from contextlib import closing

import pytest

from aiqg_plus.models.locations import DEFAULT_MODELS, locate_model
from aiqg_plus.models.nli import CACHE_FILE
from tests.support.project import need, need_extra

SOURCE = "The bakery shuts its doors on Mondays. Its owner trained in Lyon for two years before she came home."


@pytest.fixture
def home(tmp_path_factory):
    need_extra("embedding")
    return tmp_path_factory.mktemp("models")


def run_nli(project, home, *outputs, arguments=(), env=None, **options):
    case = {"outputs_glob": "log.jsonl", "columns": {"output": "text"}, "source_file": "source.txt"}
    case["checks"] = {"claims": {"verifier": "nli", **options}}
    project.write({"case.yml": case, "source.txt": SOURCE, "log.jsonl": [{"text": text} for text in outputs]})
    return project.run(*arguments, env={"GATE_MODELS": str(home), **(env or {})})


def test_the_list_says_what_to_run(project, home):
    run = project.gate("models", env={"GATE_MODELS": str(home)})
    assert run.code == 0
    assert "not here; run: gate models nli" in run.out
    assert str(home) in run.out


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({}, "run: gate models nli"),
        ({"model": "someone/other"}, "run: gate models nli --model someone/other"),
        ({"model": "./nowhere"}, "nowhere does not exist"),
    ],
)
def test_a_missing_model_is_an_error(project, home, options, says):
    run = run_nli(project, home, "The bakery shuts on Mondays.", **options)
    assert run.code == 2
    assert says in run.said


@pytest.mark.parametrize(
    ("labels", "says"),
    [(["negative", "positive"], "not an entailment model"), (["entailment", "not_entailment"], "cannot be loaded")],
)
def test_a_wrong_or_broken_model_is_an_error(project, home, labels, says):
    config = {"id2label": dict(enumerate(labels))}
    project.write({"own/config.json": config, "own/tokenizer.json": {}, "own/model.onnx": b"cut short"})
    run = run_nli(project, home, "The bakery closes on Mondays.", model="own")
    assert run.code == 2
    assert says in run.said


def test_a_failed_download_leaves_nothing_behind(project, home):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        run = project.gate("models", "embedding", env={"GATE_MODELS": str(home), "HF_ENDPOINT": hub, "NO_PROXY": "*"})
    assert run.code == 2
    assert "cannot be downloaded" in run.said
    assert list(home.iterdir()) == []


def test_a_folder_of_safetensors_is_converted_and_gives_the_same_numbers(project, home, monkeypatch):
    need_extra("nli")
    import torch
    import transformers

    from aiqg_plus.models.nli import entailment_of
    from aiqg_plus.models.prepare import prepare_model

    torch.manual_seed(0)
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "bakery", "shuts", "opens"]
    tokenizer = transformers.BertTokenizer(vocab={word: number for number, word in enumerate(vocabulary)})
    labels = dict(enumerate(["CONTRADICTION", "NEUTRAL", "ENTAILMENT"]))
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8}
    config = transformers.BertConfig(vocab_size=len(vocabulary), id2label=labels, initializer_range=1.0, **sizes)
    model = transformers.BertForSequenceClassification(config).eval()
    for part in (tokenizer, model):
        part.save_pretrained(project.path / "tiny")
    monkeypatch.setenv("GATE_MODELS", str(home))
    files = prepare_model("nli", str(project.path / "tiny"), print)

    pair = ("the bakery shuts the bakery", "the bakery opens")
    expected = model(**tokenizer(*pair, return_tensors="pt")).logits[0].log_softmax(0).tolist()
    assert list(entailment_of(files, *pair)) == pytest.approx(expected[::-1], abs=1e-4)
    assert run_nli(project, home, "The bakery closes on Mondays.", model="tiny").code in (0, 1)


def test_the_model_reads_meaning_and_its_cache_changes_nothing(project, home):
    files = locate_model(DEFAULT_MODELS["nli"])
    need(files, "run: gate models nli")
    outputs = {
        "The shop is closed on Mondays.": "pass",
        "The owner studied abroad.": "pass",
        "The owner came home before she trained.": "fail",
        "Its owner trained in Lyon for 5 years.": "fail",
        "The bakery shuts its doors on Mondays.": "pass",
    }
    first = run_nli(project, home, *outputs, model=files.folder)
    assert first.statuses == list(outputs.values()), json.dumps(first.checks)
    with closing(sqlite3.connect(home / CACHE_FILE)) as cache:
        assert cache.execute("SELECT count(*) FROM answers").fetchone()[0] == 3

    cached = run_nli(project, home, *outputs, model=files.folder, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert cached.lines == first.lines
    assert not any(library in cached.err for library in ("onnxruntime", "huggingface_hub", "torch"))

    (home / CACHE_FILE).write_bytes(b"not a database" * 100)
    assert run_nli(project, home, *outputs, model=files.folder, arguments=("--jobs", 2)).lines == first.lines


def test_an_embedding_model_is_pooled_as_its_folder_says(project):
    need_extra("embedding")
    files = locate_model(DEFAULT_MODELS["embedding"])
    need(files, "run: gate models embedding")
    scores = []
    for mode in ("mean_tokens", "cls_token", "max_tokens"):
        project.write({f"{mode}/1_Pooling/config.json": {f"pooling_mode_{mode}": True}})
        for name in ("tokenizer.json", "config.json", "onnx"):
            (project.path / mode / name).symlink_to(f"{files.folder}/{name}")
        options = {"method": "embedding", "model": mode, "reference": "The shop is shut."}
        scores.append(project.judge({"similarity": options}, "Trains run late.").checks[0].get("score"))
    mean, first, most = scores
    assert mean < first
    assert most is None
