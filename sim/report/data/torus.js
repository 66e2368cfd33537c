// One slice, as a grid for each z; layers that look alike share one. Each chip draws its half of
// every link that leaves it, so a stub at the edge of a grid is a wrap link, and a slanted stub
// leads to the next or the last layer.

const DIRECTIONS = ['+x', '−x', '+y', '−y', '+z', '−z'];
const STUBS = [[0.5, 0], [-0.5, 0], [0, 0.5], [0, -0.5], [0.3, -0.3], [-0.3, 0.3]];

const heat = (share) => `hsl(${175 + 55 * share} ${25 + 40 * share}% ${88 - 60 * share}%)`;
const groupColour = (group) => `hsl(${(210 + group * 137.508) % 360} 62% ${42 + 9 * (group % 3)}%)`;

// Such as "0–4, 6", of rising whole numbers.
function rangesText(numbers) {
  const firsts = numbers.filter((value) => !numbers.includes(value - 1));
  const lasts = numbers.filter((value) => !numbers.includes(value + 1));
  return firsts.map((first, i) => first === lasts[i] ? first : `${first}–${lasts[i]}`).join(', ');
}

class TorusView {
  constructor({result, utilization, ranks}) {
    this.axes = result.mesh.axes;
    this.utilization = utilization;
    this.ranks = ranks;
    this.shape = [...result.system.topology.split('x').map(Number), 1].slice(0, 3);
    this.chips = this.shape[0] * this.shape[1] * this.shape[2];
    this.busiest = utilization.reduce((a, b) => Math.max(a, b), 0);
    this.axis = -1;  // The mesh axis whose groups are shown; -1 for the use of links.
    this.faultyChips = new Map();
    this.faultyLinks = new Map();
    for (const fault of result.faults) this.mark(fault);
    this.box = element('div.layers');
    addEventListener('resize', () => this.draw());
  }

  chipAt([x, y, z = 0]) { return x + this.shape[0] * (y + this.shape[1] * z); }

  mark({kind, part, chips}) {
    const text = `${kind}: ${part}`;
    if (!/link|switch/.test(kind)) {
      for (const {at} of chips) this.faultyChips.set(this.chipAt(at), text);
      return;
    }
    chips.forEach(({at}, index) => {
      const link = this.directionTo(at, chips[index ^ 1].at) * this.chips + this.chipAt(at);
      this.faultyLinks.set(link, text);
    });
  }

  // A twisted wrap link also moves half-way along other axes, but never by 1 or by all the way.
  directionTo(from, to) {
    const steps = from.map((position, axis) => to[axis] - position);
    const axis = steps.findIndex(
        (step, index) => step && [1, this.shape[index] - 1].includes(Math.abs(step)));
    const forwards = Math.abs(steps[axis]) === 1 ? steps[axis] > 0 : steps[axis] < 0;
    return 2 * axis + (forwards ? 0 : 1);
  }

  // The mesh position of each device of a chip.
  positionsOf(chip) {
    const cores = this.ranks.length / this.chips;
    return this.ranks.slice(chip * cores, (chip + 1) * cores).map((rank) => {
      const position = [];
      for (const {size} of [...this.axes].reverse()) {
        position.unshift(rank % size);
        rank = Math.floor(rank / size);
      }
      return position;
    });
  }

  // For each device of a chip, the number of its group along the chosen axis.
  groupsOf(chip) {
    return this.positionsOf(chip).map((position) => position.reduce(
        (group, index, axis) => axis === this.axis ? group : group * this.axes[axis].ici + index, 0));
  }

  describe(left, top, z) {
    const at = [Math.floor(left / this.cell), Math.floor(top / this.cell), z];
    if (at[0] >= this.shape[0] || at[1] >= this.shape[1]) return null;
    const chip = this.chipAt(at);
    const links = DIRECTIONS.map((name, direction) => [name, direction * this.chips + chip])
        .filter(([, link]) => this.utilization[link] >= 0);
    return [
      `chip [${at.slice(0, this.shape[2] > 1 ? 3 : 2).join(', ')}]`,
      ...this.positionsOf(chip).map(
          (position) => position.map((index, axis) => `${this.axes[axis].name} ${index}`).join(', ')),
      links.map(([name, link]) => `${name} ${percent(this.utilization[link])}`).join(' · '),
      this.faultyChips.get(chip),
      ...new Set(links.map(([, link]) => this.faultyLinks.get(link))),
    ];
  }

  // Lists of the layers that look alike.
  layerGroups() {
    const area = this.shape[0] * this.shape[1];
    const lookOf = (chip) => [
      this.faultyChips.get(chip), this.axis >= 0 && this.groupsOf(chip),
      DIRECTIONS.map((_, direction) => direction * this.chips + chip).map((link) => [
        this.faultyLinks.get(link), this.axis < 0 ? this.utilization[link] : this.utilization[link] < 0])];
    const groups = new Map();
    for (let z = 0; z < this.shape[2]; ++z) {
      const look = JSON.stringify(Array.from({length: area}, (_, chip) => lookOf(z * area + chip)));
      groups.set(look, [...groups.get(look) ?? [], z]);
    }
    return [...groups.values()];
  }

  // The largest cell with which so many grids fit in about a screen.
  chooseCell(grids) {
    const [x, y] = this.shape;
    const fits = (cell) => {
      const across = Math.floor((this.box.clientWidth + 14) / (x * cell + 14));
      return across > 0 && Math.ceil(grids / across) * (y * cell + 24) <= (grids > 3 ? 800 : 400);
    };
    return [44, 32, 26, 22, 18, 16, 14, 12, 10].find(fits) ?? 8;
  }

