"""Results as data: their file format, baselines, and the verdict that follows from them."""
