"""What follows the bytes. Each step is retried alone, and looks before it repeats a write."""
