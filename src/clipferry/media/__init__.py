"""What is in a video file: its facts, fingerprint, frames and thumbnail."""
