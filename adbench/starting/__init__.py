"""Starting a method or a workspace."""
