"""`gate audit`: mutation testing of a case, and its agreement with the user's own labels."""
