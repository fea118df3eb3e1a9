"""The run that an output records: its turns, and the calls made in them."""

from typing import Any

from aiqg_plus.base.row import Reply, ToolCall
from aiqg_plus.check_api.output import Record
from aiqg_plus.readers.json.wrapping import has_channels
from aiqg_plus.readers.providers.find_calls import search_json, search_text, with_json_calls


def run_of(record: Record) -> Reply:
    row, unwrap = record.row, record.setup.settings.unwrap
    if row.reply is not None and row.reply.turns:
        return with_json_calls(row.reply, unwrap)
    if not row.is_text:
        return search_json(row.output)
    return search_text(row.output if has_channels(row.output) else record.text, unwrap)


def calls_made(record: Record) -> list[ToolCall]:
    return run_of(record).tool_calls


def calls_in_json(value: Any) -> list[ToolCall]:
    return search_json(value).tool_calls
