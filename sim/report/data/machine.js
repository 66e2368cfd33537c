// The section on the machine: its slices on the DCN, a picture of one, and a chosen chip in words.

function faultEntry(fault) {
  const from = fault.at_seconds > 0 ? ` from ${time(fault.at_seconds)}` : '';
  const until = fault.until_seconds === undefined ? '' : ` until ${time(fault.until_seconds)}`;
  return element(
    'div',
    legendEntry('fault', `${spaced(fault.kind)}: ${fault.part}${from}${until}`),
  );
}

function faultList(faults) {
  const MOST = 8;
  return [
    faults.slice(0, MOST).map(faultEntry),
    faults.length > MOST && `and ${number(faults.length - MOST)} more`,
  ];
}

// Such as "x: ring of 4, +52.0% −48.0%", with the load on the links that leave the chip.
function axisEntry(slice, chip, axis) {
  const cables = slice.cablesThrough(chip, axis).length;
  const loads = [...'+−']
    .map((sign, back) => [sign, slice.linkLoad(chip, 2 * axis + back)])
    .filter(([, load]) => load >= 0)
    .map(([sign, load]) => `${sign}${'xyz'[axis]}\u00a0${percent(load)}`);
  const course = slice.wrap[axis] ? `ring of ${cables}` : `line of ${cables + 1}`;
  return cables && element('div', legendEntry(AXIS_TINTS[axis], `${course}: ${loads.join(', ')}`));
}

function chipLines(slice, chip, slices) {
  const at = slice.coordinatesOf(chip).slice(0, slice.dimensions);
  const position = (indices) =>
    indices.map((index, axis) => `${slice.axes[axis].name} ${index}`).join(', ');
  return present([
    element(
      'div',
      slices > 1 && `slice ${slice.index}, `,
      `chip [${at.join(', ')}], host ${slice.recording.hosts[chip]}`,
    ),
    slice.positionsOf(chip).map((indices) => element('div', position(indices))),
    [0, 1, 2].map((axis) => axisEntry(slice, chip, axis)),
    faultList(slice.faultsAt(chip)),
  ]);
}

// A block of the slice's proportions.
function sliceIcon(slice) {
  const canvas = element('canvas');
  const form = new Lattice(slice);
  keepDrawn(() => {
    const [context, colour] = [blankCanvas(canvas, 56, 40), palette()];
    const {project, eye} = camera(form.view, form.outline, 100, 84);
    form.lookFrom(eye);
    context.translate(-22, -22);
    form.skin().forEach(({points}, face) => {
      context.fillStyle = blend(colour('paper'), colour('ici'), [0.9, 0.65, 0.4][face]);
      trace(context, points.map(project));
      context.fill();
    });
  });
  return canvas;
}

// The slices as buttons that hang from the DCN: the first few, and the first few with faults.
function sliceChooser({system, mesh, faults}, recording, shown, choose) {
  const MOST = 8;
  const faulty = [...new Set(faults.map(({slice}) => slice))];
  const indices = [
    ...new Set([...Array(Math.min(system.slices, MOST)).keys(), ...faulty.slice(0, MOST)]),
  ].sort((a, b) => a - b);
  const labelOf = (index) => {
    const load = loadOfSlice(recording, index);
    return [
      sliceIcon(shown),
      element('div', `slice ${index}`),
      load && element('div.note', `NIC ${percent(load.nic_utilization)}`),
      faulty.includes(index) && badge('fault', 'fault'),
    ];
  };
  const across = mesh.axes
    .filter(({dcn}) => dcn > 1)
    .map(({name, dcn}) => `the mesh axis ${name} spans ${dcn} slices`);
  const rest = system.slices - indices.length;
  return [
    element(
      'div.dcn',
      element('b', 'DCN'),
      `: ${bandwidth(system.dcn_bytes_per_second_per_host)} ` +
        `for each host; ${across.join(', ')}`,
    ),
    element(
      'div.slices',
      radioButtons(
        indices.map(labelOf),
        (place) => choose(indices[place]),
        indices.indexOf(shown.index),
      ),
      rest && element('span.note', `and ${count(rest, 'more slice')}`),
    ),
  ];
}

