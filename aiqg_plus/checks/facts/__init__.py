"""The `facts` check."""
