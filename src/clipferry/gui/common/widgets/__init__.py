"""Parts that the screens share. They know display values, and nothing of the application."""
