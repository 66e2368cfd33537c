// The figures by which a sweep's rows are compared. A measure is a column of a table and an axis of
// a plot, with `better` as 1 if more is better and -1 if less is.

function hasFigures(row) {
  return row.breakdown !== undefined;
}

function goodputOf(row) {
  return row.job?.goodput ?? 1;
}

// What the sweep ranks by. Its value is the row's score, so the table agrees with the headline.
function objectiveOf({objective, equal_work_tokens: tokens}, rows) {
  const value = (row) => row.score;
  if (objective === 'throughput') return {name: 'tokens/s', better: 1, format: number, value};
  if (objective === 'cost') return {name: 'per M tokens', better: -1, format: usd, value};
  if (objective === 'energy') {
    const perToken = rows.some((row) => row.energy?.joules_per_million_tokens);
    return {name: perToken ? 'energy per M tokens' : 'energy', better: -1, format: energy, value};
  }
  const name = tokens
    ? `time for ${largeCount(tokens)} tokens`
    : rows.some(({job}) => job?.tokens)
      ? 'job time'
      : rows.some(({job}) => job)
        ? 'time with goodput'
        : 'time';
  return {name, better: -1, format: time, value};
}

function otherMeasures() {
  const more = (name, format, value) => ({name, better: 1, format, value});
  const less = (name, format, value) => ({name, better: -1, format, value});
  return [
    less('time', time, (row) => row.total_seconds),
    more(
      'tokens/s',
      number,
      (row) => row.serve?.output_tokens_per_second ?? row.train?.tokens_per_second * goodputOf(row),
    ),
    less(
      'per M tokens',
      usd,
      (row) => (row.serve ?? row.train)?.usd_per_million_tokens / goodputOf(row) || undefined,
    ),
    more('MFU', percent, ({train}) => train?.mfu),
    less(
      'HBM',
      gibibytes,
      ({train}) =>
        train?.state_bytes_per_device +
        train?.activation_bytes_per_device +
        train?.gathered_bytes_per_device,
    ),
    less('p99 first token', time, ({serve}) => serve?.ttft.p99_seconds),
    less('median per token', time, ({serve}) => serve?.tpot?.median_seconds),
    more('goodput', percent, ({job}) => job?.goodput),
    less('job cost', roundUsd, ({job}) => (job?.tokens ? job.usd : undefined)),
    {
      ...less('energy per M tokens', energy, (row) => row.energy?.joules_per_million_tokens),
      plotOnly: true,
    },
    less('chips', number, (row) => row.chips),
    {
      ...less(
        'exposed communication',
        time,
        ({breakdown}) => breakdown.exposed_ici_seconds + breakdown.exposed_dcn_seconds,
      ),
      plotOnly: true,
    },
  ];
}

// The objective first, and then the other measures that some row has.
function measuresOf(sweep, rows) {
  const objective = objectiveOf(sweep, rows);
  const guarded = (measure) => ({
    ...measure,
    value: (row) => {
      const value = hasFigures(row) ? measure.value(row) : undefined;
      return Number.isFinite(value) ? value : undefined;
    },
  });
  return [objective, ...otherMeasures().filter(({name}) => name !== objective.name)]
    .map(guarded)
    .filter((measure) => rows.some((row) => filled(measure.value(row))));
}

// The rows that no other beats on both measures.
function paretoFront(rows, x, y) {
  const gain = (measure, row) => measure.better * measure.value(row);
  const sorted = [...rows].sort((a, b) => gain(x, b) - gain(x, a) || gain(y, b) - gain(y, a));
  const front = [];
  for (const row of sorted) {
    if (!front.length || gain(y, row) > gain(y, front.at(-1))) front.push(row);
  }
  return front;
}
