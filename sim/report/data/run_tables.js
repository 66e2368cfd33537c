// The tables of a run's page.

function mostExposedFirst(rows) {
  return [...rows].sort((a, b) => b.exposed_seconds - a.exposed_seconds);
}

function addCommunication(traffic) {
  const columns = [
    {name: 'over', title: true, value: (row) => row.over.join(', ') || 'no axis'},
    {name: 'network', value: (row) => (row.crosses_dcn ? 'DCN' : 'ICI')},
    {name: 'size', value: (row) => row.size_bytes, format: size},
    {name: 'time', value: (row) => row.seconds, format: time},
    {name: 'exposed', value: (row) => row.exposed_seconds, format: time},
  ];
  addSection('Communication by mesh axis', null, new Table(columns, mostExposedFirst(traffic)).box);
}

function addOps(ops, opCount) {
  const ofCollective = (value) => (op) => (op.algorithm ? value(op) : undefined);
  const columns = [
    {name: 'name', title: true, value: (op) => op.name},
    {name: 'exposed', value: (op) => op.exposed_seconds, format: time},
    {name: 'count', value: (op) => op.count, format: number},
    {name: 'each', value: (op) => op.seconds, format: time},
    {name: 'measured', value: (op) => op.measured_seconds, format: time},
    {name: 'lower bound', value: (op) => op.lower_bound_seconds || undefined, format: time},
    {name: 'size', value: ofCollective((op) => op.size_bytes), format: size},
    {name: 'op', value: (op) => op.op},
    {name: 'over', value: (op) => op.over.join(', ')},
    {name: 'algorithm', value: (op) => op.algorithm},
    {name: 'bottleneck', value: (op) => op.bottleneck},
    {
      name: 'source',
      value: (op) => op.source,
      draw: (op) => element('div.long.source.muted', op.source),
    },
  ];
  const note = `The ${ops.length} longest of ${number(opCount)}; --format csv lists them all`;
  addSection(
    'Ops',
    opCount > ops.length && element('span.note', note),
    new Table(columns, mostExposedFirst(ops)).box,
  );
}
