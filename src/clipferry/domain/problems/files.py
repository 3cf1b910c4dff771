"""What can be wrong with a video file, or the files beside it."""
