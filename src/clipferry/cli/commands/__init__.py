"""A module for each group of commands. `cli.parser` names their functions."""
