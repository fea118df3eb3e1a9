"""The `grounding` check."""
