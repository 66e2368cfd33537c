// The page of a sweep.

const ran = (row) => row.breakdown !== undefined;

const MEASURES = [
  {name: 'time', better: -1, format: time, value: (row) => row.total_seconds},
  {name: 'tokens/s', better: 1, format: number, value: (row) => row.train?.tokens_per_second},
  {name: 'MFU', better: 1, format: percent, value: (row) => row.train?.mfu},
  {name: 'USD/M tokens', better: -1, format: number,
   value: (row) => row.train?.usd_per_million_tokens},
  {name: 'HBM', better: -1, format: size, value: ({train}) => train &&
      train.state_bytes_per_device + train.activation_bytes_per_device + train.gathered_bytes_per_device},
  {name: 'goodput', better: 1, format: percent, value: (row) => row.job?.goodput},
  {name: 'chips', better: -1, format: number, value: (row) => row.chips},
  {name: 'exposed communication', better: -1, format: time,
   value: ({breakdown}) => breakdown.exposed_ici_seconds + breakdown.exposed_dcn_seconds},
].map((measure) => ({...measure, value: (row) => ran(row) ? measure.value(row) : undefined}));

function scoreText(objective, score) {
  return {throughput: `${number(score)} tokens per second`, time: time(score),
          cost: `$${number(score)} per million tokens`}[objective];
}

function addSweepHeader({objective, variants, counts, shard, shards, best}, rows) {
  const verdict = best ? `The best variant ${objective === 'throughput' ? 'reaches' :
      objective === 'time' ? 'takes' : 'costs'} ${scoreText(objective, rows[0].score)}` :
      counts.ok ? 'MaxText refuses each variant that fits' : 'No variant can run';
  addHeader(`A sweep of ${count(variants, 'variant')}, ranked by ${objective}` +
                (shards > 1 ? `; shard ${shard}/${shards}` : ''),
            verdict,
            [[number(counts.ok), 'ok'], [number(counts.out_of_memory), 'out of memory'],
             [number(counts.refused), 'refused'], counts.crashed && [number(counts.crashed), 'crashed']]);
}

function addWinner({system, mesh, maxtext_flags: flags}, row) {
  const word = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const quoted = (setting) => `--set ${word(setting)}`;
  const pasted = flags.map((flag) => /^[\w.=/-]+$/.test(flag) ? flag : word(flag)).join(' ');
  addSection('The best variant', [element('span.note', machineText(system))],
             element('pre', row.set.map(quoted).join(' ')), element('pre', mesh.jax_code),
             flags.length && element('p', 'In MaxText: ', element('code', pasted)));
  addFindings(row);
}

function addTradeOffs(rows, measures) {
  const plot = new Scatter(rows, (row) => [row.rank ? `#${row.rank}` : row.status, ...row.set]);
  const redraw = () => plot.show(measures[x.selectedIndex], measures[y.selectedIndex]);
  const varies = (measure) => rows.some((row) => measure.value(row) !== measure.value(rows[0]));
  // It starts at the first of `wanted` that tells the rows apart.
  const chooser = (label, wanted) => {
    const select = element('select', measures.map(({name}) => element('option', name)));
    const start = wanted.find((name) => measures.some((m) => m.name === name && varies(m)));
    return Object.assign(select, {ariaLabel: label, onchange: redraw, value: start ?? wanted.at(-1)});
  };
  const y = chooser('Vertical axis', ['tokens/s', 'time']);
  const x = chooser('Horizontal axis', ['chips', 'HBM', 'exposed communication']);
  addSection('Trade-offs', [y, element('span.note', 'against'), x], plot.box, element(
      'div.legend', legendEntry('dcn', 'nothing is better on both'), legendEntry('compute', 'ok'),
      rows.some((row) => row.status !== 'ok') && legendEntry('idle', 'out of memory')));
  redraw();
}

function addVariants(sweep, rows, measures) {
  const pathOf = (setting) => setting.slice(0, setting.indexOf('='));
  const paths = new Set(rows.flatMap((row) => row.set.map(pathOf)));
  const valueAt = (path, row) => row.set.find((s) => pathOf(s) === path)?.slice(path.length + 1);
  const heading = (path) => path === 'mesh.allow_split_physical_axes' ? 'split' :
      path.replaceAll('.', '.\u200b').replaceAll('_', '_\u200b');
  const wrappedIfLong = (text) => element(text.length > 20 ? 'span' : 'span.unbroken', text);
  const columns = [
    {name: '#', value: (row) => row.rank, format: number},
    ...[...paths].map((path) => ({name: heading(path), value: (row) => valueAt(path, row),
                                  draw: (row) => wrappedIfLong(valueAt(path, row))})),
    {name: 'behind', value: (row) => row.rank && row.behind_best, format: (v) => `+${percent(v)}`},
    rows.some((row) => row.interval) && {name: 'likely', value: (row) => row.interval?.high_seconds,
                                         draw: (row) => element('span.unbroken', rangeText(row.interval))},
    ...measures.slice(0, -1),
    {name: 'time spent',
     value: (row) => row.total_seconds ? row.breakdown.compute_seconds / row.total_seconds : undefined,
     draw: (row) => stackedBar(partsOf(row.breakdown), row.total_seconds)},
    {name: 'notes', value: (row) => row.reason ? `${row.status}: ${row.reason}` :
        [row.tied_with_best && 'cannot be told from #1', row.tight && 'tight in HBM',
         ...new Set(row.findings.map(({code}) => code))].filter(Boolean).join(', ')},
  ].filter(Boolean);
  const total = Object.values(sweep.counts).reduce((a, b) => a + b);
  const note = `The first ${number(rows.length)} of ${number(total)}; --format csv can list them all`;
  addSection('Variants', [total > rows.length && element('span.note', note)],
             sortableTable(columns, rows),
             element('div.legend', partsOf({}).map(([name, tint]) => legendEntry(tint, name))));
}

function showSweep({sweep, rows}) {
  rows.forEach((row, index) => row.rank = row.status === 'ok' ? index + 1 : undefined);
  const timed = rows.filter(ran);
  const measures = MEASURES.filter((m) => timed.every((row) => m.value(row) !== undefined));
  addSweepHeader(sweep, rows);
  if (sweep.best) addWinner(sweep.best, rows[0]);
  if (timed.length) addTradeOffs(timed, measures);
  addVariants(sweep, rows, timed.length ? measures : []);
  main.append(element('p.note', `Simulated by slicesim ${sweep.slicesim_version}`));
}

showSweep(data);
