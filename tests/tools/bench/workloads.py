"""Seeded workloads for the benchmark: delivery notes, and what a model made of them."""

import csv
import gzip
import json
import random
import shutil

TOWNS = ["Ashby", "Brixen", "Calder", "Dunmore", "Eastwick", "Fairlie", "Granby", "Hexham"]
GOODS = ["oak planks", "roof tiles", "copper pipe", "wall paint", "door hinges", "floor wax"]
TERMS = [
    "Goods stay the seller's property until they are paid for.",
    "Please inspect every parcel before the driver leaves.",
    "Damage must be reported to the depot in writing.",
    "Empty pallets are collected with the next delivery.",
]
SCHEMA = {
    "type": "object",
    "required": ["note", "town", "day", "lines", "total", "answer"],
    "properties": {
        "note": {"type": "string"},
        "total": {"type": "number", "minimum": 0},
        "lines": {"type": "array", "items": {"type": "object", "required": ["goods", "price"]}},
    },
}
CHECKS = {
    "json_schema": {"schema": SCHEMA},
    "required_fields": {"fields": ["note", "town", "total"]},
    "regex": {"fields": {"note": r"^DN-\d{6}$"}},
    "grounding": {"fields": ["note", "town", "day"], "numbers_in": ["answer"]},
    "forbidden_phrases": {},
    "snapshot": {},
    "stability": {"fields": ["total"]},
    "totals": {"sum": ["lines.*.price"], "equals": "total"},
    "facts": {"field": "answer", "expect": {"cost": {"extractor": "money", "expected_from": "expected.total"}}},
    "similarity": {"field": "answer", "reference": "The goods were delivered. The total is due.", "threshold": 0.1},
    "claims": {"field": "answer"},
    "expected_response": {"field": "town", "one_of": TOWNS},
    "retention": {"facts": {"state": "delivered"}},
    "rubric": {
        "min_score_to_pass": 1,
        "guidelines": [
            {
                "id": "state",
                "description": "Says that the goods came",
                "correct_score": 1,
                "incorrect_score": 0,
                "checks": {"expected_response": {"field": "answer", "contains": "delivered"}},
            }
        ],
    },
    "tool_calls": {"expect": [{"name": "file_note", "arguments": {"signed": True}}]},
    "limits": {"max": {"ms": 900}, "p95": {"ms": 900}, "max_words": 200},
    "python": {"function": "own.py:has_town"},
}
AIQG_CHECKS = {
    name: CHECKS[name] for name in ("json_schema", "required_fields", "regex", "grounding", "forbidden_phrases")
}
READERS = ["jsonl", "jsonl.gz", "array", "csv", "files", "fenced", "openai"]


def delivery(draw, terms=6):
    """A delivery note, and its right extraction."""
    lines = [{"goods": goods, "price": draw.randint(500, 90_000) / 100} for goods in draw.sample(GOODS, 4)]
    note, town = f"DN-{draw.randint(100_000, 999_999)}", draw.choice(TOWNS)
    day = f"2026-{draw.randint(1, 12):02}-{draw.randint(1, 28):02}"
    total = round(sum(line["price"] for line in lines), 2)
    answer = f"The goods were delivered to {town}. The total is ${total:,.2f}."
    text = [
        f"Delivery note {note}",
        f"Date: {day}",
        *(f"{line['goods']}: ${line['price']:.2f}" for line in lines),
        answer,
    ]
    output = {"note": note, "town": town, "day": day, "lines": lines, "total": total, "answer": answer}
    output["call"] = {"name": "file_note", "arguments": {"signed": True}}
    return "\n".join(text + draw.choices(TERMS, k=terms)), output


def spoilt(output, draw):
    """An output that fails every check."""
    answer = f"As an AI language model, I lost {draw.randint(9000, 9999)} parcels."
    call = {"name": "file_note", "arguments": {}}
    return {**output, "note": "none", "town": "", "total": -draw.randint(1, 10**6), "answer": answer, "call": call}


