"""The command: the only code that reads or writes."""
