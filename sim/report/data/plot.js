// A plot of points, which the pointer or the arrow keys pick out.
//
// An axis is {name, format}. A point is {x, y, tint, lines}, where `lines` are its tooltip. It may
// have a `label`, be `hollow`, have `choose()` for a tap or Enter, and have `spread`, the two ends
// [x, y] of its interval. A curve is {tint, points}, and a rule is {label} with an `x` or a `y`.

const ROUND_SECONDS = [
  0.01,
  0.1,
  1,
  10,
  60,
  600,
  ...[1, 3, 6, 12, 24].map((hours) => hours * 3600),
  ...[2, 5, 10, 20, 50, 100, 200, 500, 1000, 10000].map((days) => days * 86400),
];

// Maps values onto pixels; by their logarithm if they are far apart.
function scaleOf({format}, values, from, to) {
  const [least, most] = [-largest(values.map((value) => -value)), largest(values)];
  const logarithmic = least > 0 && most / least > 30;
  const warp = logarithmic ? Math.log10 : (value) => value;
  const margin = Math.max(warp(most) - warp(least), logarithmic ? 0 : most / 5 || 1) * 0.07;
  const [low, high] = [warp(least) - margin, warp(most) + margin];
  const [unit] = format === time ? timeUnit(most) : format === gibibytes ? [2 ** 30] : [1];
  const marks = !logarithmic
    ? ticks(Math.max(low, 0) / unit, high / unit, Math.abs(to - from) / 55).values.map(
        (mark) => mark * unit,
      )
    : format === time && most > 600
      ? ROUND_SECONDS.filter((mark) => low <= warp(mark) && warp(mark) <= high)
      : roundFactors(10 ** low / unit, 10 ** high / unit).map((mark) => mark * unit);
  // Even steps are round in only one unit.
  const label = format === time && !logarithmic ? (mark) => withUnit(mark, timeUnit(most)) : format;
  const at = (value) => from + ((warp(value) - low) / (high - low)) * (to - from);
  return {marks, label, at};
}

// The powers of ten from `low` to `high`; if they are few, with their doubles and halves.
function roundFactors(low, high) {
  const first = Math.floor(Math.log10(low));
  const decades = Array.from(
    {length: Math.ceil(Math.log10(high)) - first},
    (_, i) => 10 ** (first + i),
  );
  return decades
    .flatMap((decade) => (decades.length > 4 ? decade : [decade, 2 * decade, 5 * decade]))
    .filter((value) => low <= value && value <= high);
}

class Plot {
  static LEFT = 76;
  static TOP = 24;

  constructor(name) {
    this.canvas = element('canvas.plot');
    this.box = element('div', this.canvas);
    this.points = [];
    const step = (by) => () => this.step(by);
    listen(this.canvas, `${name}. The arrow keys go from point to point.`, {
      point: (x, y) => this.pick(this.pointNear(x, y)),
      tap: () => this.picked?.choose?.(),
      keys: {
        ArrowRight: step(1),
        ArrowUp: step(1),
        ArrowLeft: step(-1),
        ArrowDown: step(-1),
        Enter: () => this.picked?.choose?.(),
      },
    });
    keepDrawn(() => this.draw());
  }

  // Later points are drawn on top.
  show({x, y, points, curves = [], rules = []}) {
    Object.assign(this, {x, y, points, curves, rules, picked: undefined});
    this.draw();
  }

  placeOf({x, y}) {
    return [this.across.at(x), this.up.at(y)];
  }

  pointNear(x, y) {
    const distance = (point) => Math.hypot(this.across.at(point.x) - x, this.up.at(point.y) - y);
    const nearest = leastBy([...this.points].reverse(), distance);
    return nearest && distance(nearest) < 22 ? nearest : undefined;
  }

  step(by) {
    const inOrder = [...this.points].sort((a, b) => a.x - b.x || a.y - b.y);
    this.pick(inOrder[clamp(inOrder.indexOf(this.picked) + by, 0, inOrder.length - 1)]);
  }

  pick(point) {
    if (point !== this.picked) {
      this.picked = point;
      this.draw();
    }
    if (!point) return showTooltip(null);
    const figures = [
      [this.y, point.y],
      [this.x, point.x],
    ].map(([axis, value]) => `${axis.name}: ${axis.format(value)}`);
    showTooltip([point.lines, figures], this.canvas, ...this.placeOf(point));
  }

