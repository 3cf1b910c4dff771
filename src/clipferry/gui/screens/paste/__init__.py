"""The dialog that makes products from pasted share texts, or from three typed values."""
