// Bars of parts that add up. A part is [name, tint, amount].

function partsOf(breakdown) {
  return [
    ['compute', 'compute', breakdown.compute_seconds],
    ['exposed ICI', 'ici', breakdown.exposed_ici_seconds],
    ['exposed DCN', 'dcn', breakdown.exposed_dcn_seconds],
    ['idle', 'idle', breakdown.idle_seconds],
  ];
}

// A profile's replay idles through its host copies, which keep the name that they were measured by.
function partsOfRun({breakdown, profile, ops}) {
  if (!profile) return partsOf(breakdown);
  const copies = sum(ops.filter(({op}) => op === 'input').map((op) => op.exposed_seconds));
  return [
    ...partsOf({...breakdown, idle_seconds: Math.max(0, breakdown.idle_seconds - copies)}),
    ['host copies', 'pcie', copies],
  ];
}

function stackedBar(parts, total, format = time) {
  return element(
    'div.bar',
    parts.map(([name, tint, amount]) =>
      Object.assign(
        styled('div', {background: `var(--${tint})`, width: `${(100 * amount) / total}%`}),
        {title: `${name}: ${format(amount)}`},
      ),
    ),
  );
}

function legendEntry(tint, ...text) {
  return element('span', styled('span.swatch', {background: `var(--${tint})`}), text);
}

function partsLegend(parts, format = time) {
  const total = sum(parts.map(([, , amount]) => amount));
  return element(
    'div.legend',
    parts
      .filter(([, , amount]) => amount > total * 1e-9)
      .map(([name, tint, amount]) =>
        legendEntry(
          tint,
          `${name} `,
          element('b', format(amount)),
          element('span.muted', `\u00a0${percent(amount / total)}`),
        ),
      ),
  );
}

function barWithLegend(parts, total) {
  return [stackedBar(parts, total), partsLegend(parts)];
}

// These two go in a `.gauge`. Their arguments are shares of its width.

function gaugeMark(at) {
  return styled('div.mark', {left: `calc(${100 * at}% - 1px)`});
}

function gaugeSpan(from, to, tint) {
  return styled('div.span', {
    left: `${100 * Math.min(from, to)}%`,
    background: `var(--${tint})`,
    width: `${100 * Math.abs(to - from)}%`,
  });
}

// The interval around the simulated time, on a scale from 0 to `end`.
function intervalGauge({interval, total_seconds: total}, end) {
  return element(
    'div.gauge.thin.interval',
    gaugeSpan(interval.low_seconds / end, interval.high_seconds / end, 'compute'),
    gaugeMark(total / end),
  );
}

function memoryBadge({verdict}) {
  return badge({fits: 'ici', tight: 'dcn', does_not_fit: 'fault'}[verdict], spaced(verdict));
}

function memoryText(memory) {
  return `${gibibytes(memory.peak_bytes)} of ${gibibytes(memory.usable_bytes)} usable`;
}

// The parts of the peak, with a mark at the usable capacity. Bars that are to be compared share
// `end`, their scale's end, and `names`, which gives each part its tint.
function memoryBar(
  memory,
  end = Math.max(memory.peak_bytes, memory.usable_bytes),
  names = memory.parts.map(({name}) => name),
) {
  const tints = ['compute', 'ici', 'dcn', 'pcie', 'host', 'rose', 'sky', 'idle'];
  const parts = memory.parts.map(({name, bytes}) => [
    spaced(name),
    tints[names.indexOf(name) % tints.length],
    bytes,
  ]);
  const free = memory.usable_bytes - memory.peak_bytes;
  const format = inUnitOfPeak(memory.peak_bytes);
  const legend = partsLegend(parts, format);
  legend.append(
    element(
      'span.muted',
      `${inUnitOfPeak(memory.usable_bytes)(Math.abs(free))} ` +
        (free < 0 ? 'past the mark of what is usable' : 'free, up to the mark'),
    ),
  );
  return [
    element('div.gauge', stackedBar(parts, end, format), gaugeMark(memory.usable_bytes / end)),
    legend,
  ];
}
