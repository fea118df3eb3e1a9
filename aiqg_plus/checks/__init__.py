"""The checks: a file each, listed in `index`."""
