"""The frame around the screens: the side bar, the practice band, questions and messages."""
