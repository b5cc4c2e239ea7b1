"""What happened when: dated events, each told once."""
