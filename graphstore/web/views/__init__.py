"""The views, a module for each group. A view reads its request, calls `GraphStore` and fills a template."""
