"""justly inside other libraries. Each adapter alone imports its library."""