  draw() {
    const groups = this.layerGroups();
    this.cell = this.chooseCell(groups.length);
    this.tints = {idle: colour('idle'), line: colour('line'), fault: colour('fault')};
    this.box.replaceChildren(...groups.map((layers) => element(
        'figure', this.shape[2] > 1 && element('figcaption.note', `z = ${rangesText(layers)}`),
        this.gridOf(layers[0]))));
  }

  gridOf(z) {
    const [width, height] = this.shape;
    const canvas = element('canvas');
    const context = blankCanvas(canvas, width * this.cell, height * this.cell);
    context.scale(this.cell, this.cell);
    for (const draw of [this.drawChip, this.drawFaults]) {
      for (let y = 0; y < height; ++y) {
        for (let x = 0; x < width; ++x)
          draw.call(this, context, this.chipAt([x, y, z]), x + 0.5, y + 0.5);
      }
    }
    addTooltip(canvas, (x, y) => this.describe(x, y, z));
    return canvas;
  }

  // Of the links along x, y or z; -1 if there are none.
  busiestAlong(axis) {
    return this.utilization.slice(2 * axis * this.chips, 2 * (axis + 1) * this.chips)
        .reduce((a, b) => Math.max(a, b), -1);
  }

  drawStub(context, x, y, direction, tint, width) {
    Object.assign(context, {strokeStyle: tint, lineWidth: width});
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + STUBS[direction][0], y + STUBS[direction][1]);
    context.stroke();
  }

  drawChip(context, chip, x, y) {
    for (let direction = 0; direction < DIRECTIONS.length; ++direction) {
      const use = this.utilization[direction * this.chips + chip];
      if (use < 0) continue;
      const tint = this.axis < 0 && use > 0 ? heat(use / this.busiest) : this.tints.line;
      this.drawStub(context, x, y, direction, tint, this.axis < 0 ? 0.13 : 0.07);
    }
    const tints = this.axis < 0 ? [this.tints.idle] : this.groupsOf(chip).map(groupColour);
    const side = this.axis < 0 ? 0.3 : 0.62;
    tints.forEach((tint, core) => {
      context.fillStyle = tint;
      context.fillRect(x + side * (core / tints.length - 0.5), y - side / 2, side / tints.length, side);
    });
  }

  drawFaults(context, chip, x, y) {
    for (let direction = 0; direction < DIRECTIONS.length; ++direction) {
      if (this.faultyLinks.has(direction * this.chips + chip))
        this.drawStub(context, x, y, direction, this.tints.fault, Math.max(0.2, 5 / this.cell));
    }
    if (!this.faultyChips.has(chip)) return;
    Object.assign(context, {strokeStyle: this.tints.fault, lineWidth: 3 / this.cell});
    context.beginPath();
    context.arc(x, y, 0.42, 0, 2 * Math.PI);
    context.stroke();
  }
}

function placeText(axis) {
  const spans = axis.physical.map(({axis: name, length, wraps}) =>
      `${name} ${length}${wraps ? ' (ring)' : length > 2 ? ' (open)' : ''}`);
  return [axis.dcn > 1 && `DCN ${axis.dcn}`, ...spans].filter(Boolean).join(', ');
}

function torusLegend(view, slices) {
  if (view.axis >= 0) {
    const axis = view.axes[view.axis];
    return [`Chips of one colour form a group along ${axis.name}, which lies on ${placeText(axis)}.`];
  }
  if (!view.busiest) return ['No ICI link carries traffic.'];
  const ramp = painted('span.ramp', `linear-gradient(90deg, ${[0, 0.25, 0.5, 0.75, 1].map(heat)})`);
  const byAxis = [...'xyz'].map((name, axis) => [name, view.busiestAlong(axis)])
      .filter(([, use]) => use >= 0).map(([name, use]) => `${name} ${percent(use)}`);
  return ['Time for which a link is busy: 0%', ramp, percent(view.busiest),
          `${slices > 1 ? ', in the busiest slice' : ''}. The most along ${byAxis.join(', ')}.`];
}

function faultEntry(fault) {
  const from = fault.at_seconds > 0 ? ` from ${time(fault.at_seconds)}` : '';
  const until = fault.until_seconds === undefined ? '' : ` until ${time(fault.until_seconds)}`;
  return legendEntry('fault', element('code', fault.kind), ` ${fault.part}${from}${until}`);
}

function addTorus(run) {
  const MOST_FAULTS = 12;
  const {system, faults} = run.result;
  const view = new TorusView(run);
  const legend = element('p');
  const modes = [['Link use', -1], ...view.axes.map(({name}, axis) => [name, axis])]
      .filter(([, axis]) => axis < 0 || view.axes[axis].ici > 1);
  const choose = (chosen) => {
    view.axis = modes[chosen][1];
    buttons.forEach((each, index) => each.ariaPressed = index === chosen);
    legend.replaceChildren(...torusLegend(view, system.slices));
    view.draw();
  };
  const buttons = modes.map(([name], index) => button(name, () => choose(index)));
  addSection(
      `The slice: ${system.topology}`, buttons, view.box, legend,
      faults.length && element('div.legend', faults.slice(0, MOST_FAULTS).map(faultEntry),
          faults.length > MOST_FAULTS && `and ${number(faults.length - MOST_FAULTS)} more`),
      element('p.note', 'x runs right and y down. A stub at an edge is a wrap link',
              view.shape[2] > 1 ? '; slanted stubs are z links. Like layers share a grid.' : '.'));
  choose(0);
}
