"""One module per part of the report: from a `Study` to tables, figures and text."""
