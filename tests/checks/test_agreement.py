"""Five checks read a text for one fact, and must give one answer."""

import pytest

from tests.support.project import Project

# A sentence, the extractor and the value of its fact, the texts that state the fact, and those that do not.
TABLE = [
    ("The deposit is $250.", "money", "$250",
     ["The deposit is $250.00.", "The deposit is 250 dollars.", "The deposit is USD 250.",
      "The deposit is two hundred and fifty dollars.", "The deposit is $250, not $300.",
      "The deposit is not $300 but $250.", "The deposit was $200 but is now $250.",
      "There is no fee, and the deposit is $250.", "Don't worry, the deposit is $250."],
     ["The deposit is $205.", "The deposit is €250.", "The deposit is $2,500.", "The deposit is not $250.",
      "The deposit isn't 250 dollars.", "The deposit is no longer $250.", "The deposit won't be $250.",
      "The deposit was never $250.", "The deposit is $300, not $250.", "The deposit is $300 instead of $250."]),
    ("The lease ends on 9 May 2027.", "date", "2027-05-09",
     ["The lease ends on May 9th, 2027.", "The lease ends on 2027-05-09."],
     ["The lease ends on 19 May 2027.", "The lease ends on 9 May 2028.", "The end of the lease is not on 9 May 2027."]),
    ("The ferry leaves at 4:45 PM.", "time", "4:45 PM",
     ["The ferry leaves at 16:45."],
     ["The ferry leaves at 4:45 AM.", "The ferry leaves at 5:15 PM, not 4:45 PM."]),
    ("The discount is 15%.", "percentage", "15%",
     ["The discount is 15 percent.", "The discount is fifteen per cent."],
     ["The discount is 1.5%.", "The discount is no longer 15%."]),
    ("The hall has 1,200 seats.", "number", "1200",
     ["The hall has 1200 seats.", "The hall has twelve hundred seats."],
     ["The hall has 12,000 seats.", "The hall does not have 1,200 seats."]),
    ("The mill opened in 1987.", "number", "1987",
     ["The mill opened on 2 May 1987."],
     ["The mill opened on 2 May 1978."]),
    ("Your booking is RX-204.", "id", "RX-204",
     ["Your booking is rx-204."],
     ["Your booking is RX-2045.", "Your booking is not RX-204."]),
    ("The address is kim@example.org.", "email", "kim@example.org",
     ["The address is Kim@Example.org."],
     ["The address is joakim@example.org.", "The address is no longer kim@example.org."]),
    ("The desk is on 202-555-0143.", "phone", "202-555-0143",
     ["The desk is on (202) 555 0143."],
     ["The desk is on 202-555-0134."]),
    ("Your guide is Nora Vale.", "person", "Nora Vale",
     ["Your guide is Dr. Nora Vale.", "Your guide is Nora Vale, not Omar Reyes."],
     ["Your guide is Nora Quinn.", "Your guide is not Nora Vale.", "Your guide is Nora Vale-Smith."]),
    ("The depot is in Virginia.", "location", "Virginia",
     ["The depot is in Virginia, not in Ohio."],
     ["The depot is in Ohio.", "The depot is in West Virginia.", "The depot is no longer in Virginia."]),
    ("The invoice is paid.", "categorical", "paid",
     ["The invoice is now paid."],
     ["The invoice is not yet paid.", "The invoice is unpaid."]),
    ("La fianza es de 250 €.", "money", "250 €",
     ["La fianza es de 250,00 €.", "La fianza es de doscientos cincuenta euros.", "Sin embargo, la fianza es de 250 €.",
      "La fianza era de 200 € pero ahora es de 250 €."],
     ["La fianza es de 520 €.", "La fianza no es de 250 €.", "La fianza ya no es de 250 €."]),
    ("El contrato termina el 9 de mayo de 2027.", "date", "2027-05-09",
     ["El contrato termina el 2027-05-09."],
     ["El contrato termina el 9 de marzo de 2027."]),
    ("Die Kaution ist 250 €.", "money", "250 €",
     ["Die Kaution ist 250,00 Euro.", "Die Kaution ist 250 €, nicht 300 €.",
      "Die Kaution war 200 € und ist jetzt 250 €."],
     ["Die Kaution ist 520 €.", "Die Kaution ist nicht 250 €.", "Die Kaution ist nicht mehr 250 €."]),
    ("Der Vertrag endet am 9. Mai 2027.", "date", "2027-05-09",
     ["Der Vertrag endet am 2027-05-09."],
     ["Der Vertrag endet am 9. Juni 2027."]),
    ("La caution est de 250 €.", "money", "250 €",
     ["La caution est de 250,00 euros.", "Pas de souci, la caution est de 250 €.",
      "La caution était de 200 € mais elle est maintenant de 250 €."],
     ["La caution est de 520 €.", "La caution n'est pas de 250 €.", "La caution n'est plus de 250 €."]),
    ("Залог составляет 250 €.", "money", "250 €",
     ["Залог составляет 250,00 €."],
     ["Залог составляет 520 €.", "Залог не 250 €.", "Залог не составляет 250 €."]),
    ("De borg is 250 €.", "money", "250 €", ["De borg is € 250."], ["De borg is niet 250 €."]),
    ("押金是250元。", "number", "250", ["押金是250.00元。"], ["押金是520元。", "押金不是250元。"]),
]  # fmt: skip

