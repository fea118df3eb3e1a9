"""The rules that find a claim wrong, one kind of error a file."""
