"""Parquet as JSON Lines, a few rows at a time however large its row groups are. A row's number stands for its line."""

import os
from collections.abc import Iterator
from typing import Any, BinaryIO

import msgspec

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.extras import missing_extra
from aiqg_plus.readers import byte_stream
from aiqg_plus.readers.piece import Lines, Piece

_BATCH_ROWS = 200
# NaN, which is how pandas leaves a number out, is written as null.
_encoder = msgspec.json.Encoder(enc_hook=str, decimal_format="number")


def split_parquet(file: BinaryIO, name: str) -> Iterator[Piece]:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise missing_extra("parquet", "reading Parquet") from None
    try:
        table = ParquetFile(file, buffer_size=2**16, pre_buffer=False)
        bytes_a_row = os.fstat(file.fileno()).st_size / max(table.metadata.num_rows, 1)
        first, rows, data = 1, 0, bytearray()
        for batch in _batches(table):
            data += _encoder.encode_lines(batch)
            rows += len(batch)
            if len(data) >= byte_stream.PIECE_BYTES or rows >= byte_stream.PIECE_ROWS:
                yield Lines(int(rows * bytes_a_row), name, first, bytes(data))
                first, rows, data = first + rows, 0, bytearray()
        if rows:
            yield Lines(int(rows * bytes_a_row), name, first, bytes(data))
    except (pyarrow.ArrowException, ValueError, KeyError, TypeError, OverflowError) as error:
        raise GateError(f"the file cannot be read as Parquet: {error}", "export it again") from None


def _batches(table: Any) -> Iterator[list[dict[str, Any]]]:
    import pyarrow

    fields = table.schema_arrow
    if len(set(fields.names)) < len(fields):
        raise GateError("the table has a column twice", "rename one of them")
    # Python's own times end at microseconds.
    plain = pyarrow.schema(
        field.with_type(pyarrow.timestamp("us", field.type.tz)) if pyarrow.types.is_timestamp(field.type) else field
        for field in fields
    )
    has_bytes = any("binary" in str(field.type) for field in fields)
    for group in range(table.num_row_groups):
        for batch in table.iter_batches(_BATCH_ROWS, row_groups=[group], use_threads=False):
            rows = (batch if plain == fields else batch.cast(plain, safe=False)).to_pylist(maps_as_pydicts="strict")
            yield _decoded(rows) if has_bytes else rows


def _decoded(value: Any) -> Any:
    """Some writers store text as bytes. As Base64 no check could read it."""
    if isinstance(value, dict):
        return {_decoded(key): _decoded(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_decoded, value))
    return value.decode(errors="replace") if isinstance(value, bytes) else value
