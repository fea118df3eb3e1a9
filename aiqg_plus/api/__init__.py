"""The Python API. Import its names from `aiqg_plus` itself."""
