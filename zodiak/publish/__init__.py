"""From notebooks and results to pages, documents and sites that need no Python."""
