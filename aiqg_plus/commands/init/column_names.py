"""What logs and evaluation tools call their columns."""

from typing import Any

from aiqg_plus.base.findings import spell
from aiqg_plus.commands.shared.fields import key_words

# Whole names, the likeliest first.
_EXPECTED = """expected expected_output expected_answer expected_response expected_label gold gold_answer gold_label
    golden_answer ground_truth ground_truths groundtruth ground_truth_answer reference references reference_answer
    reference_output reference_outputs ideal ideal_answer target truth true_label true_answer correct_answer"""
_OUTPUT = """output actual_output model_output llm_output response model_response llm_response completion prediction
    predicted predicted_label pred y_pred generation generated extraction extracted reply outputs"""
_SOURCE = """source source_text context contexts retrieved_contexts retrieved_context retrieval_context passages passage
    documents document source_documents retrieved_docs docs doc chunks ocr ocr_text transcript article"""
_INPUT = """input question prompt query user_input request instruction user_message user_query user_prompt problem
    question_text inputs"""
_ID = "id request_id custom_id row_id record_id example_id sample_id trace_id run_id uuid uid case_id test_id"

EXPECTED, OUTPUT, SOURCE, INPUT, ID = (names.split() for names in (_EXPECTED, _OUTPUT, _SOURCE, _INPUT, _ID))
GROUP = ["group", "group_id", "prompt_id", "input_id", "question_id"]
LABEL = ["label", "reviewed_ok", "is_correct", "correct", "ok", "passed", "human_label", "verdict", "approved"]
CALLS = ["tool_calls", "function_calls", "tools_called"]
WEAK_OUTPUT = ["answer", "result", "summary", "actual", "translation", "assistant"]
"""Next to a source or an input these are the output. Alone, they are fields of it."""
WEAK_INPUT = ["text", "message", "body", "ticket", "content"]

# Words within a longer name, such as `gpt_summary`.
_OUTPUT_WORDS = {*OUTPUT, *WEAK_OUTPUT, "responses", "answers", "predictions", "completions"}
_OUTPUT_WORDS |= {"antwort", "zusammenfassung", "respuesta", "resumen", "réponse", "résumé"}
_MODELS = ("gpt", "chatgpt", "claude", "sonnet", "llama", "gemini", "gemma", "mistral", "mixtral", "qwen", "deepseek")
_MADE = {"pred", "predicted", "prediction", "generated", "generation", "model", "llm", "actual"}
_GOLD = {"expected", "gold", "golden", "truth", "groundtruth", "reference", "ref", "ideal", "correct", "true", "human"}
_METRICS = """faithfulness groundedness relevancy relevance coherence fluency correctness helpfulness hallucination
    toxicity similarity precision recall accuracy acc stderr bleu rouge judge grader evaluator metric metrics"""
_REMARKS = """score scores reason reasoning rationale explanation feedback critique grade rating eval evaluation length
    tokens time latency cost error status id type format name"""
_METRIC_WORDS, _REMARK_WORDS = set(_METRICS.split()), set(_REMARKS.split())
_VERDICTS = {
    word: is_good
    for is_good, words in (
        (True, "1 1.0 true yes y pass passed ok good correct right accept accepted approved valid"),
        (False, "0 0.0 false no n fail failed bad incorrect wrong reject rejected invalid"),
    )
    for word in words.split()
}


def verdict_of(label: Any) -> bool | None:
    """Whether a label calls its output good. None where it is no verdict."""
    return _VERDICTS.get(spell(label).strip().lower())


def own_name(column: str) -> str:
    """The last part of `inputs.userQuery`, in snake case."""
    return "_".join(key_words(column.rpartition(".")[2]))


def names_metric(column: str) -> bool:
    """Whether an evaluation tool or a judge wrote the column."""
    return not _METRIC_WORDS.isdisjoint(key_words(column))


def names_remark(column: str) -> bool:
    """Whether the column says something about an output, such as its score or its length."""
    return names_metric(column) or not _REMARK_WORDS.isdisjoint(key_words(column)[-1:])


def names_gold(column: str) -> bool:
    return not _GOLD.isdisjoint(key_words(column))


def names_model(column: str) -> bool:
    """Whether the column is called after a model, as `gpt-4o` and `model_b` are."""
    words = key_words(column)
    is_numbered = len(words) == 2 and words[0] == "model" and len(words[1]) == 1
    return is_numbered or any(word.startswith(_MODELS) for word in words)


def names_output(column: str) -> bool:
    """Whether the column may be something that a model answered."""
    name = own_name(column)
    if names_remark(column) or names_gold(column) or name in SOURCE or name in INPUT:
        return False
    return names_model(column) or not _OUTPUT_WORDS.isdisjoint(key_words(name))


def names_prediction(column: str) -> bool:
    """Whether the name sets a model's answer apart from a right one, as `generated_answer` does from `answer`."""
    return names_model(column) or not _MADE.isdisjoint(key_words(column))
