"""Text as words: folding, phrases, sentences, stems and negation. Nothing here knows about values or cases."""
