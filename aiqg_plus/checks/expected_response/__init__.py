"""The `expected_response` check."""
