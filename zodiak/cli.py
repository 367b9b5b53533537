"""The `zodiak` command."""
