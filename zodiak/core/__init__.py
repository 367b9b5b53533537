"""What every layer shares: errors, translation, number formats, tables and files."""
