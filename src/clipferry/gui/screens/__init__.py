"""A folder for each screen or dialog, with its `*_view.py` and `*_viewmodel.py` files."""
