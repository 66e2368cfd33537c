// The page of `compare`.

// The figures that both runs have, with B's in front.
function pairedFigures(a, b) {
  const figures = [
    ['time', time, (run) => run.total_seconds],
    [
      'tokens per second',
      number,
      (run) => run.train?.tokens_per_second ?? run.serve?.output_tokens_per_second,
    ],
    ['MFU', percent, (run) => run.train?.mfu],
    ['per million tokens', usd, (run) => (run.train ?? run.serve)?.usd_per_million_tokens],
    ['HBM', gibibytes, (run) => run.memory?.peak_bytes],
    ['job', time, (run) => run.job?.expected_seconds],
    ["job's cost", roundUsd, (run) => run.job?.usd],
  ];
  return figures
    .filter(([, , value]) => value(a) && value(b))
    .map(([name, format, value]) => [format(value(b)), `${name} in B; ${format(value(a))} in A`]);
}

// Each cause's bar starts where the last one's ended, so that together they lead from A to B.
function waterfall(causes, a, b) {
  let reached = 0;
  const steps = causes.map((cause) => ({...cause, from: reached, to: (reached += cause.seconds)}));
  const total = {
    name: 'total',
    a_seconds: a,
    b_seconds: b,
    seconds: b - a,
    from: 0,
    to: b - a,
    ops: [],
  };
  const shared = a - sum(causes.map((cause) => cause.a_seconds));
  const same = {name: 'the same in both', a_seconds: shared, b_seconds: shared, ops: []};
  const ends = [0, b - a, ...steps.map(({to}) => to)];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const share = (seconds) => (seconds - least) / (most - least);
  const bar = (step) =>
    step !== same &&
    element(
      'div.gauge.thin',
      gaugeMark(share(0)),
      gaugeSpan(
        share(step.from),
        share(step.to),
        step === total ? 'ink' : step.seconds > 0 ? 'dcn' : 'ici',
      ),
    );
  return [
    new Table(
      [
        {name: 'cause', title: true, value: (step) => step.name},
        {name: 'B − A', format: signed(time), value: (step) => step.seconds},
        {name: 'from A to B', value: (step) => step.seconds && Math.abs(step.seconds), draw: bar},
        {name: 'A', format: time, value: (step) => step.a_seconds},
        {name: 'B', format: time, value: (step) => step.b_seconds},
        {name: 'mostly in', value: (step) => step.ops.join(', ')},
      ],
      [...steps, ...(shared > 1e-9 * a ? [same] : []), total],
      {pageSize: 50},
    ).box,
    element('div.legend', legendEntry('ici', 'B saves'), legendEntry('dcn', 'B loses')),
  ];
}

// `runs` are [letter, result] pairs.

function addBreakdowns(runs) {
  const end = largest(
    runs.map(([, run]) => Math.max(run.total_seconds, run.interval?.high_seconds ?? 0)),
  );
  addSection(
    'Where the time goes',
    null,
    runs.map(([letter, run]) =>
      subsection(
        `${letter}: ${likelyTime(run)}`,
        element('span.note', machineText(run.system)),
        stackedBar(partsOfRun(run), end),
        run.interval && intervalGauge(run, end),
        partsLegend(partsOfRun(run)),
      ),
    ),
  );
}

function addMemories(runs, changes) {
  const memories = runs.map(([, run]) => run.memory);
  const end = largest(memories.flatMap((memory) => [memory.peak_bytes, memory.usable_bytes]));
  const names = [...new Set(memories.flatMap(({parts}) => parts.map(({name}) => name)))];
  const format = signed(inUnitOfPeak(largest(memories.map((memory) => memory.peak_bytes))));
  const changed = changes.map(
    (part) => `${spaced(part.name)} ${format(part.b_bytes - part.a_bytes)}`,
  );
  addSection(
    'Memory of a device',
    null,
    changed.length && element('p', `In B: ${changed.join(', ')}.`),
    runs.map(([letter, {memory}]) =>
      subsection(
        `${letter}: ${memoryText(memory)}`,
        memoryBadge(memory),
        memoryBar(memory, end, names),
      ),
    ),
  );
}

function addInputs(inputs) {
  const columns = [
    {name: 'key', title: true, value: (input) => input.path},
    {name: 'A', value: (input) => input.a || 'left out'},
    {name: 'B', value: (input) => input.b || 'left out'},
  ];
  addSection(
    'Inputs that differ',
    null,
    inputs.length ? new Table(columns, inputs).box : element('span.muted', 'None.'),
  );
}

function addOwnFindings([letter, run], [, other]) {
  const own = run.findings.filter(
    ({code}) => !other.findings.some((finding) => finding.code === code),
  );
  if (own.length) addSection(`Findings of ${letter} alone`, null, findingList(own));
}

// Like the verdict, the causes are for equal work. B does `work` times as much as A.
function addCauses(title, {asRun, forEqualWork, work}, a, b) {
  const causes = work === 1 ? asRun : forEqualWork;
  if (!causes.length) return;
  const note = `for equal work: B's times are multiplied by ${number(1 / work)}`;
  addSection(title, work === 1 ? null : element('span.note', note), waterfall(causes, a, b / work));
}

function showComparison(comparison) {
  const {a, b} = comparison;
  const runs = [
    ['A', a],
    ['B', b],
  ];
  const [headline, ...rest] = comparison.verdict.split(/\.(?: |$)/);
  addHeader(
    [`A: ${comparison.a_name}`, `B: ${comparison.b_name}`],
    headline,
    pairedFigures(a, b),
    present(rest)
      .map((sentence) => `${sentence}.`)
      .join(' '),
  );
  addCauses(
    'Why',
    {
      asRun: comparison.causes,
      forEqualWork: comparison.equal_work_causes,
      work: comparison.work_ratio,
    },
    comparison.a_seconds,
    comparison.b_seconds,
  );
  if (a.job && b.job)
    addCauses(
      'Over the whole job',
      {
        asRun: comparison.job_causes,
        forEqualWork: comparison.equal_work_job_causes,
        work: comparison.job_work_ratio,
      },
      a.job.expected_seconds,
      b.job.expected_seconds,
    );
  addInputs(comparison.inputs);
  addBreakdowns(runs);
  if (a.memory && b.memory) addMemories(runs, comparison.memory);
  addOwnFindings(runs[0], runs[1]);
  addOwnFindings(runs[1], runs[0]);
  addFooter(comparison);
}
