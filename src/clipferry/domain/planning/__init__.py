"""Decides what each clip of an import will be published as."""
