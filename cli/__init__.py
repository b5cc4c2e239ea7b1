"""The command line: thin shells over `GraphStore`."""
