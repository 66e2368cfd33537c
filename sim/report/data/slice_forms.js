// The forms in which a slice is drawn. Each places chips and cables in space, one unit apart and
// around the origin, with the third coordinate upwards:
//
//   view                the first [yaw, pitch]
//   place(chip)         a point
//   path(cable, whole)  the cable as lines, each a list of points; `whole` forbids a short form
//   skin()              polygons, which hide what lies behind them
//   lookFrom(eye)       sets the direction of the viewer
//   opacity(chip, axis) of a chip or, with an axis, of its line along that; 0 if it is not drawn
//   outline             points that the picture must hold

function along(point, direction, length) {
  return point.map((value, i) => value + direction[i] * length);
}

function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

function cross([a, b, c], [x, y, z]) {
  return [b * z - c * y, c * x - a * z, a * y - b * x];
}

function unitVector(axis, sign = 1) {
  return [0, 1, 2].map((each) => (each === axis ? sign : 0));
}

function samples(steps, pointAt) {
  return Array.from({length: steps + 1}, (_, i) => pointAt(i / steps));
}

function bezier(controls) {
  return samples(24, (t) => {
    const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
    return controls.reduce((point, control, i) => along(point, control, weights[i]), [0, 0, 0]);
  });
}

// A block of chips whose wrap links loop back beside their lines. What lies behind the faces
// towards the viewer is faint. In a large block it is left out, and wrap links are stubs.
class Lattice {
  static MOST_SEEN_THROUGH = 128;

  // Layers above `top` are cut away.
  constructor(slice, top = slice.shape[2] - 1) {
    this.slice = slice;
    this.last = [slice.shape[0] - 1, slice.shape[1] - 1, top];
    this.flat = slice.shape[2] === 1;
    this.large = !this.flat && slice.chips.length > Lattice.MOST_SEEN_THROUGH;
    this.view = this.flat ? [0, Math.PI / 2] : [-0.62, 0.42];
    this.stub = Math.max(0.45, largest(slice.shape) / 22);
    const reach = (length) => (length - 1) / 2 + (length > 1 ? 0.6 * this.stub : 0);
    this.outline = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
      slice.shape.map((length, axis) => ((corner >> axis) & 1 ? 1 : -1) * reach(length)),
    );
  }

  lookFrom(eye) {
    this.eye = eye;
    this.near = eye.map((towards, axis) => (towards > 0 ? this.last[axis] : 0));
  }

  centred(at) {
    return at.map((value, axis) => value - (this.slice.shape[axis] - 1) / 2);
  }

  place(chip) {
    return this.centred(this.slice.coordinatesOf(chip));
  }

  opacity(chip, axis) {
    const at = this.slice.coordinatesOf(chip);
    if (at[2] > this.last[2]) return 0;
    if (at.some((place, each) => each !== axis && place === this.near[each])) return 1;
    return this.large ? 0 : this.slice.chips.length <= 16 ? 0.5 : 0.16;
  }

  path({from, to, axis, wraps}, whole) {
    const [start, end] = [this.place(from), this.place(to)];
    if (!wraps) return [[start, end]];
    if (whole || (!this.large && !this.slice.twisted)) return [this.loop(start, end, axis, whole)];
    return [
      [start, 1],
      [end, -1],
    ].map(([point, sign]) => [point, along(point, unitVector(axis, sign), this.stub)]);
  }

  // From the end of a line round to its start. It bows across the line of sight, so that it is seen
  // open, and away from the slice's middle.
  loop(start, end, axis, wide) {
    const across = cross(this.eye, unitVector(axis));
    const side = this.flat || dot(across, start) >= 0 ? 1 : -1;
    const bow =
      (side * (wide && !this.flat ? 2.4 * this.stub : 0.5)) / (Math.hypot(...across) || 1);
    const reach = 0.9 + this.slice.shape[axis] * 0.11;
    const control = (point, sign) =>
      along(along(point, unitVector(axis, sign), reach), across, bow);
    return bezier([start, control(start, 1), control(end, -1), end]);
  }

  skin() {
    return [0, 1, 2].map((axis) => ({
      behindAll: true,
      points: [
        [0, 0],
        [0, 1],
        [1, 1],
        [1, 0],
      ].map((ends) => {
        ends.splice(axis, 0, undefined);
        return this.centred(
          ends.map((end, each) => (each === axis ? this.near[axis] : end * this.last[each])),
        );
      }),
    }));
  }
}

// A 2D slice rolled up along each axis that wraps: a doughnut, or a tube if only one does.
class Doughnut {
  constructor(slice) {
    this.slice = slice;
    this.closed = slice.wrap[0] && slice.wrap[1];
    this.view = this.closed ? [-0.7, 0.8] : [0.5, 0.4];
    this.outline = slice.chips.map((chip) => this.place(chip));
  }

  lookFrom() {}

  opacity() {
    return 1;
  }

  // The point at coordinates that need not be whole.
  surface(at) {
    const {shape, wrap} = this.slice;
    const [long, round] = wrap[1] ? [0, 1] : [1, 0];
    const tube = shape[round] / (2 * Math.PI);
    const around = (2 * Math.PI * at[round]) / shape[round] + 0.9;
    const [out, up] = [tube * Math.cos(around), tube * Math.sin(around)];
    if (!this.closed) return [at[long] - (shape[long] - 1) / 2, -out, up];
    const turn = (2 * Math.PI * at[long]) / shape[long];
    const radius = 2.7 * tube + out;
    return [radius * Math.sin(turn), -radius * Math.cos(turn), up];
  }

  place(chip) {
    return this.surface(this.slice.coordinatesOf(chip));
  }

  path({from, axis}) {
    const at = this.slice.coordinatesOf(from);
    return [samples(4, (t) => this.surface(along(at, unitVector(axis), t)))];
  }

  skin() {
    const inside = (chip) =>
      [0, 2].every((direction) => this.slice.neighbour(chip, direction) !== undefined);
    const rim = [
      [0, 0],
      [0.5, 0],
      [1, 0],
      [1, 0.5],
      [1, 1],
      [0.5, 1],
      [0, 1],
      [0, 0.5],
    ];
    return this.slice.chips
      .filter(inside)
      .map((chip) => ({
        points: rim.map((step) =>
          this.surface(along(this.slice.coordinatesOf(chip), [...step, 0], 1)),
        ),
      }));
  }
}
