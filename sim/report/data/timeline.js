// A zoomable timeline. A block is [start, duration, op], or [start, duration, -count, busy share]
// for several short ops.

class Timeline {
  static GUTTER = 92;
  static LINE = 22;

  constructor({tracks, ops}, total) {
    this.ops = ops;
    this.total = total;
    // A line is a track's label or one of its rows.
    this.lines = tracks.flatMap((track) => [{label: track.label}, ...track.rows]);
    this.ruler = element('canvas.ruler');
    this.canvas = element('canvas.timeline');
    this.box = element('div.scroll', this.ruler, this.canvas);
    this.start = 0;
    this.length = total;
    this.listen();
  }

  get width() { return this.box.clientWidth - Timeline.GUTTER; }
  xOf(seconds) { return Timeline.GUTTER + (seconds - this.start) / this.length * this.width; }
  timeAt(x) { return this.start + (x - Timeline.GUTTER) / this.width * this.length; }

  show(start, length) {
    this.length = clamp(length, this.total * 1e-7, this.total);
    this.start = clamp(start, 0, this.total - this.length);
    this.draw();
  }

  zoom(factor, fixed = this.start + this.length / 2) {
    const length = clamp(this.length * factor, this.total * 1e-7, this.total);
    this.show(fixed - (fixed - this.start) * length / this.length, length);
  }

  pan(pixels) { this.show(this.start + pixels / this.width * this.length, this.length); }

  listen() {
    const canvas = this.canvas;
    canvas.addEventListener('wheel', (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoom(Math.exp(clamp(event.deltaY, -50, 50) / 120), this.timeAt(event.offsetX));
    }, {passive: false});
    canvas.addEventListener('dblclick', (event) => this.zoom(1 / 4, this.timeAt(event.offsetX)));
    canvas.addEventListener('pointerdown', (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener('pointermove', (event) => event.buttons && this.pan(-event.movementX));
    addEventListener('resize', () => this.draw());
    addTooltip(canvas, (x, y) => this.describe(x, y));
  }

  describe(x, y) {
    const blocks = this.lines[Math.floor(y / Timeline.LINE)]?.blocks ?? [];
    const within = (slack) => blocks.find(
        ([start, duration]) => this.xOf(start) - slack <= x && x <= this.xOf(start + duration) + slack);
    const block = x >= Timeline.GUTTER && (within(0) ?? within(2));
    if (!block) return null;
    const [start, duration, op, busy] = block;
    const when = `${time(duration)}, from ${time(start)}`;
    if (op < 0) return [count(-op, 'short op'), when, `busy for ${percent(busy)} of it`];
    const [name, kind, details] = this.ops[op];
    return [name, `${kind} ${details}`, when];
  }

  draw() {
    const height = this.lines.length * Timeline.LINE;
    this.canvas.style.height = `${height}px`;  // The scroll bar comes first, and sets the width.
    const context = blankCanvas(this.canvas, this.box.clientWidth, height);
    context.fillStyle = colour('line');
    for (const x of this.drawRuler()) context.fillRect(x, 0, 1, height);
    this.lines.forEach((line, index) => {
      const top = index * Timeline.LINE;
      if (line.blocks) this.drawRow(context, line, top); else this.drawLabel(context, line, top);
    });
  }

  // Returns where its ticks are.
  drawRuler() {
    const context = blankCanvas(this.ruler, this.box.clientWidth, 24);
    const [scale, unit] = timeUnit(this.start + this.length);
    const {step, values} =
        ticks(this.start / scale, (this.start + this.length) / scale, this.width / 95);
    const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
    const places = values.map((value) => Math.round(this.xOf(value * scale)));
    context.fillStyle = colour('muted');
    values.forEach((value, index) => {
      const label = `${value.toFixed(decimals)} ${unit}`;
      context.fillRect(places[index], 4, 1, 20);
      if (places[index] + 4 + context.measureText(label).width < this.box.clientWidth)
        context.fillText(label, places[index] + 4, 10);
    });
    return places;
  }

  drawLabel(context, {label}, top) {
    context.fillStyle = colour('wash');
    context.fillRect(0, top + 2, this.box.clientWidth, Timeline.LINE - 3);
    context.fillStyle = colour('ink');
    context.fillText(label, 8, top + Timeline.LINE / 2 + 1);
  }

  drawRow(context, {name, lane, blocks}, top) {
    const middle = top + Timeline.LINE / 2 + 1;
    const [tint, idle] = [colour(lane), colour('idle')];
    context.fillStyle = colour('muted');
    context.fillText(name, 8, middle);
    const end = this.start + this.length;
    const scale = this.width / this.length;
    for (const [start, duration, op, busy = 1] of blocks) {
      if (start > end || start + duration < this.start) continue;
      const left = Timeline.GUTTER + Math.max(0, start - this.start) * scale;
      const width = Timeline.GUTTER + (Math.min(end, start + duration) - this.start) * scale - left;
      const [label = '', kind] = this.ops[op] ?? [];
      context.globalAlpha = Math.max(busy, 0.25);
      context.fillStyle = kind === 'bubble' ? idle : tint;
      // A gap between narrow blocks would look like idle time.
      const drawn = width > 16 ? width - 1 : Math.max(width, 0.25);
      context.fillRect(left, top + 2, drawn, Timeline.LINE - 4);
      context.globalAlpha = 1;
      if (width < 44) continue;
      context.fillStyle = 'white';
      context.fillText(shortened(context, label, width - 8), left + 4, middle);
    }
  }
}

function shortened(context, text, width) {
  const fits = (candidate) => context.measureText(candidate).width <= width;
  if (fits(text)) return text;
  const letters = [...text].slice(0, width / 4);
  while (letters.length && !fits(`${letters.join('')}…`)) letters.pop();
  return `${letters.join('')}…`;
}

// Adds a track with the first few faults that start or end during the run.
function withFaults({tracks, ops}, {faults, total_seconds: total}) {
  const endOf = (fault) => Math.min(fault.until_seconds ?? total, total);
  const passing = faults.filter((fault) => fault.at_seconds < total &&
                                           endOf(fault) - fault.at_seconds < total);
  const known = {...ops};
  const rows = passing.slice(0, 6).map((fault, index) => {
    known[`fault ${index}`] = [fault.part, fault.kind, ''];
    const block = [fault.at_seconds, endOf(fault) - fault.at_seconds, `fault ${index}`];
    return {lane: 'fault', name: fault.kind, blocks: [block]};
  });
  const label = 'faults that start or end' +
      (passing.length > rows.length ? `: ${rows.length} of ${passing.length}` : '');
  return {tracks: rows.length ? [{label, rows}, ...tracks] : tracks, ops: known};
}

function addTimeline(recorded, result) {
  if (!recorded.tracks.length) return;
  const timeline = new Timeline(withFaults(recorded, result), result.total_seconds);
  const controls = [
    element('span.note', recorded.tracks.length > 1 && `${recorded.tracks.length} tracks · `,
            'Ctrl + scroll or double-click to zoom, drag to pan '),
    button('Zoom in', () => timeline.zoom(1 / 2)),
    button('Zoom out', () => timeline.zoom(2)),
    button('Whole run', () => timeline.show(0, result.total_seconds)),
  ];
  addSection('Timeline', controls, timeline.box, recorded.note && element('p.note', recorded.note));
  timeline.draw();
}
