"""The `tool_calls` check."""
