from aiqg_plus.source import Source
from aiqg_plus.values.locale import get_locale


def test_rows_with_one_json_source_each_quote_their_own_line():
    written = '{"plan": "gold", "fee": 49.9}'
    for file, line in [("a.jsonl", 3), ("a.jsonl", 4), ("b.jsonl", 1)]:
        source = Source.from_value(written, get_locale("en_US"), file, line)
        quote = source.quote(*source.find(49.9))
        assert (quote.file, quote.line, quote.text[quote.start : quote.end]) == (file, line, "49.9")
