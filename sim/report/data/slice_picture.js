// Draws a slice in 3D, from the back to the front, and lets the user turn it and choose a chip.

// Maps points in space to [x, y, nearness] so that `outline` fills a canvas. Nearness is from 0 to
// 1.
function camera([yaw, pitch], outline, width, height) {
  const MARGIN = 22;
  const right = [Math.cos(yaw), -Math.sin(yaw), 0];
  const up = [Math.sin(yaw) * Math.sin(pitch), Math.cos(yaw) * Math.sin(pitch), Math.cos(pitch)];
  const eye = [-Math.sin(yaw) * Math.cos(pitch), -Math.cos(yaw) * Math.cos(pitch), Math.sin(pitch)];
  const reach = (direction) =>
    Math.max(0.5, largest(outline.map((point) => Math.abs(dot(point, direction)))));
  const scale = Math.min(
    (width / 2 - MARGIN) / reach(right),
    (height / 2 - MARGIN) / reach(up),
    130,
  );
  const depth = 2 * reach(eye);
  const project = (point) => [
    width / 2 + scale * dot(point, right),
    height / 2 - scale * dot(point, up),
    0.5 + dot(point, eye) / depth,
  ];
  return {project, scale, eye, depth};
}

class SlicePicture {
  // `onChoose` is called whenever the chosen chip changes.
  constructor(onChoose) {
    this.onChoose = onChoose;
    this.canvas = element('canvas.torus');
    this.box = element('div', this.canvas);
    const move = (direction) => () => this.choose(this.slice.neighbour(this.chip, direction));
    const turn = (dx, dy) => () => this.turn(dx, dy);
    listen(
      this.canvas,
      'The slice. Arrows, Page Up and Page Down follow links; Shift and arrows turn it.',
      {
        point: (x, y) => this.choose(this.chipNear(x, y)),
        drag: (dx, dy) => this.turn(dx, dy),
        keys: {
          'ArrowRight': move(0),
          'ArrowLeft': move(1),
          'ArrowUp': move(2),
          'ArrowDown': move(3),
          'PageUp': move(4),
          'PageDown': move(5),
          'Shift+ArrowLeft': turn(-20, 0),
          'Shift+ArrowRight': turn(20, 0),
          'Shift+ArrowUp': turn(0, -20),
          'Shift+ArrowDown': turn(0, 20),
        },
      },
    );
  }

  // `changes` may have a `slice`, its `form` and its `colours`, a `view` and a `chip`.
  show(changes) {
    Object.assign(this, changes);
    this.draw();
    this.onChoose(this.chip);
  }

  choose(chip) {
    if (chip !== undefined && chip !== this.chip) this.show({chip});
  }

  turn(dx, dy) {
    const [yaw, pitch] = this.view;
    this.show({view: [yaw + dx / 130, clamp(pitch + dy / 130, -Math.PI / 2, Math.PI / 2)]});
  }

  placeOf(chip) {
    return this.camera.project(this.form.place(chip));
  }

  // Of chips at much the same place, the one in front.
  chipNear(x, y) {
    const drawn = (chip) => this.form.opacity(chip) || this.slice.faultsByChip.has(chip);
    const chips = this.slice.chips
      .filter(drawn)
      .map((chip) => [chip, this.placeOf(chip)])
      .map(([chip, [left, top, near]]) => ({chip, near, away: Math.hypot(left - x, top - y)}));
    return leastBy(
      chips.filter(({away}) => away < 22),
      ({away, near}) => away - 10 * near,
    )?.chip;
  }

  draw() {
    const width = this.box.clientWidth;
    const height = this.slice.chips.length <= 8 ? 280 : clamp(width * 0.95, 300, 580);
    this.pen = {context: blankCanvas(this.canvas, width, height), colour: palette()};
    this.camera = camera(this.view, this.form.outline, width, height);
    this.form.lookFrom(this.camera.eye);
    this.radius = clamp(this.camera.scale * 0.12, 1.6, 8);
    const marks = [...this.skinMarks(), ...this.cableMarks(), ...this.chipMarks()];
    for (const {draw} of marks.sort((a, b) => a.near - b.near)) draw();
    this.pen.context.globalAlpha = 1;
    for (const cable of this.colours.notable)
      this.drawWhole(cable, this.colours.cable(cable, this.pen.colour).colour, 2.5);
    this.drawChosen();
    this.drawFaults();
    if (this.form instanceof Lattice) this.drawCompass(height);
  }

  // A mark is {near, draw()}.

