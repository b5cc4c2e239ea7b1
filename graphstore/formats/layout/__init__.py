"""From words with their places on printed pages, whether set in type or recognised in a scan, to running text."""
