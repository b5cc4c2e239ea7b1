"""The local page: a thin shell over `GraphStore`."""
