"""Drives one headless Chromium through the DevTools protocol, on a pair of pipes."""
import json
import os
import select
import subprocess
from pathlib import Path

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
         "--remote-debugging-pipe"]

# What every script may use.
HELPERS = """
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const plain = (found) => found.textContent.replaceAll('\\u00a0', ' ');
const texts = (selector, root) => all(selector, root).map(plain);
const press = (label, root) => all('button', root).find((found) => plain(found) === label).click();
const section = (title) => all('section').find((found) => plain(found).startsWith(title));
const column = (name) => texts(`td[data-name="${name}"]`);
function choose(label, value) {
  const control = all(`[aria-label="${label}"]`)[0];
  control.value = value;
  control.dispatchEvent(new Event(control.type === 'search' ? 'input' : 'change'));
}
"""

# The elements that stick out of the window or of their box, or whose figure is broken over lines.
SPILLS = """
const lines = (found) => {
  const range = document.createRange();
  range.selectNodeContents(found);
  return new Set([...range.getClientRects()].map(({top}) => Math.round(top))).size;
};
const right = document.documentElement.clientWidth;
return [...all('main *').filter((found) => found.getBoundingClientRect().right > right),
        ...all('section, td').filter((found) => found.scrollWidth > found.clientWidth + 1),
        ...all('.figures b, td.number').filter((found) => lines(found) > 1)].map(plain);
"""

# Where each label is written on a canvas: [canvas, text, left, right, middle].
LABELS = """
window.labels = [];
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function(text, x, y, most = Infinity) {
  const width = Math.min(this.measureText(text).width, most);
  labels.push([this.canvas.className, text, x, x + width, y]);
  fillText.apply(this, arguments);
};
dispatchEvent(new Event('resize'));
CanvasRenderingContext2D.prototype.fillText = fillText;
return labels.filter(([, text]) => text);
"""


class Browser:
    """One tab. An error in a page's script, or a request for anything else, fails the next call."""

    def __init__(self, profile):
        # Chromium does not start as root with its sandbox. It listens on 3 and answers on 4.
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *FLAGS,
             *as_root, f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread, self.events, self.session, self.calls = b"", [], {}, 0
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self):
        self.process.stdin.close()
        self.process.wait(timeout=60)

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], 300)[0], "Chromium is silent"
            chunk = self.process.stdout.read(1 << 20)
            assert chunk, "Chromium has ended"
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        method = message.get("method")
        assert "error" not in message and method != "Runtime.exceptionThrown", message
        if method == "Network.requestWillBeSent":
            assert message["params"]["type"] == "Document", message
        self.events.append(method)
        return message

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params} | self.session
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.calls:
            pass
        return message["result"]

    def open(self, page, width=1280, dark=False):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900,
                  deviceScaleFactor=1, mobile=False)
        self.set_dark(dark)
        self.events.clear()
        self.call("Page.navigate", url=Path(page).as_uri())
        while "Page.loadEventFired" not in self.events:
            self.receive()
        return self

    def set_dark(self, dark):
        self.call("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}])

    def __call__(self, script):
        """What the body of a JavaScript function returns, once the page has drawn what is due."""
        answer = self.call("Runtime.evaluate", awaitPromise=True, returnByValue=True, expression=(
            f"(async () => {{ {HELPERS} await new Promise(requestAnimationFrame); {script} }})()"))
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector):
        return self(f"return texts({json.dumps(selector)});")

    def tooltip(self):
        return self.texts("#tooltip:not([hidden]) div")

    def place(self, selector, x, y):
        """The place at these shares of an element's width and height, brought into view."""
        return self(f"""const found = all({json.dumps(selector)})[0];
            found.scrollIntoView({{block: 'center'}});
            await new Promise(requestAnimationFrame);
            const box = found.getBoundingClientRect();
            return {{x: box.left + {x} * box.width, y: box.top + {y} * box.height}};""")

    def hover(self, selector, x, y):
        self.call("Input.dispatchMouseEvent", type="mouseMoved", **self.place(selector, x, y))
        return self.tooltip()

    def touch(self, selector, *moments):
        """Each moment lists the fingers, as shares (x, y) of the element."""
        for index, fingers in enumerate(moments):
            self.call("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart",
                      touchPoints=[self.place(selector, *finger) | {"id": number}
                                   for number, finger in enumerate(fingers)])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        return self.tooltip()

    def type(self, selector, *keys):
        self(f"all({json.dumps(selector)})[0].focus();")
        for key in keys:
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key.removeprefix("Shift+"),
                      modifiers=8 * key.startswith("Shift+"))
        return self.tooltip()

    def pixels(self, selector):
        return self(f"return all({json.dumps(selector)})[0].toDataURL();")

    def spills(self):
        return self(SPILLS)

    def overprints(self):
        labels = [label for label in self(LABELS) if label[0] != "torus"]
        return [(a[1], b[1]) for index, a in enumerate(labels) for b in labels[:index]
                if a[0] == b[0] and a[2] < b[3] and b[2] < a[3] and abs(a[4] - b[4]) < 11]
