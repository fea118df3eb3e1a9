"""`gate import`: other tools' files as cases."""
