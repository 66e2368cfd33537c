// What all pages share. Text reaches the document only through text nodes.
'use strict';

const data = JSON.parse(document.getElementById('data').textContent);
const main = document.querySelector('main');
const rootStyle = getComputedStyle(document.documentElement);
const colour = (name) => rootStyle.getPropertyValue(`--${name}`).trim();
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

// `tag` may end in classes, as in 'p.note'. Children that are false or absent are skipped.
function element(tag, ...children) {
  const [name, ...classes] = tag.split('.');
  const made = document.createElement(name);
  if (classes.length) made.classList.add(...classes);
  made.append(...children.flat().filter(Boolean));
  return made;
}

function painted(tag, background) {
  const made = element(tag);
  made.style.background = background;
  return made;
}

function button(label, onclick) {
  return Object.assign(element('button', label), {onclick});
}

function addSection(title, controls, ...children) {
  return main.appendChild(
      element('section', element('div.heading', element('h2', title), ...controls), ...children));
}

// Figures, as the text reports write them.

function number(value) {
  return Math.abs(value) < 999.5 ? String(Number(value.toPrecision(3)))
                                 : Math.round(value).toLocaleString('en-US');
}

const percent = (share) => `${(share * 100).toFixed(1)}%`;
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

function timeUnit(seconds) {
  const units = [[172800, 86400, 'd'], [7200, 3600, 'h'], [600, 60, 'min'], [0.9995, 1, 's'],
                 [0.9995e-3, 1e-3, 'ms'], [0.9995e-6, 1e-6, 'µs'], [0, 1e-9, 'ns']];
  return units.find(([least]) => Math.abs(seconds) >= least).slice(1);
}

function time(seconds) {
  const [scale, unit] = timeUnit(seconds || 1);
  return `${number(seconds / scale)} ${unit}`;
}

function size(bytes) {
  const [base, suffix] = bytes % 1000 === 0 ? [1000, 'B'] : [1024, 'iB'];
  const power = clamp(Math.floor(Math.log(bytes + 0.5) / Math.log(base)), 0, 5);
  const prefix = (base === 1000 ? 'kMGTP' : 'KMGTP')[power - 1];
  return `${number(bytes / base ** power)} ${power ? prefix + suffix : 'B'}`;
}

function machineText(system) {
  const wiring = system.twisted ? 'twisted torus' : system.wrap.every(Boolean) ? 'torus' :
      system.wrap.some(Boolean) ? 'partly wrapped' : 'no wraparound';
  return `${system.slices > 1 ? `${system.slices} × ` : ''}` +
      `${system.accelerator_type || system.generation} (${system.topology} ${wiring}), ` +
      `${count(system.chips, 'chip')} on ${count(system.hosts, 'host')}` +
      (system.model === 'ideal' ? ', ideal hardware' : '');
}

// `figures` are [value, caption] pairs.
function addHeader(context, verdict, figures) {
  document.title = `slicesim: ${verdict}`;
  const tiles = figures.filter(Boolean).map(
      ([value, caption]) => element('div', element('b', value), element('span', caption)));
  main.append(element('header', element('div.muted', context), element('h1', verdict),
                      element('div.figures', tiles)));
}

// Parts are [name, colour, seconds].
function partsOf(breakdown) {
  return [['compute', 'compute', breakdown.compute_seconds],
          ['exposed ICI', 'ici', breakdown.exposed_ici_seconds],
          ['exposed DCN', 'dcn', breakdown.exposed_dcn_seconds],
          ['idle', 'idle', breakdown.idle_seconds]];
}

function stackedBar(parts, total) {
  return element('div.bar', parts.map(([name, tint, seconds]) => {
    const piece = painted('div', colour(tint));
    piece.style.width = `${100 * seconds / total}%`;
    piece.title = `${name}: ${time(seconds)}`;
    return piece;
  }));
}

function legendEntry(tint, ...text) {
  return element('span', painted('span.swatch', colour(tint)), ...text);
}

// Shows the lines that `describe(x, y)` returns, if any, while the pointer is over `target`.
function addTooltip(target, describe) {
  const tooltip = document.getElementById('tooltip');
  target.addEventListener('pointermove', (event) => {
    const box = target.getBoundingClientRect();
    const lines = describe(event.clientX - box.left, event.clientY - box.top);
    tooltip.hidden = !lines;
    if (!lines) return;
    tooltip.replaceChildren(...lines.filter(Boolean).map((line) => element('div', line)));
    tooltip.style.left = '0';
    tooltip.style.left = `${Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 20)}px`;
    tooltip.style.top = `${Math.min(event.clientY + 16, innerHeight - tooltip.offsetHeight - 4)}px`;
  });
  target.addEventListener('pointerleave', () => tooltip.hidden = true);
}

// Clears a canvas to a size in CSS pixels, and returns its context.
function blankCanvas(canvas, width, height) {
  const density = Math.min(devicePixelRatio, 2);
  Object.assign(canvas, {width: width * density, height: height * density});
  Object.assign(canvas.style, {width: `${width}px`, height: `${height}px`});
  const context = canvas.getContext('2d');
  context.scale(density, density);
  context.font = '11.5px system-ui, sans-serif';
  context.textBaseline = 'middle';
  return context;
}

// About `most` round values from `low` to `high`, and the step between them.
function ticks(low, high, most) {
  const rough = (high - low) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return {step, values: Array.from({length}, (_, index) => (first + index) * step)};
}

// A column is {name, value(row)}, with `format(value)` if it holds numbers or `draw(row)` for a
// picture. Rows without a value sort last.
function sortableTable(columns, rows) {
  const body = element('tbody');
  const cell = (column, row) => {
    const value = column.value(row);
    if (value === undefined) return element('td');
    return column.format ? element('td.number', column.format(value))
                         : element('td', column.draw ? column.draw(row) : value);
  };
  const lines = new Map(rows.map((row) => [row, element('tr', columns.map((c) => cell(c, row)))]));
  const sortBy = (column, head) => {
    const sign = head.ariaSort === 'ascending' ? -1 : 1;
    for (const other of heads) other.ariaSort = null;
    head.ariaSort = sign > 0 ? 'ascending' : 'descending';
    const collator = new Intl.Collator('en', {numeric: true});
    const order = (a, b) => a === undefined || b === undefined ?
        (a === undefined) - (b === undefined) :
        sign * (typeof a === 'string' ? collator.compare(a, b) : a - b);
    const sorted = [...rows].sort((a, b) => order(column.value(a), column.value(b)));
    body.replaceChildren(...sorted.map((row) => lines.get(row)));
  };
  const heads = columns.map((column, index) => element(
      column.format ? 'th.number' : 'th', button(column.name, () => sortBy(column, heads[index]))));
  body.append(...lines.values());
  return element('div.scroll', element('table', element('thead', element('tr', heads)), body));
}

const rangeText = ({low_seconds: low, high_seconds: high}) => `${time(low)} to ${time(high)}`;

function addFindings({findings, interval}) {
  const entries = findings.map(
      ({code, message}) => element('div.finding', element('code', code), message));
  const trust = interval && `9 real runs in 10 should take ${rangeText(interval)}. ${interval.basis}`;
  addSection('Findings', [trust && element('span.note', trust)],
             entries.length ? entries : element('span.muted', 'None.'));
}
