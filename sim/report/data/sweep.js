// The page of a sweep.

// A row's status in words.
function standingOf({status, findings}) {
  if (status !== 'ok') return spaced(status);
  return findings.some(({code}) => code === 'maxtext_refuses') ? 'MaxText refuses' : 'ok';
}

function hasFailed(row) {
  return standingOf(row) !== 'ok';
}

// Such as "remat none; mesh ici data 4, fsdp 16". Settings too long for a headline are left out.
function variantName(row, settings) {
  const words = settings
    .filter(({text}) => filled(text(row)))
    .map(({name, text}) => `${name} ${text(row)}`);
  const fitting = words.filter((_, index) => words.slice(0, index + 1).join('; ').length <= 90);
  return fitting.join('; ') + (fitting.length && fitting.length < words.length ? '; …' : '');
}

function sweepVerdict({objective, counts, best}, [winner], [measure], settings) {
  if (!best) {
    return counts.ok
      ? 'MaxText refuses each variant that fits'
      : counts.over_limit
        ? 'No variant keeps within the limits'
        : 'No variant can run';
  }
  const score = measure.format(winner.score);
  const claim = {
    throughput: `reaches ${score} tokens per second`,
    time: `takes ${score}`,
    cost: `costs ${score} per million tokens`,
    energy: `uses ${score}${winner.energy?.joules_per_million_tokens ? ' per million tokens' : ''}`,
  }[objective];
  const withGoodput = winner.job && objective !== 'energy';
  const name = variantName(winner, settings);
  return `The best variant ${claim}${withGoodput ? ', goodput included' : ''}${name && `: ${name}`}`;
}

function modelsOf(rows) {
  const models = [...new Set(present(rows.map((row) => (row.train ?? row.serve)?.model)))];
  return models.length > 2 ? count(models.length, 'model') : models;
}

function addSweepHeader(sweep, rows, measures, settings, constants) {
  const {objective, variants, counts, shard, shards, equal_work_tokens: tokens} = sweep;
  const what =
    `A sweep of ${count(variants, 'variant')}, ranked by ${objective}` +
    (tokens ? ` for ${largeCount(tokens)} tokens` : '');
  const tiles = Object.entries(counts)
    .filter(([status, rows]) => rows || status === 'ok')
    .map(([status, rows]) => [number(rows), spaced(status)]);
  const shared = constants.map(({name, values}) => `${name} ${values[0]}`).join('; ');
  addHeader(
    [modelsOf(rows), what, shards > 1 && `shard ${shard}/${shards}`],
    sweepVerdict(sweep, rows, measures, settings),
    tiles,
    shared && `In every row: ${shared}`,
  );
}

function variantDetails(row) {
  const explained = row.findings.some(({message}) => message === row.reason);
  const reason = row.reason && !explained ? [{code: row.status, message: row.reason}] : [];
  return [
    findingList([...reason, ...row.findings]),
    factList([
      ['model', (row.train ?? row.serve)?.model],
      ['mesh', row.mesh && meshText(row.mesh)],
      ['accuracy', row.interval && trustText(row.interval)],
    ]),
    snippet('In slicesim run', shellWords(row.set, '--set ')),
    hasFigures(row) && launchSnippets(row),
  ];
}

function addWinner({system, mesh, maxtext_flags: flags}, row, settings) {
  addSection(
    'The best variant',
    element('span.note', machineText(system)),
    element(
      'div.legend',
      settings
        .filter(({text}) => filled(text(row)))
        .map(({name, text}) => element('span', `${name} `, element('b', text(row)))),
    ),
    variantDetails({...row, mesh, maxtext_flags: flags}),
  );
}

function variantNotes(row) {
  if (!hasFigures(row)) return row.reason;
  const codes = new Set(row.findings.map(({code}) => code));
  for (const shown of [row.status, 'maxtext_refuses']) codes.delete(shown);
  return present([
    row.tied_with_best && 'tied with #1',
    row.tight && 'tight in HBM',
    [...codes].map(spaced),
  ]).join(', ');
}

function variantTable(rows, settings, measures) {
  const [objective, ...others] = measures;
  const rank = (row) => [
    row.status === 'ok' && `#${row.rank} `,
    hasFailed(row) && badge('fault', standingOf(row)),
  ];
  const columns = [
    {name: '#', title: true, value: (row) => row.rank, draw: rank},
    settings,
    objective,
    {
      name: 'behind',
      format: signed(percent),
      value: (row) => (row.status === 'ok' ? row.behind_best : undefined),
    },
    others.filter(
      (measure) => !measure.plotOnly && (measure.name !== 'chips' || varies(measure, rows)),
    ),
    {
      name: 'time spent',
      draw: (row) => stackedBar(partsOf(row.breakdown), row.total_seconds),
      value: (row) =>
        row.total_seconds ? row.breakdown.compute_seconds / row.total_seconds : undefined,
    },
    {name: 'notes', value: variantNotes},
  ];
  return new Table(columns, rows, {details: variantDetails, failed: hasFailed, pageSize: 50});
}

