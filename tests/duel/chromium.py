"""Headless Chromium with a fake camera, whose calls stay on loopback and can be cut."""

import selectors
import shutil
import socket
import threading
from contextlib import contextmanager

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

from clipduel.web.auth import SESSION_COOKIE

PATIENCE = 120_000
_FLAGS = [
    "--use-fake-ui-for-media-stream",
    "--autoplay-policy=document-user-activation-required",
    # Without a graphics card, imitating one takes more of the processor than the duel does.
    "--disable-gpu",
    "--disable-software-rasterizer",
    # Nothing leaves this machine.
    "--allow-loopback-in-peer-connection",
    "--disable-background-networking",
    "--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_LOOPBACK_ONLY = """{
  const add = RTCPeerConnection.prototype.addIceCandidate;
  RTCPeerConnection.prototype.addIceCandidate = async function ({ candidate, sdpMid }) {
    const words = candidate.split(" ");
    if (words[2].toLowerCase() !== "udp" || words[4] !== "127.0.0.1") return;
    words[5] = window.relayPort ?? words[5];
    return add.call(this, { candidate: words.join(" "), sdpMid });
  };
}"""
_COUNT_PICTURES = """(figure) => {
  const video = figure.querySelector("video:not([hidden])");
  if (video.paused || video.readyState < video.HAVE_CURRENT_DATA) return 0;
  const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 24 });
  canvas.getContext("2d").drawImage(video, 0, 0, 32, 24);
  return figure.pictures.add(canvas.toDataURL()).size;
}"""
_DESCRIBE_VIDEO = """(figure) => {
  const video = figure.querySelector("video:not([hidden])");
  const { id, paused, seeking, readyState, currentTime, error, buffered } = video;
  const ranges = Array.from(buffered, (_, index) => [buffered.start(index), buffered.end(index)]);
  return { id, paused, seeking, readyState, currentTime, ranges, error: error?.message };
}"""


class Chromium:
    def __init__(self, browser, arena):
        self._browser, self._arena = browser, arena
        self.errors = []

    def open(self, person, url, *scripts):
        """A page at phone size, in a browser profile of its own. `scripts` run before the page's."""
        context = self._browser.new_context(viewport={"width": 390, "height": 800})
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda failure: self.errors.append(failure.error))
        context.on("console", lambda line: print(person and person.username, line.text))
        context.on("dialog", lambda dialog: dialog.accept())
        for script in (_LOOPBACK_ONLY, *scripts):
            context.add_init_script(script)
        if person:
            self.sign_in(context, person)
        page = context.new_page()
        page.goto(url)
        return page

    def sign_in(self, context, person):
        token = self._arena.token(person)
        context.add_cookies([{"name": SESSION_COOKIE, "value": token, "url": "http://127.0.0.1"}])


@contextmanager
def chromium(arena, frames_a_second=10):
    """Fails at the end if a page's script has thrown."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "These tests need Chromium on the PATH. On Debian: apt-get install chromium"
    flags = [f"--use-fake-device-for-media-stream=fps={frames_a_second}", *_FLAGS]
    with sync_playwright() as playwright:
        browser = Chromium(playwright.chromium.launch(executable_path=program, args=flags), arena)
        yield browser
        assert browser.errors == [], browser.errors


class UdpRelay:
    """Carries a call's packets between two ports on loopback, and drops them while `is_cut`."""

    def __init__(self):
        self.is_cut = False
        self._is_open = True
        self._sockets = [socket.socket(type=socket.SOCK_DGRAM) for _ in range(2)]
        for end in self._sockets:
            end.bind(("127.0.0.1", 0))
        # One for each side's page.
        self.scripts = [f"window.relayPort = {end.getsockname()[1]};" for end in self._sockets]
        self._thread = threading.Thread(target=self._forward)
        self._thread.start()

    def _forward(self):
        browsers = {}
        with selectors.DefaultSelector() as selector:
            for end, other in (self._sockets, self._sockets[::-1]):
                selector.register(end, selectors.EVENT_READ, other)
            while self._is_open:
                for key, _ in selector.select(0.1):
                    packet, sender = key.fileobj.recvfrom(65536)
                    if sender[0] == "127.0.0.1" and not self.is_cut:
                        browsers[key.fileobj] = sender
                        if key.data in browsers:
                            key.data.sendto(packet, browsers[key.data])

    def close(self):
        self._is_open = False
        self._thread.join()
        for end in self._sockets:
            end.close()


def sees_moving(page, *sides):
    for side in sides:
        figure = page.locator(f".side[data-side={side}]").element_handle()
        figure.evaluate("(figure) => { figure.pictures = new Set() }")
        try:
            page.wait_for_function(f"(figure) => ({_COUNT_PICTURES})(figure) > 5", arg=figure, polling=100)
        except PlaywrightTimeout:
            raise AssertionError(f"The {side} stands still: {figure.evaluate(_DESCRIBE_VIDEO)}") from None


def studio_shows(page, **states):
    """Waits for its own `situation`, or for the state of its `peer`."""
    for name, state in states.items():
        expect(page.locator("#studio")).to_have_attribute(f"data-{name}", state, timeout=PATIENCE)


def shows(page, text):
    page.get_by_text(text).locator("visible=true").first.wait_for()
