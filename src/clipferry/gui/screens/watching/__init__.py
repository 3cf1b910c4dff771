"""The dialogs for watched folders, stale prices and uploads made with another tool."""
