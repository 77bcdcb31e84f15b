"""The `rental-demo` command and the work behind each of its subcommands."""
