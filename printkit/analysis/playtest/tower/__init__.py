"""The rule engine for Falling Tower."""
