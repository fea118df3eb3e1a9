"""A source file's text. A PDF's pages are parted by form feeds."""

from aiqg_plus.base import files
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.extras import missing_extra
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES

PAGE_BREAK = "\f"
# PDFium joins a word that was hyphenated at a line's end, and leaves one of these where the hyphen stood.
_AS_PRINTED = str.maketrans({"\ufffe": "-\n", "\x02": "-\n", "\r": None, PAGE_BREAK: "\n"})


def is_pdf(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith(".pdf")


def read_source(path: str, encoding: str | None = None, limit: int = MAX_ITEM_BYTES) -> str:
    data = files.read_bytes(path, limit)
    if is_pdf(path):
        return _pdf_text(data, path)
    if data.startswith(b"%PDF-"):
        raise GateError("the file is a PDF", "end its name in .pdf", path)
    if data.startswith(b"PK\x03\x04"):
        raise GateError("the file is an archive or an office document", "save it as text or PDF", path)
    return files.decode(data, path, encoding, "source")


def _pdf_text(data: bytes, path: str) -> str:
    try:
        import pypdfium2
    except ImportError:
        raise missing_extra("pdf", f"reading {path}") from None
    pages = []
    try:
        with pypdfium2.PdfDocument(data) as document:
            for page in document:
                pages.append(page.get_textpage().get_text_range().translate(_AS_PRINTED))
                page.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise GateError("the PDF needs a password", "save a copy without one", path) from None
        raise GateError("the file is damaged, or is not a PDF", "save or download it again", path) from None
    if not any(page.strip() for page in pages):
        raise GateError("the PDF has no text, as a scan has none", "run OCR on it, or name a text file", path)
    return PAGE_BREAK.join(pages)
