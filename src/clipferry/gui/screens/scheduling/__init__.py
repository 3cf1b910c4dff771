"""The dialog that gives an import its schedule."""
