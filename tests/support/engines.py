"""Drives Firefox and WebKit through the same few calls, finding things by XPath."""

import os
import subprocess
from contextlib import contextmanager

from tests.support.site import eventually, free_port

FOUND = """const found = document.evaluate(arguments[0], document, null, 7, null);
return Array.from({ length: found.snapshotLength }, (_, at) => found.snapshotItem(at))
  .filter((each) => each.getClientRects().length).map((each) => each.innerText);"""
# As a person would, it brings the control clear of the sticky bar, and lets a tap's cover go.
READY = """const target = document.evaluate(arguments[0], document, null, 9, null).singleNodeValue;
if (!target || document.readyState !== "complete") return false;
target.scrollIntoView({ block: "center", behavior: "instant" });
const { left, top, width, height } = target.getClientRects()[0] || {};
const [x, y] = [left + width / 2, top + height / 2];
return Boolean(width) && target.contains(document.elementFromPoint(x, y));"""
FIREFOX_PREFS = {
    "network.dns.disabled": True,  # so that it can reach nothing but 127.0.0.1
    "network.proxy.type": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "intl.accept_languages": "en",
}


class Engine:
    """Selenium and Marionette name their calls alike. `passing` are a changing page's errors."""

    def __init__(self, driver, go, passing):
        self.driver, self.go, self.passing = driver, go, passing

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, path):
        return self.driver.find_element("xpath", path)

    def until(self, probe, wanted):
        def attempt():
            try:
                return probe()
            except self.passing:
                return False

        try:
            return eventually(attempt, 60)
        except AssertionError:
            page = self.run("return document.body.innerText")
            raise AssertionError(f"No {wanted} in:\n{page}") from None

    def texts(self, path):
        """Waits for something to be drawn at `path`."""
        return self.until(lambda: self.run(FOUND, path), path)

    def see(self, text):
        self.until(lambda: text in " ".join(self.run(FOUND, "//body")[0].split()), text)
        assert self.run("return document.documentElement.scrollWidth <= innerWidth")

    def click(self, path):
        self.until(lambda: self.run(READY, path) and not self.find(path).click(), path)

    def press(self, name):
        named = f'starts-with(normalize-space(), "{name}") or @aria-label="{name}"'
        self.click(f"//main//*[self::a or self::button or self::summary][{named}]")

    def type(self, label, text):
        labelled = f'@id=//label[starts-with(normalize-space(), "{label}")]/@for'
        self.fill(f'//input[{labelled} or @aria-label="{label}"]', text)

    def fill(self, path, text):
        self.click(path)
        self.find(path).send_keys(text)


class Firefox(Engine):
    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)


@contextmanager
def firefox(program, folder):
    from marionette_driver import errors
    from marionette_driver.marionette import Marionette

    driver = Marionette(
        bin=program("firefox-esr"),
        app="fxdesktop",
        port=free_port(),
        headless=True,
        prefs=FIREFOX_PREFS,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=390, height=800)  # it stops at its own least width
        yield Firefox(driver, driver.navigate, errors.MarionetteException)
    finally:
        driver.cleanup()


@contextmanager
def webkit(program, folder):
    from selenium.common import WebDriverException
    from selenium.webdriver import WebKitGTK, WebKitGTKService

    driver_path = program("WebKitWebDriver")  # given a path, Selenium looks for no download
    screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "600x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            env = {
                "PATH": os.environ["PATH"],
                "HOME": str(folder),
                "DISPLAY": f":{xvfb.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU to do it
                "NO_AT_BRIDGE": "1",
            }
            log = str(folder / "webkit.log")
            with WebKitGTK(
                service=WebKitGTKService(driver_path, env=env, log_output=log)
            ) as driver:
                driver.set_window_size(390, 800)
                yield Engine(driver, driver.get, WebDriverException)
        finally:
            xvfb.terminate()
