"""What the screens share: the session, the theme, display values and widgets."""
