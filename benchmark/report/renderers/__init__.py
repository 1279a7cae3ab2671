"""One module per output format. Each keeps text from being read as markup or as a formula."""
