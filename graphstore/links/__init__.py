"""Cross-document (CST) links between sentences."""
