"""Who is who: the people, organisations and places that reports name."""
