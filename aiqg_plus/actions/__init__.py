"""What `gate run`, `report`, `explain` and `snapshot` do."""
