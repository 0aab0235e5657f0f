"""What characters and escapes do on a terminal. Knows nothing of paragraphs or documents."""