  // All that the axis named 'x' or 'y' must reach.
  valuesOn(axis) {
    const ends = this.points.flatMap(({spread = []}) =>
      spread.map((end) => end[axis === 'x' ? 0 : 1]),
    );
    return [...this.points, ...this.rules]
      .map((each) => each[axis])
      .filter(filled)
      .concat(ends);
  }

  draw() {
    this.canvas.hidden = !this.points.length;
    if (this.canvas.hidden) return;
    const width = this.box.clientWidth;
    const height = clamp(width * 0.75, 260, 380);
    const pen = {
      context: blankCanvas(this.canvas, width, height),
      colour: palette(),
      width,
      bottom: height - 40,
    };
    pen.labels = new LabelWriter(pen.context, width);
    this.across = scaleOf(this.x, this.valuesOn('x'), Plot.LEFT, width - 8);
    this.up = scaleOf(this.y, this.valuesOn('y'), pen.bottom, Plot.TOP);
    this.drawGrid(pen);
    for (const rule of this.rules) this.drawRule(pen, rule);
    for (const {tint, points} of this.curves)
      strokeLine(
        pen.context,
        points.map((point) => this.placeOf(point)),
        pen.colour(tint),
        1.5,
      );
    for (const point of this.points) this.drawPoint(pen, point);
    this.drawLabels(pen);
    if (this.picked) strokeCircle(pen.context, this.placeOf(this.picked), 8, pen.colour('ink'), 2);
  }

  drawGrid({context, colour, width, bottom, labels}) {
    context.fillStyle = colour('muted');
    labels.write(this.y.name, 0, 8);
    labels.write(this.x.name, width - 1, bottom + 32, 1);
    for (const mark of this.across.marks) {
      const left = Math.round(this.across.at(mark)) + 0.5;
      strokeLine(
        context,
        [
          [left, Plot.TOP],
          [left, bottom],
        ],
        colour('line'),
        1,
      );
      labels.write(this.across.label(mark), left, bottom + 13, 0.5);
    }
    for (const mark of this.up.marks) {
      const top = Math.round(this.up.at(mark)) + 0.5;
      strokeLine(
        context,
        [
          [Plot.LEFT, top],
          [width, top],
        ],
        colour('line'),
        1,
      );
      labels.write(this.up.label(mark), Plot.LEFT - 5, top, 1);
    }
  }

  drawRule({context, colour, width, bottom, labels}, {label, x, y}) {
    const [from, to] = filled(x)
      ? [Plot.TOP, bottom].map((top) => [this.across.at(x), top])
      : [width - 1, Plot.LEFT].map((left) => [left, this.up.at(y)]);
    strokeLine(context, [from, to], colour('fault'), 1.5, [5, 5]);
    context.fillStyle = colour('fault');
    labels.write(label, from[0], from[1] - 9, 1);
  }

  drawPoint({context, colour}, point) {
    context.globalAlpha = 0.35;
    if (point.spread)
      strokeLine(
        context,
        point.spread.map(([x, y]) => this.placeOf({x, y})),
        colour(point.tint),
        3,
      );
    context.globalAlpha = 1;
    fillDisc(context, this.placeOf(point), 4.5, colour(point.hollow ? 'paper' : point.tint));
    strokeCircle(
      context,
      this.placeOf(point),
      4.5,
      colour(point.hollow ? point.tint : 'paper'),
      point.hollow ? 1.5 : 0.5,
    );
  }

  // Each label takes the first side of its point that is free of points and labels.
  drawLabels({context, colour, labels}) {
    const sides = [
      [9, -12, 0],
      [-9, -12, 1],
      [9, 13, 0],
      [-9, 13, 1],
      [0, -22, 0.5],
      [0, 23, 0.5],
    ];
    context.fillStyle = colour('ink');
    for (const [x, y] of this.points.map((point) => this.placeOf(point)))
      labels.reserve(x - 2, x + 2, y);
    for (const point of this.points.filter(({label}) => label).reverse()) {
      const [x, y] = this.placeOf(point);
      sides.some(([right, down, align]) => labels.write(point.label, x + right, y + down, align));
    }
  }
}
