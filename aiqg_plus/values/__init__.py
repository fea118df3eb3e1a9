"""The one reader of typed values in text: numbers, money, units, dates, times, ids, emails and phones."""
