def answer(messages):
    return {"kind": "capital", "capital": "Lima" if "Peru" in messages[-1]["content"] else ""}


def judge(messages):
    return '{"reason": "It is one line.", "answer": "yes"}'
