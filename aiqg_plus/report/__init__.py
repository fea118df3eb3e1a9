"""The reports. Each is fed the same stream of results."""
