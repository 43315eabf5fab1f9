"""WebKit, which every browser on an iPhone is. Selenium drives the system's own build of it."""

import shutil

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

_LOAD = """
const [src, onload] = arguments;
Object.assign(document.querySelector("iframe"), { src, onload: () => onload() });
"""


def browser():
    driver = shutil.which("WebKitWebDriver")
    assert driver, "install webkit2gtk-driver"
    return webdriver.WebKitGTK(service=Service(driver))


class Frame:
    """As much of Playwright's as the sweep needs. `script` runs in each page."""

    def __init__(self, driver, server, script):
        self._driver, self._script = driver, script
        driver.get(server.gm_link)
        driver.get(f"{server.url}/join/none")
        driver.execute_script(f"{script} sweep.addFrame()")

    def goto(self, url):
        self._driver.switch_to.default_content()
        self._driver.execute_async_script(_LOAD, url)
        self._driver.switch_to.frame(0)
        self._driver.execute_script(self._script)

    def evaluate(self, expression, argument=None):
        call = "const value = {}; return typeof value === 'function' ? value(arguments[0]) : value"
        return self._driver.execute_script(call.format(expression), argument)
