"""From a document to its result: the steps that are the same for every syntax."""
