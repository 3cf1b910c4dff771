"""The table of clips on Upload, and its edits."""
