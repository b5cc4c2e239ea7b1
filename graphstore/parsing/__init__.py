"""From text to sentences, their parses and their document graph."""
