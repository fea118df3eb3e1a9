"""The stated limits. Past one comes a quick error that names it."""

MAX_ITEM_BYTES = 64 * 2**20
MAX_DEPTH = 200
MAX_CASE_BYTES = 2**20
MAX_COMPARISONS = 250_000
"""Of items, to pair one list whose order does not count."""
REGEX_SECONDS = 1.0
MOST_TIMEOUTS = 3
"""After so many the run is lost anyway, and a second for every output would only delay saying so."""
