"""One streaming engine: plan the cases, judge their outputs in pieces, and give the results back in order."""
