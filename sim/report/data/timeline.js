// A zoomable timeline. A block is [start, duration, op], with its layer if it has one, or
// [start, duration, -count, busy share] for several short ops. An op is [name, kind, bytes,
// details].

class Timeline {
  static GUTTER = 84;
  static LINE = 22;

  constructor({tracks, ops}, total) {
    // A line is a track's label or one of its rows.
    const lines = tracks.flatMap((track) => [{label: track.label}, ...track.rows]);
    Object.assign(this, {ops, total, lines, start: 0, length: total});
    this.rows = lines.filter((line) => line.blocks);
    this.ruler = element('canvas.ruler');
    this.canvas = element('canvas.timeline');
    this.box = element('div.scroll', this.ruler, this.canvas);
    this.listen();
  }

  get width() {
    return this.box.clientWidth - Timeline.GUTTER;
  }
  xOf(seconds) {
    return Timeline.GUTTER + ((seconds - this.start) / this.length) * this.width;
  }
  timeAt(x) {
    return this.start + ((x - Timeline.GUTTER) / this.width) * this.length;
  }

  show(start, length) {
    this.length = clamp(length, this.total * 1e-7, this.total);
    this.start = clamp(start, 0, this.total - this.length);
    this.draw();
  }

  zoom(factor, fixed = this.start + this.length / 2) {
    const length = clamp(this.length * factor, this.total * 1e-7, this.total);
    this.show(fixed - ((fixed - this.start) * length) / this.length, length);
  }

  pan(pixels) {
    this.show(this.start + (pixels / this.width) * this.length, this.length);
  }

  listen() {
    const zoom = (factor) => () => this.zoom(factor, this.cursor && middleOf(this.cursor.block));
    listen(this.canvas, 'Timeline. The arrow keys go from op to op; plus, minus and 0 zoom.', {
      point: (x, y) => this.pointAt(x, y),
      drag: (dx) => this.pan(-dx),
      pinch: (factor, x) => this.zoom(1 / factor, this.timeAt(x)),
      keys: {
        'ArrowLeft': () => this.moveCursor(0, -1),
        'ArrowRight': () => this.moveCursor(0, 1),
        'ArrowUp': () => this.moveCursor(-1, 0),
        'ArrowDown': () => this.moveCursor(1, 0),
        '+': zoom(1 / 2),
        '=': zoom(1 / 2),
        '-': zoom(2),
        '0': zoom(Infinity),
      },
    });
    this.canvas.addEventListener(
      'wheel',
      (event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        this.zoom(Math.exp(clamp(event.deltaY, -50, 50) / 120), this.timeAt(event.offsetX));
      },
      {passive: false},
    );
    this.canvas.addEventListener('dblclick', (event) =>
      this.zoom(1 / 4, this.timeAt(event.offsetX)),
    );
  }

  pointAt(x, y) {
    const blocks = this.lines[Math.floor(y / Timeline.LINE)]?.blocks ?? [];
    const within = (slack) =>
      blocks.find(
        ([start, duration]) =>
          this.xOf(start) - slack <= x && x <= this.xOf(start + duration) + slack,
      );
    const block = x >= Timeline.GUTTER && (within(0) ?? within(4));
    showTooltip(block && describeBlock(block, this.ops), this.canvas, x, y);
  }

  // The cursor is the block that the keys have reached. In another row it keeps its time.
  moveCursor(down, right) {
    const stepFrom = (items, item, by) =>
      items[clamp(items.indexOf(item) + by, 0, items.length - 1)];
    const row = this.cursor ? stepFrom(this.rows, this.cursor.row, down) : this.rows[0];
    const now = this.cursor ? middleOf(this.cursor.block) : this.start;
    const block =
      row === this.cursor?.row
        ? stepFrom(row.blocks, this.cursor.block, right)
        : leastBy(row.blocks, ([start, duration]) => Math.max(start - now, now - start - duration));
    this.cursor = {row, block};
    const inView = Math.abs(middleOf(block) - this.start - this.length / 2) < this.length / 2;
    this.show(inView ? this.start : middleOf(block) - this.length / 2, this.length);
    const top = this.lines.indexOf(row) * Timeline.LINE;
    this.box.scrollTop = clamp(
      this.box.scrollTop,
      top + 3 * Timeline.LINE - this.box.clientHeight,
      top,
    );
    showTooltip(describeBlock(block, this.ops), this.canvas, this.xOf(middleOf(block)), top + 10);
  }

  draw() {
    const height = this.lines.length * Timeline.LINE;
    this.canvas.style.height = `${height}px`; // The scroll bar comes first, and sets the width.
    const pen = {
      context: blankCanvas(this.canvas, this.box.clientWidth, height),
      colour: palette(),
    };
    pen.context.fillStyle = pen.colour('line');
    for (const x of this.drawRuler(pen.colour)) pen.context.fillRect(x, 0, 1, height);
    this.lines.forEach((line, index) => {
      const top = index * Timeline.LINE;
      if (line.blocks) this.drawRow(pen, line, top);
      else this.drawLabel(pen, line, top);
    });
  }

