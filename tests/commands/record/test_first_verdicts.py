"""Verdicts on claims as the first release stored them: without a lead-in, and on passages of its own choice."""

import hashlib
import json

SOURCE = ["Bikes ride free.", *(f"Pier {name} has a kiosk." for name in "ABCDEFG")]


def stored(claim, passages):
    key = hashlib.sha256(json.dumps(["old", "claim", claim, "\n\n".join(passages), ""]).encode()).hexdigest()[:32]
    return {"output": "a.txt", "question": claim, "answer": "supported", "reason": "Edited", "model": "old", "key": key}


def test_they_hold_until_the_text_changes_and_recording_asks_for_none_again(recorder):
    verdicts = [{"format": 1, "model": "old"}, stored("Bikes ride free.", [SOURCE[0], *SOURCE[3:]])]
    output = "On the ferry:\n\n- Bikes ride free.\n"
    recorder.write(
        {
            "case.yml": {"outputs_glob": "a.txt", "source_file": "s.md", "checks": {"claims": {"verifier": "judge"}}},
            "a.txt": output,
            "s.md": "\n\n".join(["Bikes cost $2.", *SOURCE[1:]]),
            "judge.verdicts": "".join(json.dumps(line) + "\n" for line in verdicts),
        }
    )
    assert recorder.run().code == 2
    recorder.write({"s.md": "\n\n".join(SOURCE)})
    assert recorder.run().code == 0
    assert "0 recorded, 1 kept" in recorder.record().out
    (_, carried) = recorder.lines("judge.verdicts")
    assert (carried["question"], carried["reason"]) == ("On the ferry: Bikes ride free.", "Edited")
    assert recorder.run().code == 0
    recorder.write({"a.txt": output.replace("ferry", "bus")})
    assert recorder.run().code == 2
