"""From inputs to stored documents, with their links left current."""
