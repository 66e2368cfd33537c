// What a server adds to the page of a run.

const LATENCIES = [
  ['ttft', 'time to first token'],
  ['tpot', 'time per output token'],
  ['itl', 'gap between tokens'],
];

function serveVerdict({output_tokens_per_second: tokens, ttft}) {
  return (
    `It serves ${number(tokens)} tokens per second, ` +
    `the first in a median of ${time(ttft.median_seconds)}`
  );
}

function serveFigures(serve) {
  const {capacity_requests_per_second: capacity, usd_per_million_tokens: price, ttft, tpot} = serve;
  return [
    [number(serve.requests_per_second), 'requests per second'],
    capacity && [number(capacity), 'at capacity'],
    [time(ttft.p99_seconds), 'first token, p99'],
    tpot?.median_seconds && [time(tpot.median_seconds), 'per output token, median'],
    price && [usd(price), 'per million output tokens'],
    [number(serve.kv_capacity_tokens), 'tokens of KV cache'],
    serve.preemptions && [number(serve.preemptions), 'preemptions'],
  ];
}

function latencyAgainstLoad(serve, [key, name]) {
  const pointOf = (load, statistic, tint, ...lines) => ({
    x: load.requests_per_second,
    y: load[key][`${statistic}_seconds`],
    tint,
    lines: [
      ...lines,
      statistic,
      `${number(load.output_tokens_per_second)} output tokens per second`,
    ],
  });
  const statistics = [
    ['p99', 'dcn'],
    ['median', 'compute'],
  ];
  const curves = statistics.map(([statistic, tint]) => ({
    tint,
    points: serve.load_curve.map((load) => pointOf(load, statistic, tint)),
  }));
  const own = statistics.map(([statistic, tint]) => ({
    ...pointOf(serve, statistic, tint, 'this run'),
    hollow: true,
    label: 'this run',
  }));
  return {
    x: {name: 'requests per second', format: number},
    y: {name, format: time},
    curves,
    points: [...curves.flatMap(({points}) => points), ...own],
    rules: [{label: 'capacity', x: serve.capacity_requests_per_second}],
  };
}

function addLoadCurve(serve, latencies) {
  const plot = new Plot('Latency against load');
  const show = (index) => plot.show(latencyAgainstLoad(serve, latencies[index]));
  addSection(
    'Latency against load',
    radioButtons(
      latencies.map(([, name]) => name),
      show,
    ),
    plot.box,
    element(
      'div.legend',
      legendEntry('compute', 'median'),
      legendEntry('dcn', 'p99'),
      element('span.note', 'Such requests as Poisson arrivals. The tails are not validated.'),
    ),
  );
  show(0);
}

function latencyTable(serve, latencies) {
  const column = (name) => ({name, format: time, value: ([key]) => serve[key][`${name}_seconds`]});
  const likely = ([key]) =>
    serve.best_case &&
    timeRange(serve.best_case[key].median_seconds, serve.worst_case[key].median_seconds);
  return new Table(
    [
      {name: 'latency', title: true, value: ([, name]) => name},
      ['mean', 'median', 'p99'].map(column),
      {name: 'likely median', value: likely},
    ],
    latencies,
  ).box;
}

function addDecodeStep(step) {
  const parts = [
    ['reading weights', 'pcie', step.weights_seconds],
    ['reading the KV cache', 'sky', step.cache_seconds],
    ['arithmetic', 'compute', step.arithmetic_seconds],
    ['collectives', 'ici', step.ici_seconds],
    ['overhead', 'idle', step.overhead_seconds],
  ];
  addSection(
    `A step that decodes: ${time(step.seconds)}`,
    element('span.note', `the mean, with ${count(step.requests, 'request')}`),
    barWithLegend(parts, step.seconds),
  );
}

function addServing(serve) {
  const latencies = LATENCIES.filter(([key]) => serve[key]?.mean_seconds);
  if (serve.load_curve.length) addLoadCurve(serve, latencies);
  addSection(
    `Latency of ${count(serve.requests, 'request')}`,
    null,
    latencyTable(serve, latencies),
  );
  if (serve.decode_step) addDecodeStep(serve.decode_step);
}
