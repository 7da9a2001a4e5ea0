"""A blitz tournament with kills, judged by what its members were shown."""
