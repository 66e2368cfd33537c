// The ways to colour a slice. Each has:
//
//   chip(chip, colour)    a colour for each of its devices
//   cable(cable, colour)  {colour, weight}, where the weight is from 0 to 1
//   around(chip)          what to pick out with a chosen chip: a list of {tint, cables, chips}
//   notable               cables that are drawn even inside a solid slice
//   legend()

const AXIS_TINTS = ['dcn', 'rose', 'pcie']; // Of x, y and z.

// Both are written as #rrggbb.
function blend(from, to, share) {
  const channel = (hex, index) => parseInt(hex.slice(1 + 2 * index, 3 + 2 * index), 16);
  const mixed = (index) => channel(from, index) * (1 - share) + channel(to, index) * share;
  return `rgb(${[0, 1, 2].map(mixed)})`;
}

class LoadColours {
  static MOST_NOTABLE = 200;

  constructor(slice) {
    this.slice = slice;
    this.busiest = Math.max(0, largest(slice.recording.utilization));
    const hottest = slice.cables.filter((cable) => slice.cableLoad(cable) > 0.9 * this.busiest);
    this.notable =
      hottest.length <= Math.min(LoadColours.MOST_NOTABLE, slice.cables.length / 20) ? hottest : [];
  }

  chip(chip, colour) {
    return [colour('muted')];
  }

  cable(cable, colour) {
    const share = this.slice.cableLoad(cable) / this.busiest || 0;
    return {
      weight: share,
      colour:
        share < 0.5
          ? blend(colour('cool'), colour('warm'), 2 * share)
          : blend(colour('warm'), colour('hot'), 2 * share - 1),
    };
  }

  around(chip) {
    return AXIS_TINTS.map((tint, axis) => ({
      tint,
      cables: this.slice.cablesThrough(chip, axis),
      chips: [],
    }));
  }

  legend() {
    if (!this.busiest) return 'No ICI link carries traffic.';
    const most = [...'xyz'].map((name, axis) => [
      name,
      largest(
        this.slice.cables
          .filter((cable) => cable.axis === axis)
          .map((cable) => this.slice.cableLoad(cable)),
      ),
    ]);
    return [
      element('div', 'Time for which a link is busy'),
      element('div', '0%', element('span.ramp'), percent(this.busiest)),
      'The most along ',
      most
        .filter(([, load]) => load >= 0)
        .map(([name, load]) => `${name}\u00a0${percent(load)}`)
        .join(', '),
      '.',
    ];
  }
}

class GroupColours {
  notable = [];

  constructor(slice, axis) {
    this.slice = slice;
    this.axis = slice.axes[axis];
    this.groups = slice.chips.map((chip) => slice.groupsOf(chip, axis));
  }

  // Hues a golden angle apart, so that neighbours differ. They avoid the red of faults.
  static colourOf(group) {
    return `hsl(${30 + ((180 + group * 114.6) % 300)} 58% ${48 + 7 * (group % 3)}%)`;
  }

  // A group that has a device at each end, or undefined.
  groupOn({from, to}) {
    return this.groups[from].find((group) => this.groups[to].includes(group));
  }

  chip(chip) {
    return this.groups[chip].map(GroupColours.colourOf);
  }

  cable(cable, colour) {
    const group = this.groupOn(cable);
    return group === undefined
      ? {colour: colour('cool'), weight: 0}
      : {colour: GroupColours.colourOf(group), weight: 0.8};
  }

  // The chip's group, unless that is the whole slice.
  around(chip) {
    const inGroup = (other) => this.groups[other].includes(this.groups[chip][0]);
    const chips = this.slice.chips.filter(inGroup);
    if (chips.length === this.slice.chips.length) return [];
    return [
      {
        tint: 'ink',
        chips,
        cables: this.slice.cables.filter(({from, to}) => inGroup(from) && inGroup(to)),
      },
    ];
  }

  legend() {
    if (this.axis.ici === 1)
      return (
        `${this.axis.name} lies on DCN alone: ` +
        `a group has the devices at one place in ${count(this.axis.dcn, 'slice')}.`
      );
    return (
      `Devices of one colour form a group along ${this.axis.name}, ` +
      `which lies on ${placeText(this.axis)}.`
    );
  }
}