class MachineView {
  constructor(result, recording) {
    Object.assign(this, {result, recording, axis: undefined});
    this.legend = element('div');
    this.chipCard = Object.assign(element('div.chip'), {role: 'status'});
    this.picture = new SlicePicture((chip) =>
      this.chipCard.replaceChildren(...chipLines(this.slice, chip, result.system.slices)),
    );
    this.slice = new Slice(result, recording, result.faults[0]?.slice ?? 0);
    this.canRoll = this.slice.shape[2] === 1 && this.slice.wrap.some(Boolean);
    this.rolled = this.canRoll;
    this.top = this.slice.shape[2] - 1;
  }

  // Applies changes to `slice`, `axis`, `rolled` or `top`. A mesh `axis` replaces the links' load.
  show(changes) {
    Object.assign(this, changes);
    const {slice, picture} = this;
    const form = this.rolled ? new Doughnut(slice) : new Lattice(slice, this.top);
    const colours =
      this.axis === undefined ? new LoadColours(slice) : new GroupColours(slice, this.axis);
    const view = form.constructor === picture.form?.constructor ? picture.view : form.view;
    this.legend.replaceChildren(...present([colours.legend(), this.loadCaveat()]));
    picture.show({
      slice,
      form,
      colours,
      view,
      chip: slice === picture.slice ? picture.chip : this.firstChip(),
    });
  }

  // A faulty chip, or the corner that faces the viewer.
  firstChip() {
    const {faultsByChip, shape} = this.slice;
    return (
      [...faultsByChip.keys()][0] ??
      this.slice.chipAt(shape[2] > 1 ? [shape[0] - 1, 0, shape[2] - 1] : [0, 0, 0])
    );
  }

  loadCaveat() {
    const own = loadOfSlice(this.recording, this.slice.index)?.utilization.length;
    return this.recording.loads.length > 1 && !own && ' Each link shows the busiest of all slices.';
  }

  colourButtons() {
    const axes = this.slice.axes
      .map((_, axis) => axis)
      .filter((axis) => this.slice.axes[axis].size > 1);
    return radioButtons(['Link load', ...axes.map((axis) => this.slice.axes[axis].name)], (index) =>
      this.show({axis: axes[index - 1]}),
    );
  }

  formControls() {
    if (this.canRoll)
      return radioButtons(['Rolled up', 'Flat'], (index) => this.show({rolled: index === 0}));
    if (this.top === 0) return null;
    const label = element('span.unbroken', `Layers up to z = ${this.top}`);
    const slider = Object.assign(element('input'), {type: 'range', max: this.top, value: this.top});
    slider.oninput = () => {
      label.textContent = `Layers up to z = ${slider.value}`;
      this.show({top: slider.valueAsNumber});
    };
    return element('label', slider, label);
  }
}

function addMachine(result, recording) {
  const view = new MachineView(result, recording);
  const choose = (index) => view.show({slice: new Slice(result, recording, index)});
  const wraps =
    result.system.wrap.some(Boolean) &&
    'In a block or a flat grid, loops and stubs are wrap links. ';
  const aside = element(
    'aside',
    element('div.heading', view.formControls()),
    view.legend,
    view.chipCard,
    result.faults.length && subsection('Faults', null, faultList(result.faults)),
    element(
      'p.note',
      wraps,
      'Point at a chip or tap it, and drag to turn. Keys: the arrows, Page Up ' +
        'and Page Down follow links, and Shift with an arrow turns.',
    ),
  );
  addSection(
    `The machine: ${result.system.slices > 1 ? `${result.system.slices} slices of ` : ''}` +
      result.system.topology,
    view.colourButtons(),
    result.system.slices > 1 && sliceChooser(result, recording, view.slice, choose),
    element('div.machine', view.picture.box, aside),
  );
  keepDrawn(() => view.show({}));
}
