"""Chunks in, chunks out, and afterwards one video on YouTube."""
