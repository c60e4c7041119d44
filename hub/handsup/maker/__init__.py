"""A builder's tools: flashing boards, checking a table, and running it as a service."""