  // Returns where its ticks are.
  drawRuler(colour) {
    const context = blankCanvas(this.ruler, this.box.clientWidth, 24);
    const labels = new LabelWriter(context, this.box.clientWidth);
    const [scale, unit] = timeUnit(this.start + this.length);
    const {step, values} = ticks(
      this.start / scale,
      (this.start + this.length) / scale,
      this.width / 75,
    );
    const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
    context.fillStyle = colour('muted');
    return values.map((value) => {
      const x = Math.round(this.xOf(value * scale));
      context.fillRect(x, 16, 1, 8);
      labels.write(`${value.toFixed(decimals)} ${unit}`, x, 9, 0.5);
      return x;
    });
  }

  drawLabel({context, colour}, {label}, top) {
    context.fillStyle = colour('wash');
    context.fillRect(0, top + 2, this.box.clientWidth, Timeline.LINE - 3);
    context.fillStyle = colour('ink');
    context.fillText(label, 6, top + Timeline.LINE / 2 + 1, this.box.clientWidth - 12);
  }

  drawRow(pen, {name, lane, blocks}, top) {
    pen.context.fillStyle = pen.colour('muted');
    pen.context.fillText(name, 6, top + Timeline.LINE / 2 + 1, Timeline.GUTTER - 10);
    for (const block of blocks) {
      if (block[0] <= this.start + this.length && block[0] + block[1] >= this.start)
        this.drawBlock(pen, block, lane, top);
    }
  }

  drawBlock({context, colour}, block, lane, top) {
    const [start, duration, op, layerOrBusy] = block;
    const left = Math.max(this.xOf(start), Timeline.GUTTER);
    const width = Math.min(this.xOf(start + duration), this.box.clientWidth) - left;
    // Every other layer is paler, since a gap between narrow blocks would look like idle time.
    context.globalAlpha = op < 0 ? Math.max(layerOrBusy, 0.25) : layerOrBusy % 2 ? 0.8 : 1;
    context.fillStyle = colour(this.ops[op]?.[1] === 'bubble' ? 'idle' : lane);
    context.fillRect(
      left,
      top + 2,
      width > 16 ? width - 1 : Math.max(width, 0.25),
      Timeline.LINE - 4,
    );
    context.globalAlpha = 1;
    if (block === this.cursor?.block) {
      Object.assign(context, {strokeStyle: colour('ink'), lineWidth: 2});
      context.strokeRect(left, top + 1, width, Timeline.LINE - 2);
    }
    if (op < 0 || width < 17) return;
    const label =
      width < 50
        ? String(layerOrBusy ?? '')
        : shortened(
            context,
            present([filled(layerOrBusy) && `${layerOrBusy}`, this.ops[op][0]]).join(' '),
            width - 8,
          );
    context.fillStyle = colour('paper');
    context.fillText(label, left + 2, top + Timeline.LINE / 2 + 1);
  }
}

function middleOf([start, duration]) {
  return start + duration / 2;
}

function describeBlock([start, duration, op, layerOrBusy], ops) {
  const when = `${time(duration)}, from ${time(start)}`;
  if (op < 0) return [count(-op, 'short op'), when, `busy for ${percent(layerOrBusy)} of it`];
  const [name, kind, bytes, details] = ops[op];
  return [
    name,
    filled(layerOrBusy) && `layer ${layerOrBusy}`,
    present([kind, bytes && size(bytes), details]).join(' '),
    when,
  ];
}

// Adds a track with the first few faults that start or end during the run.
function withFaults({tracks, ops}, faults, total) {
  const endOf = (fault) => Math.min(fault.until_seconds ?? total, total);
  const passing = faults.filter(
    (fault) => fault.at_seconds < total && endOf(fault) - fault.at_seconds < total,
  );
  const known = {...ops};
  const rows = passing.slice(0, 6).map((fault, index) => {
    known[`fault ${index}`] = [fault.part, fault.kind];
    const block = [fault.at_seconds, endOf(fault) - fault.at_seconds, `fault ${index}`];
    return {lane: 'fault', name: fault.kind, blocks: [block]};
  });
  const label =
    'faults that start or end' +
    (passing.length > rows.length ? `: ${rows.length} of ${passing.length}` : '');
  return {tracks: rows.length ? [{label, rows}, ...tracks] : tracks, ops: known};
}

function addTimeline(recorded, result) {
  if (!recorded.tracks.length) return;
  // Of a server's run, only the start is recorded.
  const ends = recorded.tracks.flatMap(({rows}) =>
    rows.map(({blocks}) => sum(blocks.at(-1).slice(0, 2))),
  );
  const total = result.serve ? largest(ends) : recorded.seconds;
  const timeline = new Timeline(withFaults(recorded, result.faults, total), total);
  const controls = [
    recorded.tracks.length > 1 && element('span.note', count(recorded.tracks.length, 'track')),
    button('Zoom in', () => timeline.zoom(1 / 2)),
    button('Zoom out', () => timeline.zoom(2)),
    button('Whole run', () => timeline.show(0, total)),
  ];
  addSection(
    'Timeline',
    controls,
    timeline.box,
    element(
      'p.note',
      present([
        recorded.note,
        result.train && "A block's number is its layer; in a pipeline, the first stage's.",
        'Pinch, double-click or Ctrl + scroll to zoom; drag to pan. Keys: arrows, +, − and 0.',
      ]).join(' '),
    ),
  );
  keepDrawn(() => timeline.draw());
}
