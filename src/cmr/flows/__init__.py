"""One module per use case, joining the core and the shell."""