function varies(measure, rows) {
  return new Set(rows.map(measure.value).filter(filled)).size > 1;
}

function tradeOffs(rows, x, y, settings, choose) {
  const plotted = rows.filter((row) => filled(x.value(row)) && filled(y.value(row)));
  const front = paretoFront(
    plotted.filter((row) => !hasFailed(row)),
    x,
    y,
  );
  const pointOf = (row, tint) => ({
    x: x.value(row),
    y: y.value(row),
    tint,
    hollow: hasFailed(row),
    choose: () => choose(row),
    label: row.rank === 1 && !hasFailed(row) && '#1',
    lines: [
      hasFailed(row) ? standingOf(row) : `#${row.rank}`,
      settings.map(({name, text}) => text(row) && `${name}: ${text(row)}`),
    ],
  });
  const best = front.map((row) => pointOf(row, 'dcn'));
  const rest = plotted
    .filter((row) => !front.includes(row))
    .reverse()
    .map((row) => pointOf(row, hasFailed(row) ? 'idle' : 'compute'));
  return {x, y, points: [...rest, ...best], curves: [{tint: 'dcn', points: best}]};
}

// The plot opens on the objective, against the first likely measure that tells the rows apart.
// Returns a function that plots other rows.
function addTradeOffs(rows, measures, settings, choose) {
  const plot = new Plot('Trade-offs');
  const show = (shown = rows) => {
    rows = shown;
    plot.show(
      tradeOffs(rows, measures[x.selectedIndex], measures[y.selectedIndex], settings, choose),
    );
  };
  const names = measures.map(({name}) => name);
  const across = ['p99 first token', 'tokens/s', 'chips', 'HBM', 'exposed communication']
    .map((name) => names.indexOf(name))
    .find((index) => index > 0 && varies(measures[index], rows));
  const y = menu('Vertical axis', names, () => show());
  const x = menu('Horizontal axis', names, () => show(), across ?? names.length - 1);
  addSection(
    'Trade-offs',
    [y, element('span.note', 'against'), x],
    plot.box,
    element(
      'div.legend',
      legendEntry('dcn', 'nothing is better on both'),
      legendEntry('compute', 'ok'),
      rows.some((row) => hasFigures(row) && hasFailed(row)) &&
        legendEntry('idle', 'cannot be used'),
      element(
        'span.note',
        "A click, a tap or Enter opens a point's row. The filter below applies.",
      ),
    ),
  );
  show();
  return show;
}

function addVariants(sweep, rows, settings, measures) {
  const table = variantTable(rows, settings, measures);
  const plot = measures.length
    ? addTradeOffs(rows, measures, settings, (row) => table.reveal(row))
    : null;
  const total = sum(Object.values(sweep.counts));
  const tally = element('span.note');
  const show = (shown) => {
    tally.textContent = `${number(shown.length)} of ${count(total, 'row')}`;
    table.show(shown);
    plot?.(shown);
  };
  const notes = present([
    total > rows.length &&
      `This page holds ${number(rows.length)} rows; --format csv can list all.`,
    rows.some(({job}) => job) && 'Tokens per second and prices include the goodput.',
    rows.some((row) => row.tied_with_best) &&
      'A tied row is behind by less than the model can tell.',
    'Open a row for its findings, flags and code.',
  ]);
  addSection(
    'Variants',
    tally,
    sweepFilter(rows, settings, show),
    table.box,
    element(
      'div.legend',
      measures.length && partsOf({}).map(([name, tint]) => legendEntry(tint, name)),
      element('span.note', notes.join(' ')),
    ),
  );
  show(rows);
}

function showSweep({sweep, rows: references, packed}) {
  const rows = references.map(unpacker(packed)).map((row, index) => ({...row, rank: index + 1}));
  const measures = measuresOf(sweep, rows);
  const columns = settingColumns(sweep, rows);
  const settings = columns.filter(({values}) => values.length > 1);
  addSweepHeader(
    sweep,
    rows,
    measures,
    settings,
    columns.filter((column) => !settings.includes(column)),
  );
  if (sweep.best) addWinner(sweep.best, rows[0], settings);
  addVariants(sweep, rows, settings, measures);
  addFooter(sweep);
}
