// A plot of two measures, with the rows that no other beats on both. A measure is a column of a
// table, with `better` as 1 if more is better and -1 if less is.

function paretoFront(rows, x, y) {
  const gain = (measure, row) => measure.better * measure.value(row);
  const sorted = [...rows].sort((a, b) => gain(x, b) - gain(x, a) || gain(y, b) - gain(y, a));
  const front = [];
  for (const row of sorted) {
    if (!front.length || gain(y, row) > gain(y, front.at(-1))) front.push(row);
  }
  return front;
}

// Maps a measure onto pixels; by its logarithm if its values are far apart.
function scaleOf(measure, rows, from, to) {
  const values = rows.map(measure.value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const logarithmic = least > 0 && most / least > 30;
  const warp = logarithmic ? Math.log10 : (value) => value;
  const margin = (warp(most) - warp(least) || most || 1) * 0.06;
  const [low, high] = [warp(least) - margin, warp(most) + margin];
  const decades = Array.from({length: logarithmic ? Math.ceil(high) - Math.floor(low) : 0},
                             (_, index) => 10 ** (Math.floor(low) + index));
  const marks = !logarithmic ? ticks(Math.max(low, 0), high, 7).values :
      decades.flatMap((decade) => decades.length > 4 ? decade : [decade, 2 * decade, 5 * decade])
          .filter((value) => low <= warp(value) && warp(value) <= high);
  return {marks, at: (value) => from + (warp(value) - low) / (high - low) * (to - from)};
}

class Scatter {
  static HEIGHT = 380;
  static LEFT = 86;
  static BOTTOM = Scatter.HEIGHT - 26;

  constructor(rows, describe) {
    this.rows = rows;
    this.canvas = element('canvas');
    this.box = element('div', this.canvas);
    addTooltip(this.canvas, (left, top) => {
      const distance = (point) => Math.hypot(point.left - left, point.top - top);
      const nearest = this.points.reduce((a, b) => distance(b) < distance(a) ? b : a);
      const figures = [this.y, this.x].map((m) => `${m.name}: ${m.format(m.value(nearest.row))}`);
      return distance(nearest) < 12 ? [...describe(nearest.row), ...figures] : null;
    });
    addEventListener('resize', () => this.show(this.x, this.y));
  }

  show(x, y) {
    Object.assign(this, {x, y});
    const width = this.box.clientWidth;
    const context = blankCanvas(this.canvas, width, Scatter.HEIGHT);
    const across = scaleOf(x, this.rows, Scatter.LEFT, width - 30);
    const up = scaleOf(y, this.rows, Scatter.BOTTOM, 8);
    this.drawGrid(context, across, up, width);
    const place = (row) => ({row, left: across.at(x.value(row)), top: up.at(y.value(row))});
    this.points = this.rows.map(place);
    const front = paretoFront(this.rows.filter((row) => row.status === 'ok'), x, y).map(place);
    Object.assign(context, {strokeStyle: colour('dcn'), lineWidth: 1.5});
    context.beginPath();
    for (const {left, top} of front) context.lineTo(left, top);
    context.stroke();
    context.globalAlpha = 0.7;
    for (const point of [...this.points].reverse())
      this.drawPoint(context, point, point.row.status === 'ok' ? 'compute' : 'idle', 4);
    context.globalAlpha = 1;
    for (const point of front) this.drawPoint(context, point, 'dcn', 5);
    context.fillStyle = colour('ink');
    for (const {row, left, top} of this.points.filter((point) => point.row.rank === 1))
      context.fillText(`#${row.rank}`, left - 9, top + (top < 24 ? 14 : -13));
  }

  drawGrid(context, across, up, width) {
    const rule = (label, [left, top], ...box) => {
      context.fillStyle = colour('line');
      context.fillRect(...box);
      context.fillStyle = colour('muted');
      context.fillText(label, left, top);
    };
    context.textAlign = 'center';
    for (const mark of across.marks) {
      const left = Math.round(across.at(mark));
      rule(this.x.format(mark), [left, Scatter.BOTTOM + 14], left, 0, 1, Scatter.BOTTOM);
    }
    context.textAlign = 'right';
    for (const mark of up.marks) {
      const top = Math.round(up.at(mark));
      rule(this.y.format(mark), [Scatter.LEFT - 8, top], Scatter.LEFT, top, width - Scatter.LEFT, 1);
    }
    context.textAlign = 'left';
  }

  drawPoint(context, {left, top}, tint, radius) {
    context.fillStyle = colour(tint);
    context.beginPath();
    context.arc(left, top, radius, 0, 2 * Math.PI);
    context.fill();
  }
}