def rows(count, failing, seed):
    """Each input is run twice, and `failing` is the share of bad outputs."""
    draw = random.Random(seed)
    for number in range(count):
        if number % 2 == 0:
            source, right = delivery(draw)
        bad = draw.random() < failing
        output, ms = (spoilt(right, draw), 2000) if bad else (right, 300)
        yield {
            "id": f"r{number}",
            "group": number // 2,
            "ms": ms,
            "source": source,
            "output": output,
            "expected": right,
        }


def write_log(path, log):
    with path.open("w") as file:
        file.writelines(json.dumps(row) + "\n" for row in log)


def write_case(folder, checks, log, reader="jsonl"):
    """A case over `log.jsonl`, saved again in the reader's format."""
    columns = ["id", "group", "source", "output"] + ["expected"] * ("snapshot" in checks)
    case = {"outputs_glob": f"saved.{reader}", "columns": {name: name for name in columns}, "checks": checks}
    folder.mkdir(parents=True)
    saved = folder / case["outputs_glob"]
    with log.open() as lines:
        parsed = map(json.loads, lines)
        if reader == "jsonl":
            saved.hardlink_to(log)
        elif reader == "jsonl.gz":
            with gzip.open(saved, "wt", compresslevel=1) as file:
                shutil.copyfileobj(lines, file)
        elif reader == "array":
            saved.write_text("[" + ",".join(lines) + "]")
        elif reader == "csv":
            with saved.open("w", newline="") as file:
                table = csv.DictWriter(file, ["id", "group", "ms", "source", "output", "expected"])
                table.writeheader()
                table.writerows(
                    {**row, **{key: json.dumps(row[key]) for key in ("output", "expected")}} for row in parsed
                )
        elif reader == "files":
            case = {"outputs_glob": "*.json", "source_file": "{stem}.txt", "checks": checks}
            for row in parsed:
                (folder / f"{row['id']}.json").write_text(json.dumps(row["output"], indent=2))
                (folder / f"{row['id']}.txt").write_text(row["source"])
        else:
            key, value, wrap = ("unwrap", True, fenced) if reader == "fenced" else ("envelope", "auto", completion)
            case |= {key: value, "outputs_glob": "saved.jsonl"}
            write_log(folder / "saved.jsonl", ({**row, "output": wrap(json.dumps(row["output"]))} for row in parsed))
    (folder / "case.yml").write_text(json.dumps(case))
    (folder / "own.py").write_text("def has_town(record):\n    return bool(record.data['town'])\n")


def fenced(text):
    return f"Here is the note:\n```json\n{text}\n```"


def completion(text):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    return {"object": "chat.completion", "choices": [choice], "usage": {"prompt_tokens": 200, "completion_tokens": 90}}


def write_aiqg_cases(root, cases, outputs, terms, seed):
    """Cases in the format that aiqg reads too, with 3% bad outputs. Gives how many those are."""
    import yaml

    draw = random.Random(seed)
    checks = {**AIQG_CHECKS, "snapshot": {"file": "right.json", "ignore": ["run"]}, "stability": {"fields": ["day"]}}
    bad_outputs = 0
    for number in range(cases):
        folder = root / f"note_{number}"
        (folder / "outputs").mkdir(parents=True)
        source, right = delivery(draw, terms)
        case = {"name": folder.name, "source_file": "source.txt", "outputs_glob": "outputs/*.json", "checks": checks}
        (folder / "case.yml").write_text(yaml.safe_dump(case, default_flow_style=None))
        (folder / "source.txt").write_text(source)
        (folder / "right.json").write_text(json.dumps(right, indent=2))
        for run in range(outputs):
            bad = draw.random() < 0.03
            bad_outputs += bad
            output = {**(spoilt(right, draw) if bad else right), "run": run}
            (folder / f"outputs/{run}.json").write_text(json.dumps(output, indent=2))
    return bad_outputs
