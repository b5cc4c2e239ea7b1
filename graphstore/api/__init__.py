"""The `GraphStore` object, put together from one class a subject."""
