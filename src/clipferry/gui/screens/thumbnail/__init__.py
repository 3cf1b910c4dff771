"""Choosing one clip's thumbnail: its picture and its style."""
