"""A person at a real browser, and a server whose answers can be held back."""

import os
import shutil
import socket
import time
from contextlib import contextmanager
from threading import Event, Thread
from urllib.parse import parse_qs, urlsplit

from flask import request
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.support.ui import Select, WebDriverWait
from werkzeug.serving import make_server

from graphstore.web.app import create_app
from graphstore.web.guard import HOST, Guard

PATIENCE = 120
DOUBLE_CLICK_SECONDS = 0.7
WATCH = """
const note = (fault) => sessionStorage.faults = (sessionStorage.faults ?? "") + fault + "\\n";
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
"""
DROP = """
const dataTransfer = new DataTransfer();
for (const [name, text] of Object.entries(arguments[0])) dataTransfer.items.add(new File([text], name));
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"The browser tests need {names[0]} on PATH; .ci/run shows how to install it."
    return found


def start(name, downloads):
    # Selenium would otherwise fetch drivers, and report its use.
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location, options.enable_bidi = program("firefox-esr", "firefox"), True
        options.add_argument("-headless")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in ("--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage"):
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


class Site:
    """The page on a free port."""

    def __init__(self, store):
        with socket.create_server((HOST, 0)) as listener:
            self.guard, self._open = Guard(listener.getsockname()[1]), Event()
            app = create_app(store, self.guard)
            app.before_request(self._hold)
            self._server = make_server(HOST, 0, app, threaded=True, fd=listener.fileno())
        self._open.set()
        self._held = ()
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def _hold(self):
        if request.method in self._held:
            self._open.wait(PATIENCE)

    @contextmanager
    def slow(self, *methods):
        """No such request is answered until the block is over."""
        self._held = methods or ("POST",)
        self._open.clear()
        try:
            yield
        finally:
            self._open.set()

    def close(self):
        self._server.shutdown()


class Person:
    def __init__(self, driver, site, downloads):
        self.driver, self.site, self._downloads, self._last_click = driver, site, downloads, (0, -99, -99)
        self.resize(1300, 900)
        driver.get(site.guard.link)
        self.home = driver.current_url
        self._arrive()

    def _arrive(self):
        self.js(WATCH)
        self.wait()

    def js(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition):
        return WebDriverWait(self.driver, PATIENCE, 0.03).until(lambda _: condition())

    def wait(self):
        """Until the page has nothing left to send or to draw."""
        self.until(lambda: not self.js("return document.body.hasAttribute('data-busy')"))

    def resize(self, width, height):
        if self.driver.name == "firefox":
            size = {"width": width, "height": height}
            self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=size)
        else:
            size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def open(self, address):
        self.driver.get(self.home + address)
        self._arrive()

    def reload(self):
        self.driver.refresh()
        self._arrive()

    def back(self):
        self.js("window.moved = false; addEventListener('popstate', () => window.moved = true); history.back()")
        self.until(lambda: self.js("return window.moved"))
        self.wait()

    def find(self, selector, text="", nth=0):
        script = """return [...document.querySelectorAll(arguments[0])].filter((element) =>
            element.textContent.includes(arguments[1]) && element.getClientRects().length)[arguments[2]]"""
        found = self.js(script, selector, text, nth)
        assert found, f"No {selector} has {text!r} in: {self.text('body')[:1500]}"
        return found

    def texts(self, selector):
        found = self.js("return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector)
        return [" ".join(text.split()) for text in found]

    def text(self, selector="main"):
        return " ".join(self.texts(selector))

    def value(self, selector):
        return self.find(selector).get_property("value")

    def _aim(self, element):
        """The element's middle, once a click there cannot be taken for the second half of a double click."""
        script = """arguments[0].scrollIntoView({ block: "center" });
            const box = arguments[0].getClientRects()[0]; return [box.x + box.width / 2, box.y + box.height / 2]"""
        (x, y), (then, last_x, last_y) = self.js(script, element), self._last_click
        if abs(x - last_x) + abs(y - last_y) < 20:
            time.sleep(max(0, then + DOUBLE_CLICK_SECONDS - time.monotonic()))
        return x, y

    def click(self, selector, text="", nth=0, wait=True, times=1):
        x, y = self._aim(self.find(selector, text, nth))
        chain = ActionChains(self.driver, duration=0)
        chain.w3c_actions.pointer_action.move_to_location(x, y)
        (chain.click() if times == 1 else chain.double_click()).perform()
        self._last_click = time.monotonic(), x, y
        if wait:
            self.wait()

    def double_click(self, selector, text="", nth=0):
        """The second half comes twice: before the answer, and at whatever is under the pointer after it."""
        with self.site.slow():
            self.click(selector, text, nth, wait=False, times=2)
        self.wait()
        late = """const [clientX, clientY] = arguments; document.elementFromPoint(clientX, clientY).dispatchEvent(
            new MouseEvent("click", { detail: 2, clientX, clientY, bubbles: true, cancelable: true }))"""
        self.js(late, *self._last_click[1:])
        self.wait()

    def confirm(self, answer):
        self.click("dialog button", answer, wait=False)
        self.until(lambda: not self.js("return document.querySelector('dialog').open"))
        self.wait()

    def tab(self, *names):
        for name in names:
            self.click(".tabs a", name)

    def keys(self, *keys, wait=True):
        ActionChains(self.driver).send_keys(*keys).perform()
        if wait:
            self.wait()

    def fill(self, selector, *keys):
        self.js("arguments[0].focus(); arguments[0].select()", self.find(selector))
        self.keys(*keys)

    def choose(self, selector, text):
        Select(self.find(selector)).select_by_visible_text(text)
        self.wait()

    def drop(self, files, wait=True):
        self.js(DROP, files)
        if wait:
            self.wait()

    def download(self, text, name):
        (file := self._downloads / name).unlink(missing_ok=True)
        self.click("a[download]", text)
        self.until(lambda: file.exists() and file.stat().st_size and len([*self._downloads.iterdir()]) == 1)
        content = file.read_bytes()
        file.unlink()
        return content

    def has_focus(self, selector):
        return self.js("return document.activeElement.matches(arguments[0])", selector)

    @property
    def view(self):
        return urlsplit(self.driver.current_url).path.rpartition("/")[2]

    @property
    def state(self):
        return {name: " ".join(values) for name, values in parse_qs(urlsplit(self.driver.current_url).query).items()}

    @property
    def said(self):
        return self.text("#said [role=status]")
