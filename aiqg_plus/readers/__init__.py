"""Recorded files as rows: JSON, text, logs, spreadsheets and the responses of providers."""
