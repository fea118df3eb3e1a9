"""What every layer shares: errors, findings, settings, paths, limits and safe file access."""
