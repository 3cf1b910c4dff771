"""Measurements too long for the test suite. They talk to the practice server, on loopback."""
