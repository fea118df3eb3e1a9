"""The `similarity` check."""