  skinMarks() {
    const {context, colour} = this.pen;
    return this.form.skin().map(({points, behindAll}, index) => {
      const corners = points.map(this.camera.project);
      const near = behindAll ? -1 : sum(corners.map((corner) => corner[2])) / corners.length;
      return {
        near: near - 1.3 / this.camera.depth,
        draw: () => {
          context.globalAlpha = behindAll ? 1 : 0.88;
          context.fillStyle = blend(
            colour('paper'),
            colour('line'),
            behindAll ? [0.55, 0.3, 0.1][index] : 1 - near,
          );
          trace(context, corners);
          context.fill();
        },
      };
    });
  }

  cableMarks() {
    const opacityOf = ({from, to, axis}) =>
      Math.min(this.form.opacity(from, axis), this.form.opacity(to, axis));
    return this.slice.cables.filter(opacityOf).flatMap((cable) =>
      this.form.path(cable).map((path) => {
        const points = path.map(this.camera.project);
        const {colour, weight} = this.colours.cable(cable, this.pen.colour);
        const loops = cable.wraps && path.length > 2 && this.form instanceof Lattice;
        const width =
          Math.max(0.8 + 0.6 * weight, this.radius * (0.14 + 0.24 * weight)) * (loops ? 0.4 : 1);
        const opacity = loops ? 0.7 * opacityOf(cable) ** 1.4 : opacityOf(cable);
        return {
          near: (points[0][2] + points.at(-1)[2]) / 2 - 0.55 / this.camera.depth,
          draw: () => {
            this.pen.context.globalAlpha = opacity;
            strokeLine(this.pen.context, points, colour, width);
          },
        };
      }),
    );
  }

  chipMarks() {
    return this.slice.chips
      .filter((chip) => this.form.opacity(chip))
      .map((chip) => ({
        near: this.placeOf(chip)[2],
        draw: () => this.drawChip(chip, this.radius, this.form.opacity(chip)),
      }));
  }

  // Each of its devices has a sector.
  drawChip(chip, radius, opacity = 1) {
    const {context, colour} = this.pen;
    const [place, colours] = [this.placeOf(chip), this.colours.chip(chip, colour)];
    context.globalAlpha = opacity;
    if (radius > 4) fillDisc(context, place, radius + 1.5, colour('paper'));
    colours.forEach((each, core) =>
      fillDisc(context, place, radius, each, [core / colours.length, (core + 1) / colours.length]),
    );
  }

  drawWhole(cable, colour, width, dashes) {
    for (const path of this.form.path(cable, true))
      strokeLine(this.pen.context, path.map(this.camera.project), colour, width, dashes);
  }

  // The chosen chip, with its rings or its group, in front of all else.
  drawChosen() {
    const {context, colour} = this.pen;
    const width = clamp(this.radius * 0.4, 1.8, 3);
    for (const {tint, cables, chips} of this.colours.around(this.chip)) {
      const many = cables.length > 64;
      context.globalAlpha = many ? 0.45 : 1;
      for (const cable of cables.filter(({wraps}) => !many || !wraps))
        this.drawWhole(cable, colour(tint), many ? 1 : width);
      for (const chip of chips) this.drawChip(chip, this.radius * 1.15);
    }
    this.drawChip(this.chip, this.radius + 1);
    strokeCircle(context, this.placeOf(this.chip), this.radius + 3, colour('ink'), 2);
  }

  drawFaults() {
    const {context, colour} = this.pen;
    const few = this.slice.faultsByCable.size + this.slice.faultsByChip.size <= 16;
    for (const [cable, faults] of this.slice.faultsByCable) {
      const down = faults.some(({kind}) => kind.endsWith('down'));
      if (few) this.drawWhole(cable, colour('paper'), 7);
      this.drawWhole(cable, colour('fault'), few ? 4 : 2, down ? [4, 7] : []);
    }
    for (const chip of this.slice.faultsByChip.keys()) {
      fillDisc(context, this.placeOf(chip), Math.max(this.radius, 4), colour('fault'));
      if (few) strokeCircle(context, this.placeOf(chip), this.radius + 8, colour('fault'), 2);
    }
  }

  drawCompass(height) {
    const {context, colour} = this.pen;
    const origin = this.camera.project([0, 0, 0]);
    for (let axis = 0; axis < this.slice.dimensions; ++axis) {
      const tip = this.camera.project(unitVector(axis, 1 / this.camera.scale));
      const at = (length) => [
        26 + (tip[0] - origin[0]) * length,
        height - 26 + (tip[1] - origin[1]) * length,
      ];
      strokeLine(context, [at(0), at(14)], colour(AXIS_TINTS[axis]), 2);
      Object.assign(context, {fillStyle: colour(AXIS_TINTS[axis]), textAlign: 'center'});
      context.fillText('xyz'[axis], ...at(21));
    }
  }
}
