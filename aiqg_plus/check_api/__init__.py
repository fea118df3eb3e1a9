"""What a check is written with: `@check`, `Record`, option types and masking."""
