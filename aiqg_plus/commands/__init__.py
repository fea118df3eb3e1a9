"""What each command does. `cli` only parses the flags."""
