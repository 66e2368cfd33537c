// The page of one run.

function stepVerdict(result) {
  const {total_seconds: total, breakdown, train} = result;
  const opening = `${train ? 'A step' : 'The workload'} takes ${likelyTime(result)}`;
  if (!total) return opening;
  const doings = ['computing', 'waiting for ICI', 'waiting for DCN', 'idle'];
  const [seconds, doing] = leastBy(
    partsOf(breakdown).map((part, index) => [part[2], doings[index]]),
    ([seconds]) => -seconds,
  );
  return `${opening}, ${percent(seconds / total)} of it ${doing}`;
}

function jobVerdict({expected_seconds: seconds, usd: cost, goodput}) {
  return (
    `The job takes ${time(seconds)}${cost ? ` and costs ${roundUsd(cost)}` : ''}, ` +
    `at a goodput of ${percent(goodput)}`
  );
}

function runVerdict(result) {
  if (result.memory?.verdict === 'does_not_fit' || result.train?.fits === false)
    return `${result.train ? 'The model' : 'The workload'} does not fit in HBM`;
  if (result.serve) return serveVerdict(result.serve);
  if (result.job) return jobVerdict(result.job);
  return result.profile ? profileVerdict(result) : stepVerdict(result);
}

function stepFigures({
  total_seconds: total,
  breakdown,
  train,
  job,
  profile,
  busiest_links: links,
  share_of_peak_flops: shareOfPeak,
}) {
  const price = train?.usd_per_million_tokens;
  return [
    profile && [time(profile.measured_seconds), 'measured'],
    [time(total), profile ? 'replayed' : train || job ? 'step time' : 'total'],
    train && [percent(train.mfu), 'MFU'],
    shareOfPeak && [percent(shareOfPeak), 'of the peak FLOP/s'],
    train && [number(train.tokens_per_second), `tokens per second${job ? ' in a step' : ''}`],
    price && [usd(price), `per million tokens${job ? ' in a step' : ''}`],
    [time(breakdown.exposed_ici_seconds + breakdown.exposed_dcn_seconds), 'exposed communication'],
    links.length && [percent(links[0].utilization), `busiest link (${links[0].kind})`],
  ];
}

// Of the whole job, if there is one.
function energyFigure({energy: used, job}) {
  const watts = job ? used.job_joules / job.expected_seconds : used.mean_watts;
  return [energy(used.job_joules ?? used.joules), `at a mean of ${power(watts)}`];
}

function runFigures(result) {
  const {serve, memory} = result;
  return [
    ...(serve ? serveFigures(serve) : stepFigures(result)),
    memory && [gibibytes(memory.peak_bytes), `HBM: ${spaced(memory.verdict)}`],
    result.energy && energyFigure(result),
  ];
}

function addFindings({findings}) {
  addSection(
    'Findings',
    null,
    findings.length ? findingList(findings) : element('span.muted', 'None.'),
  );
}

// The breakdown, and below it on the same scale the interval.
function addBreakdown(result) {
  const {interval, total_seconds: total} = result;
  const end = Math.max(total, interval?.high_seconds ?? 0);
  addSection(
    result.job ? "Where a step's time goes" : 'Where the time goes',
    element('span.note', 'on the device that finishes last'),
    stackedBar(partsOfRun(result), end),
    partsLegend(partsOfRun(result)),
    interval && [intervalGauge(result, end), element('p.note', trustText(interval))],
  );
}

function addMemory(memory) {
  addSection(
    'Memory of a device',
    [element('span', memoryText(memory)), memoryBadge(memory)],
    memoryBar(memory),
  );
}

function jobParts(job) {
  return [
    ['useful steps', 'compute', job.useful_seconds],
    ['waiting for dispatch', 'dispatch', job.dispatch_seconds],
    ['compiling', 'host', job.compile_seconds],
    ['checkpoints', 'pcie', job.checkpoint_seconds],
    ['lost work', 'fault', job.lost_work_seconds],
    ['restarts', 'idle', job.restart_seconds],
  ];
}

// A figure of the job is taken to err by the same factors as its step.
function jobRangeText({job, interval, total_seconds: step}) {
  const errs = interval?.high_seconds > interval?.low_seconds;
  const range = (figure, format) =>
    [interval.low_seconds, interval.high_seconds]
      .map((end) => format((figure * end) / step))
      .join(' to ');
  return present([
    errs &&
      `By the model's error on a step, it takes ${range(job.expected_seconds, time)}` +
        (job.usd ? ` and costs ${range(job.usd, roundUsd)}.` : '.'),
    "By failures alone, without the model's error, 8 runs in 10 take " +
      `${timeRange(job.p10_seconds, job.p90_seconds)}.`,
  ]).join(' ');
}

function addJob(result) {
  const {job} = result;
  addSection(
    `The job: ${count(job.steps, 'step')} in ${time(job.expected_seconds)}`,
    null,
    element('p', jobRangeText(result)),
    barWithLegend(jobParts(job), job.expected_seconds),
    element(
      'p',
      `Expected failures: ${number(job.expected_failures)}. A checkpoint every ` +
        `${count(job.checkpoint_every, 'step')}; the best is every ` +
        `${number(job.best_checkpoint_every)}, for a goodput of ${percent(job.best_goodput)}.`,
    ),
    job.cache_saves_seconds &&
      element(
        'p',
        'A compilation cache saves ' +
          `${time(job.cache_saves_seconds_per_restart)} on each restart, and ` +
          `${time(job.cache_saves_seconds)} in all.`,
      ),
  );
}

function addAssumptions(result) {
  const assumptions = present([result, result.job, result.energy].map((part) => part?.assumptions));
  if (assumptions.length)
    addSection(
      'Assumed',
      null,
      assumptions.map((text) => element('p', text)),
    );
}

function addLaunch(result) {
  addSection(
    'How to run it',
    null,
    factList([['mesh', meshText(result.mesh)]]),
    snippet('For gcloud', result.system.gcloud_flags),
    launchSnippets(result),
  );
}

function showRun({result, recording, timeline, opCount}) {
  const {system, train, serve, profile, job, memory} = result;
  addHeader(
    [machineText(system), (train ?? serve)?.model, profile?.module],
    runVerdict(result),
    runFigures(result),
  );
  addFindings(result);
  if (job) addJob(result);
  if (serve) addServing(serve);
  if (profile) addProfile(profile);
  if (result.total_seconds > 0) addBreakdown(result);
  if (memory) addMemory(memory);
  addMachine(result, recording);
  addTimeline(timeline, result);
  if (result.communication.length) addCommunication(result.communication);
  addOps(result.ops, opCount);
  addLaunch(result);
  addAssumptions(result);
  addFooter(result);
}
