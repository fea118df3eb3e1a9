"""What `facts`, `retention` and `similarity` are built from."""
