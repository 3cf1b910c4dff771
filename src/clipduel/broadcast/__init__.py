"""A duel's video: chunk ingest and playback, merging the recording, and publishing it to YouTube."""
