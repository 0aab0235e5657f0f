"""Sets one paragraph. Knows nothing of documents."""
