"""Runs the steps that follow an upload. What each one does is the platform's."""
