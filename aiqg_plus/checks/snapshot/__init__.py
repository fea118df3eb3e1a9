"""The `snapshot` check."""
