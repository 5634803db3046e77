"""An embedding model, and the index of its vectors."""
