"""JSON: strict parsing, logs, arrays of rows, and the JSON inside a raw reply."""
