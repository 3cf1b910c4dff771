"""One clip's own editor, which the queue and the calendar open."""
