"""Opens pages in headless Chromium."""
import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--window-size=1280,900"]

BEFORE = "<script>const errors = []; onerror = (message) => errors.push(message);</script>"
AFTER = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((found) => found.textContent);
const press = (label) => all('button').find((found) => found.textContent === label).click();
// The tooltip's lines with the pointer at these shares of a canvas's width and height.
function hover(canvas, x, y) {
  const box = canvas.getBoundingClientRect();
  canvas.dispatchEvent(new PointerEvent('pointermove',
      {clientX: box.left + x * box.width, clientY: box.top + y * box.height}));
  return texts('#tooltip:not([hidden]) div');
}
let value;
try { value = (() => { %s })(); } catch (error) { errors.push(error.stack); }
document.body.textContent = JSON.stringify({value, errors});
</script>"""


def evaluate(page, script):
    """What the body of a JavaScript function returns on the drawn page. Script errors fail."""
    text = Path(page).read_text().replace("<body>", "<body>" + BEFORE, 1)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "page.html"
        copy.write_text(text.replace("</body>", AFTER % script + "</body>"))
        # Chromium does not start as root with its sandbox.
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        dom = subprocess.run([shutil.which("chromium"), *FLAGS, *as_root, "--dump-dom",
                              f"--user-data-dir={folder}/profile", copy.as_uri()],
                             capture_output=True, text=True, check=True, timeout=300).stdout
    answer = json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.DOTALL)[1]))
    assert answer["errors"] == []
    return answer.get("value")
