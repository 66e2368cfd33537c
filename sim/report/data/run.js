// The page of one run.

function verdictOf({total_seconds: total, interval, breakdown, train}) {
  if (train && !train.fits) return 'The model does not fit in HBM';
  const opening = `${train ? 'A step' : 'The workload'} takes ${time(total)}` +
      (interval ? ` (likely ${rangeText(interval)})` : '');
  if (!total) return opening;
  const doings = ['computing', 'waiting for ICI', 'waiting for DCN', 'idle'];
  const [seconds, doing] = partsOf(breakdown).map((part, index) => [part[2], doings[index]])
      .reduce((a, b) => b[0] > a[0] ? b : a);
  return `${opening}, ${percent(seconds / total)} of it ${doing}`;
}

function figuresOf({total_seconds: total, breakdown, train, job, busiest_links: links}) {
  const exposed = breakdown.exposed_ici_seconds + breakdown.exposed_dcn_seconds;
  const memory = train && train.state_bytes_per_device + train.activation_bytes_per_device +
      train.gathered_bytes_per_device;
  return [
    [time(total), train ? 'step time' : 'total'],
    train && [percent(train.mfu), 'MFU'],
    train && [number(train.tokens_per_second), 'tokens per second'],
    train?.usd_per_million_tokens && [`$${number(train.usd_per_million_tokens)}`, 'per million tokens'],
    train && [size(memory), `of ${size(train.hbm_bytes_per_device)} HBM`],
    [time(exposed), 'exposed communication'],
    links.length && [percent(links[0].utilization), `busiest link (${links[0].kind})`],
    job && [percent(job.goodput), 'goodput'],
  ];
}

function barWithLegend(parts, total) {
  const entries = parts.filter(([, , seconds]) => seconds > total * 1e-9).map(
      ([name, tint, seconds]) => legendEntry(tint, `${name} `, element('b', time(seconds)),
                                             element('span.muted', ` ${percent(seconds / total)}`)));
  return [stackedBar(parts, total), element('div.legend', entries)];
}

const mostExposedFirst = (rows) => [...rows].sort((a, b) => b.exposed_seconds - a.exposed_seconds);

function addJob(job) {
  const parts = [['useful steps', 'compute', job.useful_seconds],
                 ['checkpoints', 'pcie', job.checkpoint_seconds],
                 ['lost work', 'fault', job.lost_work_seconds],
                 ['restarts', 'idle', job.restart_seconds]];
  addSection(
      `The job: ${count(job.steps, 'step')} in ${time(job.expected_seconds)}`,
      [element('span.note', `8 runs in 10 take ${time(job.p10_seconds)} to ${time(job.p90_seconds)}`)],
      barWithLegend(parts, job.expected_seconds),
      element('p', `Expected failures: ${number(job.expected_failures)}. A checkpoint every ` +
          `${count(job.checkpoint_every, 'step')}; the best is every ` +
          `${number(job.best_checkpoint_every)}, for a goodput of ${percent(job.best_goodput)}.`),
      job.assumptions.map((assumption) => element('div.note', `Assumed: ${assumption}`)));
}

function addCommunication(traffic) {
  const columns = [
    {name: 'over', value: (row) => row.over.join(', ')},
    {name: 'network', value: (row) => row.crosses_dcn ? 'DCN' : 'ICI'},
    {name: 'size', value: (row) => row.size_bytes, format: size},
    {name: 'time', value: (row) => row.seconds, format: time},
    {name: 'exposed', value: (row) => row.exposed_seconds, format: time},
  ];
  addSection('Communication by mesh axis', [], sortableTable(columns, mostExposedFirst(traffic)));
}

function addOps(ops, opCount) {
  const ofCollective = (value) => (op) => op.algorithm ? value(op) : undefined;
  const columns = [
    {name: 'name', value: (op) => op.name},
    {name: 'op', value: (op) => op.op},
    {name: 'size', value: ofCollective((op) => op.size_bytes), format: size},
    {name: 'over', value: (op) => op.over.join(', ')},
    {name: 'algorithm', value: (op) => op.algorithm},
    {name: 'count', value: (op) => op.count, format: number},
    {name: 'each', value: (op) => op.seconds, format: time},
    {name: 'lower bound', value: ofCollective((op) => op.lower_bound_seconds), format: time},
    {name: 'exposed', value: (op) => op.exposed_seconds, format: time},
    {name: 'bottleneck', value: (op) => op.bottleneck},
  ];
  if (ops.some((op) => op.source)) {
    columns.push({name: 'source', value: (op) => op.source,
                  draw: (op) => element('div.source', op.source)});
  }
  const note = `The ${ops.length} longest of ${number(opCount)}; --format csv lists them all`;
  addSection('Ops', [opCount > ops.length && element('span.note', note)],
             sortableTable(columns, mostExposedFirst(ops)));
}

function addMesh({axes, jax_code: code}) {
  const places = axes.filter(({size}) => size > 1).map(
      (axis) => element('span', element('b', `${axis.name} = ${axis.size}`), ` on ${placeText(axis)}`));
  addSection('Mesh', [], element('div.legend', places), code && element('pre', code));
}

function showRun(run) {
  const result = run.result;
  addHeader([machineText(result.system), result.train?.model].filter(Boolean).join(' · '),
            verdictOf(result), figuresOf(result));
  addFindings(result);
  if (result.total_seconds > 0) {
    addSection('Where the time goes', [element('span.note', 'on the device that finishes last')],
               barWithLegend(partsOf(result.breakdown), result.total_seconds));
  }
  if (result.job) addJob(result.job);
  addTimeline(run.timeline, result);
  addTorus(run);
  if (result.communication.length > 1) addCommunication(result.communication);
  addOps(result.ops, run.opCount);
  addMesh(result.mesh);
  main.append(element('p.note', `Simulated by slicesim ${result.slicesim_version}`));
}

showRun(data);
