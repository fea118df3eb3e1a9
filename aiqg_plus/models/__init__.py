"""The optional local models: where they live, how they are prepared, and how they run."""
