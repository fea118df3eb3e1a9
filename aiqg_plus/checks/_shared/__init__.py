"""What several checks are built from. Nothing here is a check."""
