"""`gate init`: a first case, from a template or drafted from real outputs."""
