"""One file per method. A file here is a method; there is no registry."""
