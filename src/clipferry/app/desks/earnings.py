from clipferry.app.desks import Services


class EarningsDesk:
    def __init__(self, services: Services) -> None:
        self._services = services
