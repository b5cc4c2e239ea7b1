"""Cross-document links, and the figures that reports track."""
