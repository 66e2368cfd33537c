// What the pictures share.

// The present colours of page.css, by name.
function palette() {
  const style = getComputedStyle(document.documentElement);
  const known = {};
  return (tint) => (known[tint] ??= style.getPropertyValue(`--${tint}`).trim());
}

// Calls `draw` now, and whenever the page's width or colours change.
function keepDrawn(draw) {
  addEventListener('resize', draw);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
  draw();
}

// Clears a canvas to a size in CSS pixels, and returns its context.
function blankCanvas(canvas, width, height) {
  const density = Math.min(devicePixelRatio, 2);
  Object.assign(canvas, {width: width * density, height: height * density});
  Object.assign(canvas.style, {width: `${width}px`, height: `${height}px`});
  const context = canvas.getContext('2d');
  context.scale(density, density);
  return Object.assign(context, {
    font: '11.5px system-ui, sans-serif',
    textBaseline: 'middle',
    lineCap: 'round',
    lineJoin: 'round',
  });
}

function trace(context, points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

function strokeLine(context, points, colour, width, dashes = []) {
  Object.assign(context, {strokeStyle: colour, lineWidth: width});
  context.setLineDash(dashes);
  trace(context, points);
  context.stroke();
}

// `arc` is the part of the disc to fill, in turns from its top.
function fillDisc(context, [x, y], radius, colour, arc = [0, 1]) {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, ...arc.map((turns) => (turns - 0.25) * 2 * Math.PI));
  context.fill();
}

function strokeCircle(context, [x, y], radius, colour, width) {
  Object.assign(context, {strokeStyle: colour, lineWidth: width});
  context.setLineDash([]);
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.stroke();
}

// The text, with an ellipsis for what does not fit.
function shortened(context, text, width) {
  const fits = (candidate) => context.measureText(candidate).width <= width;
  if (fits(text)) return text;
  const letters = [...text].slice(0, width / 4);
  while (letters.length && !fits(`${letters.join('')}…`)) letters.pop();
  return `${letters.join('')}…`;
}

// Writes labels on a canvas, but none that would overprint another or leave the canvas.
class LabelWriter {
  taken = [];

  constructor(context, width) {
    Object.assign(this, {context, width});
  }

  // Keeps labels off a stretch of a line of text.
  reserve(left, right, y) {
    this.taken.push({left, right, y});
  }

  // `align` is the share of the label that lies left of `x`. Returns whether there was room.
  write(text, x, y, align = 0) {
    const length = this.context.measureText(text).width;
    const [left, right] = [x - align * length, x + (1 - align) * length];
    const meets = (other) =>
      Math.abs(other.y - y) < 12 && left < other.right + 4 && other.left < right + 4;
    if (left < 0 || right > this.width || this.taken.some(meets)) return false;
    this.reserve(left, right, y);
    this.context.fillText(text, left, y);
    return true;
  }
}

// About `most` round values from `low` to `high`, and the step between them.
function ticks(low, high, most) {
  const rough = (high - low) / Math.max(most, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return {step, values: Array.from({length}, (_, index) => (first + index) * step)};
}
