"""Where the sentences of a summary came from."""
