"""What Clipferry asks of the operating system: autostart, sleep, restarts and runtime tuning."""
