from clipferry.app.desks import Services


class SchedulingDesk:
    def __init__(self, services: Services) -> None:
        self._services = services
