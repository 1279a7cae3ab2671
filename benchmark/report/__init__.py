"""One report object, and its renderers."""
