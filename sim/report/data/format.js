// Figures, with the digits that the text reports give them. No line breaks before a unit.

// The text reports round an exact tie, such as 31.25, to even; JavaScript rounds it away from zero.
// In binary, the only ties at d decimals are the odd multiples of 2^-(d + 1).
function tieToEven(value, decimals) {
  const isTie = Math.abs(value * 2 ** (decimals + 1)) % 2 === 1;
  return isTie ? (2 * Math.round((value * 10 ** decimals) / 2)) / 10 ** decimals : value;
}

function withDecimals(value, decimals) {
  return tieToEven(value, decimals).toFixed(decimals);
}

function withThreeDigits(value) {
  return tieToEven(value, 2 - Math.floor(Math.log10(Math.abs(value)))).toPrecision(3);
}

function number(value) {
  return Math.abs(value) < 999.5
    ? String(Number(withThreeDigits(value)))
    : Math.round(tieToEven(value, 0)).toLocaleString('en-US');
}

function percent(share) {
  return `${withDecimals(share * 100, 1)}%`;
}

function count(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
}

function withUnit(value, [scale, unit]) {
  return `${number(value / scale)}\u00a0${unit}`;
}

// A unit is [its size, its name].
function timeUnit(seconds) {
  const units = [
    [172800, 86400, 'd'],
    [7200, 3600, 'h'],
    [600, 60, 'min'],
    [0.9995, 1, 's'],
    [0.9995e-3, 1e-3, 'ms'],
    [0.9995e-6, 1e-6, 'us'],
    [0, 1e-9, 'ns'],
  ];
  return units.find(([least]) => Math.abs(seconds || 1) >= least).slice(1);
}

function time(seconds) {
  return withUnit(seconds, timeUnit(seconds));
}

function timeRange(low, high) {
  return `${time(low)} to ${time(high)}`;
}

function unitAmong(names, base, value) {
  const power = names.findLastIndex((_, index) => Math.abs(value) >= base ** index * 0.9995);
  return power < 0 ? [1, names[0]] : [base ** power, names[power]];
}

// Sizes are binary, as HBM's are, so that any two on a page can be compared.
function sizeUnit(bytes) {
  return unitAmong(['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'], 1024, bytes);
}

function size(bytes) {
  return withUnit(bytes, sizeUnit(bytes));
}

// A format for the parts of a memory. They share a unit, which is GiB unless the peak is tiny.
function inUnitOfPeak(peak) {
  const unit = peak < 2 ** 23 ? sizeUnit(peak) : [2 ** 30, 'GiB'];
  return (bytes) => withUnit(bytes, unit);
}

function gibibytes(bytes) {
  return inUnitOfPeak(bytes)(bytes);
}

function inThousands(value, names) {
  return withUnit(value, unitAmong(names, 1000, value));
}

function bandwidth(rate) {
  return inThousands(rate, ['B/s', 'kB/s', 'MB/s', 'GB/s', 'TB/s']);
}

function power(watts) {
  return inThousands(watts, ['W', 'kW', 'MW']);
}

function energy(joules) {
  return joules < 3.6e6
    ? inThousands(joules, ['J', 'kJ', 'MJ'])
    : inThousands(joules / 3.6e6, ['kWh', 'MWh', 'GWh']);
}

// Such as "2T".
function largeCount(value) {
  return value < 1e6 ? number(value) : inThousands(value / 1e6, ['M', 'B', 'T']).replace(/\s/, '');
}

// With its cents below $1,000, and with three digits below $1.
function usd(price) {
  if (price >= 999.995) return `$${number(price)}`;
  return `$${
    price > 0 && price < 1
      ? withThreeDigits(price).replace(/(\.\d\d+?)0+$/, '$1')
      : withDecimals(price, 2)
  }`;
}

// An estimate has no more than three digits that mean anything.
function roundUsd(price) {
  return usd(price < 1000 ? price : Number(withThreeDigits(price)));
}

// A format that shows a change with its sign.
function signed(format) {
  return (change) => `${change < 0 ? '−' : change > 0 ? '+' : ''}${format(Math.abs(change))}`;
}

function spaced(name) {
  return name.replaceAll('_', ' ');
}

function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

function sum(values) {
  return values.reduce((a, b) => a + b, 0);
}

function largest(values) {
  return values.reduce((a, b) => Math.max(a, b), -Infinity);
}

// The first item with the least `key`; undefined if there are none.
function leastBy(items, key) {
  return items.reduce((best, item) => (key(item) < key(best) ? item : best), items[0]);
}
