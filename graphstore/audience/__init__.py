"""What a reader likes and knows, and how a topic widens the core graph."""
