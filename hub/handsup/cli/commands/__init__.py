"""One module for each subcommand, which it calls `command`."""
