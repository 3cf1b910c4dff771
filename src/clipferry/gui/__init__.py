"""The window. A view shows plain values from its ViewModel, which alone talks to the application."""
