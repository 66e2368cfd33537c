// One slice of the machine: its chips and links, their load, their mesh positions and their faults.
//
// Chips are numbered with x fastest. A direction is 0 to 5, for +x, -x, +y, -y, +z and -z. A cable
// is {from, to, axis, wraps}, and runs from `from` in the positive direction.

class Slice {
  constructor({system, mesh, faults}, recording, index) {
    Object.assign(this, {index, recording, axes: mesh.axes, twisted: system.twisted});
    this.dimensions = system.wrap.length;
    this.shape = [...system.topology.split('x').map(Number), 1].slice(0, 3);
    this.wrap = [...system.wrap, false].slice(0, 3);
    this.chips = Array.from(recording.hosts.keys());
    this.cores = recording.ranks.length / this.chips.length;
    const own = loadOfSlice(recording, index)?.utilization;
    this.utilization = own?.length ? own : recording.utilization;
    this.cables = [0, 1, 2].flatMap((axis) =>
      present(this.chips.map((chip) => this.cableFrom(chip, axis))),
    );
    this.faults = faults.filter(({slice}) => slice === index);
    this.faultsByChip = new Map();
    this.faultsByCable = new Map();
    for (const fault of this.faults) this.mark(fault);
  }

  chipAt([x, y, z = 0]) {
    return x + this.shape[0] * (y + this.shape[1] * z);
  }

  coordinatesOf(chip) {
    const [width, height] = this.shape;
    return [chip % width, Math.floor(chip / width) % height, Math.floor(chip / width / height)];
  }

  // Undefined at an open edge. When twisted, the wrap link of a short axis also moves half-way
  // along every long axis.
  neighbour(chip, direction) {
    const [at, axis] = [this.coordinatesOf(chip), direction >> 1];
    const next = at[axis] + (direction % 2 ? -1 : 1);
    at[axis] = (next + this.shape[axis]) % this.shape[axis];
    if (at[axis] === next) return this.chipAt(at);
    if (!this.wrap[axis]) return undefined;
    const short = this.shape[0];
    const shifts = (other) =>
      this.twisted && this.shape[axis] === short && this.shape[other] > short;
    return this.chipAt(
      at.map((place, other) => (shifts(other) ? (place + short) % (2 * short) : place)),
    );
  }

  cableFrom(from, axis) {
    const to = this.neighbour(from, 2 * axis);
    const wraps = this.coordinatesOf(from)[axis] === this.shape[axis] - 1;
    return to === undefined ? undefined : {from, to, axis, wraps};
  }

  // The cables of the ring or the line through a chip.
  cablesThrough(chip, axis) {
    const reached = new Set([chip]);
    for (const each of reached) {
      for (const direction of [2 * axis, 2 * axis + 1])
        reached.add(this.neighbour(each, direction) ?? each);
    }
    return this.cables.filter((cable) => cable.axis === axis && reached.has(cable.from));
  }

  // The share of the run for which the link that leaves a chip was busy.
  linkLoad(chip, direction) {
    return this.utilization[direction * this.chips.length + chip];
  }

  // Of its busier direction.
  cableLoad({from, to, axis}) {
    return Math.max(this.linkLoad(from, 2 * axis), this.linkLoad(to, 2 * axis + 1));
  }

  // A link's fault lists the ends of its cables in pairs.
  mark(fault) {
    const chips = fault.chips.map(({at}) => this.chipAt(at));
    const add = (map, key) => map.set(key, [...(map.get(key) ?? []), fault]);
    if (!/link|switch/.test(fault.kind))
      return chips.forEach((chip) => add(this.faultsByChip, chip));
    const pairs = new Set(chips.map((chip, index) => `${chip} ${chips[index ^ 1]}`));
    for (const cable of this.cables) {
      if (pairs.has(`${cable.from} ${cable.to}`)) add(this.faultsByCable, cable);
    }
  }

  // Of the chip and of its cables.
  faultsAt(chip) {
    const onCables = [...this.faultsByCable].filter(([{from, to}]) => from === chip || to === chip);
    return [
      ...new Set(present([this.faultsByChip.get(chip), onCables.map(([, faults]) => faults)])),
    ];
  }

  // The mesh position of each device of a chip. The recording has slice 0's ranks, and DCN is the
  // outer part of each axis.
  positionsOf(chip) {
    const outer = digitsOf(
      this.index,
      this.axes.map(({dcn}) => dcn),
    );
    return this.recording.ranks.slice(chip * this.cores, (chip + 1) * this.cores).map((rank) =>
      digitsOf(
        rank,
        this.axes.map(({size}) => size),
      ).map((inner, axis) => outer[axis] * this.axes[axis].ici + inner),
    );
  }

  // For each device of a chip, the number of its group along a mesh axis, within the slice.
  groupsOf(chip, along) {
    return this.positionsOf(chip).map((position) =>
      this.axes.reduce(
        (group, {ici}, axis) => (axis === along ? group : group * ici + (position[axis] % ici)),
        0,
      ),
    );
  }
}

// The index along each axis of the `value`th place of a row-major array.
function digitsOf(value, sizes) {
  const digits = [];
  for (const size of [...sizes].reverse()) {
    digits.unshift(value % size);
    value = Math.floor(value / size);
  }
  return digits;
}

// The load of the slices that behave like this one. The recording names only the first of each
// kind, so it is undefined for a later slice that could be of several.
function loadOfSlice({loads}, index) {
  const possible = loads.filter((load) => load.first_slice < index && load.slices > 1);
  return (
    loads.find((load) => load.first_slice === index) ??
    (possible.length === 1 ? possible[0] : undefined)
  );
}
