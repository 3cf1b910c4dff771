"""From folders on disk to clips in the queue."""
