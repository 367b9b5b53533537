"""The arena that every game shares."""