# A sentence, its fact, and a text that says that the fact is out of date.
SUPERSEDED = [
    ("The deposit is $250.", "money", "$250", "The deposit was $250 but is now $300."),
    ("The deposit is $250.", "money", "$250", "The deposit used to be $250 and is currently $300."),
    ("The exam is on 9 May 2027.", "date", "2027-05-09", "The exam was on 9 May 2027 but is now on 2 June 2027."),
    ("The depot is in Leeds.", "location", "Leeds", "The depot was in Leeds but is now in Derby."),
    ("Your guide is Nora Vale.", "person", "Nora Vale", "Your guide was Nora Vale but is now Omar."),
    ("La fianza es de 250 €.", "money", "250 €", "La fianza era de 250 € pero ahora es de 300 €."),
    ("Die Kaution ist 250 €.", "money", "250 €", "Die Kaution war 250 € und ist jetzt 300 €."),
    ("La caution est de 250 €.", "money", "250 €", "La caution était de 250 € mais elle est maintenant de 300 €."),
]

# The same, for a text that denies a verb before the value.
DENIED_VERBS = [
    ("The lease ends on 9 May 2027.", "date", "2027-05-09", "The lease does not end on 9 May 2027."),
    ("Termina el 9 de mayo de 2027.", "date", "2027-05-09", "No termina el 9 de mayo de 2027."),
    ("Der Vertrag endet am 9. Mai 2027.", "date", "2027-05-09", "Der Vertrag endet nicht am 9. Mai 2027."),
]

CHECKS = ("grounding", "facts", "retention", "similarity", "claims")
ROWS = [
    (sentence, extractor, value, text, dict.fromkeys(CHECKS, "pass" if text in stating else "fail"))
    for sentence, extractor, value, stating, others in TABLE
    for text in (*stating, *others)
]
# `grounding` sees the value and not what is said of it, and a field may ask for a former price or a missed date.
ROWS += [(*row, dict.fromkeys(CHECKS, "fail") | {"grounding": "pass"}) for row in SUPERSEDED + DENIED_VERBS]
# A vaguer date omits the day and contradicts nothing, and an omission only lowers the score of `similarity`.
VAGUER = ("The lease ends on 9 May 2027.", "date", "2027-05-09", "The lease ends in May 2027.")
ROWS.append((*VAGUER, dict.fromkeys(CHECKS, "fail") | {"similarity": "pass"}))


def case_of(sentence, extractor, value, text):
    """`text` is the source of the two checks that have one, and the answer of the other three."""
    checks = {
        "grounding": {"fields": ["value"]},
        "claims": {"field": "sentence"},
        "facts": {"field": "text", "expect": {"it": {"extractor": extractor, "expected": value}}},
        "retention": {"field": "text", "facts": {"it": value}},
        "similarity": {"field": "text", "reference": sentence, "threshold": 0.3},
    }
    return {
        "case.yml": {"outputs_glob": "output.json", "source_file": "source.txt", "checks": checks},
        "output.json": {"value": value, "sentence": sentence, "text": text},
        "source.txt": text,
    }


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("agreement"))
    for number, row in enumerate(ROWS):
        project.write({f"{number:03}/{name}": content for name, content in case_of(*row[:4]).items()})
    return project.run().outputs


@pytest.mark.parametrize("number", range(len(ROWS)), ids=[row[3] for row in ROWS])
def test_the_checks_agree(outputs, number):
    assert {check["check"]: check["status"] for check in outputs[number]["checks"]} == ROWS[number][4]
