from importlib.util import find_spec

import pytest

from aiqg_plus.base.errors import GateError
from aiqg_plus.readers.source_files import read_source
from tests.support.project import need


@pytest.fixture(autouse=True)
def pdfium():
    need(find_spec("pypdfium2"), "needs the pdf extra")


def pdf(*pages):
    """A PDF with these lines on each page."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        text = "BT /F 11 Tf 14 TL 50 780 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        page = f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>"
        objects += [page, f"<</Length {len(text)}>>stream\n{text}\nendstream"]
    body, places = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        places += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"xref\n0 {size}\n0000000000 65535 f \n{places}trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{len(body)}\n"
    return f"{body}{end}%%EOF\n".encode("cp1252")


LEASE = pdf(["Lease for Café Müller, a manu-", "facturer"], [], ["Rent: $1,150.00"])


def test_the_text_is_read_as_it_is_printed(tmp_path):
    (tmp_path / "a.PDF").write_bytes(LEASE)
    pages = read_source(str(tmp_path / "a.PDF")).split("\f")
    assert pages == ["Lease for Café Müller, a manu-\nfacturer", "", "Rent: $1,150.00"]


def test_a_pdf_grounds_values_and_evidence_names_its_page(project):
    outputs = {"shop": "Café Müller", "rent": 1150}, {"shop": "Café Müller", "rent": 1250}
    checks = {"grounding": {"fields": ["shop", "rent"]}}
    run = project.judge(checks, *outputs, files={"lease.pdf": LEASE}, source_file="lease.pdf")
    assert (run.statuses, "lease.pdf:3" in run.out) == (["pass", "fail"], True)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.pdf", pdf([], [" "]), "has no text"),
        ("a.pdf", LEASE[:100], "damaged"),
        ("a.pdf", b"", "damaged"),
        ("a.txt", LEASE, "end its name in .pdf"),
        ("a.docx", b"PK\x03\x04\x14\x00", "save it as text or PDF"),
    ],
    ids=range(5),
)
def test_a_source_without_readable_text_is_an_error_that_says_so(tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(GateError, match=said):
        read_source(str(tmp_path / name))
