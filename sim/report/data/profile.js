// What a profile adds to the page of a run.

function profileVerdict({profile, total_seconds: total}) {
  return `A run took ${time(profile.measured_seconds)}, and its replay takes ${time(total)}`;
}

function measuredParts(step) {
  return [
    ['compute', 'compute', step.compute_seconds],
    ['exposed collectives', 'ici', step.exposed_collective_seconds],
    ['host copies', 'pcie', step.host_copy_seconds],
    ['idle', 'idle', step.idle_seconds],
    ['other modules', 'host', step.other_modules_seconds],
    ['gap between runs', 'rose', step.gap_seconds],
  ];
}

function shortfallTable(shortfalls) {
  return new Table(
    [
      {name: 'name', title: true, value: (op) => op.name},
      {
        name: 'lost',
        format: signed(time),
        value: (op) => op.count * (op.measured_seconds - op.expected_seconds),
      },
      {name: 'count', format: number, value: (op) => op.count},
      {name: 'measured', format: time, value: (op) => op.measured_seconds},
      {name: 'expected', format: time, value: (op) => op.expected_seconds},
      {name: 'limit', value: (op) => op.limit},
    ],
    shortfalls,
    {pageSize: 10},
  ).box;
}

function addProfile({step, runs, devices, compilations, compile_seconds: compiling, shortfalls}) {
  const parts = measuredParts(step);
  addSection(
    'What was measured',
    element(
      'span.note',
      `the median of ${count(runs, 'run')}; ${count(devices, 'device')} profiled`,
    ),
    barWithLegend(parts, sum(parts.map(([, , seconds]) => seconds))),
    compilations &&
      element(
        'p',
        `${count(compilations, 'compilation')} after the first run ` + `took ${time(compiling)}.`,
      ),
    shortfalls.length &&
      subsection('Ops against what the hardware should give', null, shortfallTable(shortfalls)),
  );
}
