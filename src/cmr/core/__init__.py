"""Frozen values and pure functions: no disk, clock, environment or processes."""
