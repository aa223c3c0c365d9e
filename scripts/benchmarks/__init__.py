"""The parts of scripts/bench. Each is a function that yields rows of the table."""
