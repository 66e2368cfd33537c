// The settings of a sweep's rows, from `path=YAML` to columns of words.

// Reads YAML in flow style into texts, arrays and Maps.
function parseFlow(text) {
  if (!/^[[{]/.test(text)) return unquoted(text);
  const tokens =
    text.match(/"(?:\\.|[^"\\])*"|[[\]{},]|:(?= )|[^\s[\]{},](?:[^[\]{},:]|:(?! ))*/g) ?? [];
  const until = (closer, read) => {
    const items = [];
    while (tokens.length && tokens[0] !== closer) {
      items.push(read());
      if (tokens[0] === ',') tokens.shift();
    }
    tokens.shift();
    return items;
  };
  const entry = () => [value(), tokens.shift() && value()];
  const value = () => {
    const token = tokens.shift() ?? '';
    if (token === '[') return until(']', value);
    return token === '{' ? new Map(until('}', entry)) : unquoted(token);
  };
  return value();
}

function unquoted(token) {
  try {
    return token.startsWith('"') ? JSON.parse(token) : token;
  } catch {
    // YAML has escapes that JSON lacks.
    return token.slice(1, -1);
  }
}

// A Map from each path that a row sets to its value. A mapping sets a path for each of its keys.
function settingsOf({set}) {
  const leaves = (path, value) =>
    value instanceof Map && value.size
      ? [...value].flatMap(([key, inner]) => leaves(`${path}.${key}`, inner))
      : [[path, value]];
  return new Map(
    set.flatMap((setting) => {
      const split = setting.indexOf('=');
      return leaves(setting.slice(0, split), parseFlow(setting.slice(split + 1)));
    }),
  );
}

function valueText(value) {
  if (typeof value === 'string') return value;
  const items =
    value instanceof Map
      ? [...value].map(([key, inner]) => `${spaced(key)} ${valueText(inner)}`)
      : value.map(valueText);
  return items.join(items.some((item) => item.includes(', ')) ? '; ' : ', ') || 'none';
}

// A quantity such as "512KiB", "10 ms" or "2.5GB/s" sorts by its size, and other values as text.
function sortKeyOf(value) {
  if (typeof value !== 'string')
    return Array.isArray(value) ? value.map(sortKeyOf) : valueText(value);
  const [, digits, unit] = value.match(/^([-+]?[\d_.]+(?:e[-+]?\d+)?) ?([a-zµ%/]*)$/i) ?? [];
  const amount = Number(digits?.replaceAll('_', ''));
  return Number.isNaN(amount) ? value : amount * scaleOfUnit(unit);
}

function scaleOfUnit(unit) {
  const times = {
    'ns': 1e-9,
    'us': 1e-6,
    'µs': 1e-6,
    'ms': 1e-3,
    'min': 60,
    'h': 3600,
    'd': 86400,
    '%': 0.01,
  };
  const [, prefix, binary] = unit.match(/^([kKMGTP]?)(i?)/);
  const power = prefix ? 'KMGTP'.indexOf(prefix.toUpperCase()) + 1 : 0;
  return times[unit] ?? (binary ? 1024 : 1000) ** power / (/(b\/s|bps|bit\/s)$/.test(unit) ? 8 : 1);
}

// The path in words, without the keys that go without saying.
function headingOf(path) {
  if (path === 'mesh.allow_split_physical_axes') return 'split axes';
  const keys = path.replace(/^(slice|hardware|workload\.train|workload\.serve|workload)\./, '');
  return spaced(keys).replaceAll('.', ' ');
}

// A column for each path that some row sets. `text(row)` is its value in words.
function settingColumns({varied}, rows) {
  const settings = new Map(rows.map((row) => [row, settingsOf(row)]));
  const place = (path) => varied.findIndex((each) => path.startsWith(each)) >>> 0; // Others last.
  const paths = [...new Set([...settings.values()].flatMap((each) => [...each.keys()]))].sort(
    (a, b) => place(a) - place(b),
  );
  const usualMesh = rows.find((row) => row.mesh)?.mesh;
  const axisNames = (row) =>
    settings.get(row).get('mesh.axes') ?? (row.mesh ?? usualMesh)?.axes.map(({name}) => name);
  return paths.map((path) => {
    const read = (convert) => (row) =>
      settings.get(row).has(path) ? convert(settings.get(row).get(path), row) : undefined;
    const medium = path.match(/^mesh\.(ici|dcn)$/)?.[1];
    // The placed mesh has the size that a -1 stands for.
    const sizes = (value, row) => row.mesh?.axes.map((axis) => String(axis[medium])) ?? value;
    const text = read((value, row) =>
      medium ? sizesText(sizes(value, row), axisNames(row)) : valueText(value),
    );
    return {
      name: headingOf(path),
      text,
      value: read(sortKeyOf),
      draw: (row) => settingCell(text(row)),
      values: [...new Set(rows.map(text))],
    };
  });
}

// Such as "data 4, fsdp 64, tensor 1".
function sizesText(sizes, names) {
  const list = [sizes].flat();
  if (!Array.isArray(names) || names.length !== list.length) return valueText(sizes);
  return list
    .map((size, axis) => `${names[axis]}\u00a0${size === '-1' ? 'rest' : size}`)
    .join(', ');
}

function settingCell(text) {
  return element(text.length > 32 ? 'div.long' : 'span.unbroken', text);
}
