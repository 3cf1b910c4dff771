from clipferry.app.desks import Services


class DashboardDesk:
    def __init__(self, services: Services) -> None:
        self._services = services
