"""The builds: parts, drawings and enclosures. `make drawings` rebuilds what is generated."""
