from PySide6.QtWidgets import QWidget

from clipferry.gui.products.viewmodel import ProductsViewModel
from clipferry.gui.theme import Look


class ProductsView(QWidget):
    def __init__(self, look: Look, model: ProductsViewModel) -> None:
        super().__init__()
