"""Reads pages and fills in their forms, as a browser without JavaScript would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Form:
    address: str
    values: dict = field(default_factory=dict)
    names: set = field(default_factory=set)


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.status, self.path, self.html = response.status_code, response.url.path, response.text
        self.text, self.tags, self.forms = "", [], []
        self._field = None
        self.feed(response.text)
        self.text = " ".join(self.text.replace("\u2068", "").replace("\u2069", "").split())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags.append((tag, given))
        if tag == "form":
            self.forms.append(Form(given.get("action", self.path)))
        elif tag in ("input", "textarea", "select", "button") and "name" in given:
            form, self._field = self.forms[-1], given["name"]
            form.names.add(self._field)
            if tag == "input" and (given["type"] not in ("radio", "checkbox", "file") or "checked" in given):
                form.values[self._field] = given["value"]
        elif tag == "option" and ("selected" in given or self._field not in self.forms[-1].values):
            self.forms[-1].values[self._field] = given["value"]

    def handle_data(self, data):
        self.text += data
        if self.lasttag == "textarea":
            self.forms[-1].values.setdefault(self._field, data.strip())

    def form(self, action, target=None):
        """The first form with this action, or that posts to this address."""
        for form in self.forms:
            is_on_target = target is None or form.values.get("target") == str(target)
            if form.values.get("do", form.address) == action and is_on_target:
                return form
        raise AssertionError(f"{self.path} has no form {action}: {self.text}")


class Reader:
    def __init__(self, client, language="en"):
        self.client = client
        client.headers.pop("X-CSRF-Token", None)
        client.headers["Accept-Language"] = language

    def open(self, address):
        self.page = Page(self.client.get(address, follow_redirects=True))
        return self.page

    def send(self, action, target=None, *, status=200, files=None, **typed):
        form = self.page.form(action, target)
        assert set(typed) <= form.names
        sent = self.client.post(form.address, data=form.values | typed, files=files, follow_redirects=True)
        self.page = Page(sent)
        assert self.page.status == status, self.page.text
        return self.page
