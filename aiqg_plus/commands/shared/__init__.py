"""What `init`, `audit` and `import` have in common."""
