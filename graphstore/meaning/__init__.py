"""Small local encoders that entail, rank and embed. They write no text, and no text leaves the machine."""
