// The page of `plan`.

function questionText({
  tokens,
  global_batch: batch,
  sequence_length: length,
  within_seconds: within,
  budget_usd: budget,
}) {
  return present([
    `${largeCount(tokens)} tokens, in steps of ${count(batch, 'sequence')} of ${number(length)}`,
    within && `within ${time(within)}`,
    budget && `for at most ${usd(budget)}`,
  ]).join(', ');
}

function planFigures(plan) {
  const {job, train} = plan.result;
  const bounded = filled(plan.high_usd);
  return [
    [
      time(plan.seconds),
      bounded ? `likely ${timeRange(plan.low_seconds, plan.high_seconds)}` : 'time',
    ],
    [
      roundUsd(plan.usd),
      bounded ? `likely ${roundUsd(plan.low_usd)} to ${roundUsd(plan.high_usd)}` : 'cost',
    ],
    [number(plan.result.system.chips), 'chips'],
    [percent(train.mfu), 'MFU'],
    [percent(job.goodput), 'goodput'],
  ];
}

function planDetails(plan) {
  const {
    system,
    mesh,
    job,
    memory,
    breakdown,
    interval,
    findings,
    total_seconds: step,
  } = plan.result;
  return [
    factList([
      ['rent', machineText(system)],
      ['mesh', meshText(mesh)],
      ['settings', plan.settings],
      ['steps', `${number(job.steps)} of ${time(step)}`],
      ['unmeasured', plan.unmeasured],
      ['accuracy', interval?.basis],
    ]),
    findingList(findings),
    subsection("A step's time", null, barWithLegend(partsOf(breakdown), step)),
    subsection(
      'Memory of a device',
      [element('span', memoryText(memory)), memoryBadge(memory)],
      memoryBar(memory),
    ),
    snippet('For gcloud', system.gcloud_flags),
    snippet("In MaxText; add your run's name, output folder and data", plan.launch),
    plan.why_no_launch && element('p.note', plan.why_no_launch),
    plan.launch &&
      element(
        'p.note',
        "A tuned step also needs XLA's flags (LIBTPU_INIT_ARGS) from a recipe for this chip.",
      ),
    snippet('Its scenario, for run and compare', plan.scenario_yaml),
  ];
}

// The recommended plan may be a plainer one on the same machine, so it joins the front's plans.
function planRows({plans, recommended}) {
  const rows = plans.map((plan, index) => ({
    ...plan,
    place: index + 1,
    recommended: plan.scenario_yaml === recommended.scenario_yaml,
  }));
  if (!rows.some((row) => row.recommended)) rows.push({...recommended, recommended: true});
  return rows.sort((a, b) => a.usd - b.usd);
}

function planTable(rows) {
  const machine = (plan) => [
    element('span.unbroken', plan.machine),
    ' ',
    plan.recommended && badge('ici', 'recommended'),
  ];
  return new Table(
    [
      {name: '#', format: number, value: (plan) => plan.place},
      {name: 'machine', title: true, value: (plan) => plan.machine, draw: machine},
      {name: 'time', format: time, value: (plan) => plan.seconds},
      {name: 'cost', format: roundUsd, value: (plan) => plan.usd},
      {
        name: 'error',
        format: signed(percent),
        value: (plan) => plan.high_usd && plan.high_usd / plan.usd - 1,
      },
      {name: 'goodput', format: percent, value: (plan) => plan.result.job.goodput},
      {name: 'MFU', format: percent, value: (plan) => plan.result.train.mfu},
      {name: 'layout', value: (plan) => plan.layout},
      {name: 'notes', value: (plan) => plan.unmeasured && 'leans on something unmeasured'},
    ],
    rows,
    {details: planDetails, pageSize: 50},
  );
}

function costAgainstTime({within_seconds: within, budget_usd: budget}, rows, choose) {
  const pointOf = (plan) => ({
    x: plan.seconds,
    y: plan.usd,
    tint: plan.recommended ? 'ici' : 'compute',
    label: plan.machine,
    hollow: Boolean(plan.unmeasured),
    lines: [plan.machine, plan.layout],
    choose: () => choose(plan),
    spread: plan.high_usd && [
      [plan.low_seconds, plan.low_usd],
      [plan.high_seconds, plan.high_usd],
    ],
  });
  const onTop = [...rows].sort((a, b) => a.recommended - b.recommended);
  return {
    x: {name: 'time', format: time},
    y: {name: 'cost', format: roundUsd},
    points: onTop.map(pointOf),
    curves: [{tint: 'compute', points: rows.filter(({place}) => place).map(pointOf)}],
    rules: present([
      within && {label: 'deadline', x: within},
      budget && {label: 'budget', y: budget},
    ]),
  };
}

function addFront(answer) {
  const rows = planRows(answer);
  const [plot, table] = [new Plot('Cost against time'), planTable(rows)];
  addSection(
    'Cost against time',
    null,
    plot.box,
    element(
      'div.legend',
      legendEntry('ici', 'recommended'),
      legendEntry('compute', 'nothing is cheaper and faster'),
      element(
        'span.note',
        'A streak holds 9 real runs in 10. A hollow point leans on something unmeasured.',
      ),
    ),
  );
  plot.show(costAgainstTime(answer, rows, (plan) => table.reveal(plan)));
  addSection(
    'Plans',
    element('span.note', "error: to the interval's upper end. Open a row to run it."),
    table.box,
  );
}

function addPrices(prices) {
  addSection(
    'Prices',
    element('span.note', '--price replaces one'),
    new Table(
      [
        {name: 'generation', title: true, value: (price) => price.generation},
        {name: 'a chip for an hour', format: usd, value: (price) => price.usd_per_chip_hour},
        {name: 'source', value: (price) => price.source},
      ],
      prices,
    ).box,
  );
}

function showPlans(answer) {
  const plan = answer.recommended ?? answer.nearest;
  const offer = plan && `${plan.machine} for ${time(plan.seconds)}, at ${roundUsd(plan.usd)}`;
  const verdict = answer.recommended
    ? `Rent ${offer}`
    : plan
      ? `No plan is within the limits; the nearest is ${offer}`
      : 'Nothing can run';
  addHeader(
    [answer.model, questionText(answer)],
    verdict,
    plan ? planFigures(plan) : [],
    answer.verdict,
  );
  if (answer.plans.length) addFront(answer);
  if (plan)
    addSection(
      answer.recommended ? 'The recommended plan' : 'The nearest plan',
      null,
      planDetails(plan),
    );
  if (answer.left_out.length)
    addSection(
      'Left out',
      null,
      answer.left_out.map((why) => element('p', why)),
    );
  if (answer.prices.length) addPrices(answer.prices);
  addFooter(answer);
}
