// Mouse, touch and keyboard for a canvas, and the tooltip. Places are in the canvas's CSS pixels.

// Shows the lines beside a place on a canvas; without lines, hides the tooltip.
function showTooltip(lines, canvas, x, y) {
  const tooltip = document.getElementById('tooltip');
  tooltip.hidden = !lines;
  if (!lines) return;
  tooltip.replaceChildren(...present(lines).map((line) => element('div', line)));
  const box = canvas.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tooltip.offsetWidth - 8;
  const below = box.top + y + 18 + tooltip.offsetHeight < innerHeight;
  tooltip.style.left = `${scrollX + clamp(box.left + x + 14, 8, room)}px`;
  tooltip.style.top = `${scrollY + box.top + y + (below ? 18 : -14 - tooltip.offsetHeight)}px`;
}

// `handlers` has `point(x, y)` for a hover or a tap and `keys`, a function for each key such as
// 'ArrowLeft' or 'Shift+ArrowLeft'. It may have `tap()`, `drag(dx, dy)` and `pinch(factor, x)`.
// `help` names the picture and its keys for screen readers.
function listen(canvas, help, handlers) {
  Object.assign(canvas, {tabIndex: 0, role: 'application', ariaLabel: help});
  listenToPointers(canvas, handlers);
  canvas.addEventListener('keydown', (event) => {
    const action =
      (event.shiftKey && handlers.keys[`Shift+${event.key}`]) || handlers.keys[event.key];
    if (event.key === 'Escape') showTooltip(null);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  canvas.addEventListener('blur', () => showTooltip(null));
}

function listenToPointers(canvas, {point, tap, drag, pinch}) {
  const TAP_SLACK = 6;
  const held = new Map(); // Where each finger or pressed mouse is.
  let travelled = 0;
  const on = (type, handle) =>
    canvas.addEventListener(type, (event) => {
      const box = canvas.getBoundingClientRect();
      handle(event, event.clientX - box.left, event.clientY - box.top);
    });
  on('pointerdown', ({pointerId}, x, y) => {
    travelled = held.size ? Infinity : 0;
    held.set(pointerId, [x, y]);
  });
  on('pointermove', ({pointerId}, x, y) => {
    if (!held.has(pointerId)) return point(x, y);
    const [lastX, lastY] = held.get(pointerId);
    const other = [...held].find(([id]) => id !== pointerId)?.[1];
    held.set(pointerId, [x, y]);
    travelled += Math.hypot(x - lastX, y - lastY);
    showTooltip(null);
    if (!other) return drag?.(x - lastX, y - lastY);
    const gap = (...place) => Math.max(1, Math.hypot(place[0] - other[0], place[1] - other[1]));
    pinch?.(gap(x, y) / gap(lastX, lastY), other[0]);
  });
  on('pointerup', ({pointerId}, x, y) => {
    if (held.delete(pointerId) && travelled <= TAP_SLACK) point(x, y);
  });
  // A tap may scroll the page, so it waits for its click, which would otherwise land elsewhere.
  on('click', () => travelled <= TAP_SLACK && tap?.());
  on('pointercancel', ({pointerId}) => held.delete(pointerId));
  // A finger leaves as it is lifted, and what it tapped should stay.
  on('pointerleave', ({pointerId, pointerType}) => {
    held.delete(pointerId);
    if (pointerType !== 'touch') showTooltip(null);
  });
}
