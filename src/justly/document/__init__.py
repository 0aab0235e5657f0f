"""Finds the paragraphs of a document. Knows nothing of breaking them."""
