// Controls that narrow a sweep's rows: by status, by each setting, and by words.

const MOST_VALUES_IN_MENU = 200;

// `show` gets the rows that pass, after every change.
function sweepFilter(rows, settings, show) {
  const update = () => show(rows.filter((row) => filters.every(({passes}) => passes(row))));
  const statuses = [...new Set(rows.map(standingOf))];
  const filters = present([
    wordFilter(rows, settings, update),
    statuses.length > 1 && menuFilter('status', statuses, standingOf, update),
    settings
      .filter(({values}) => values.length <= MOST_VALUES_IN_MENU)
      .map((setting) =>
        menuFilter(setting.name, valuesInOrder(rows, setting), setting.text, update),
      ),
  ]);
  return element(
    'div.heading',
    filters.map(({control}) => control),
  );
}

function valuesInOrder(rows, {text, value}) {
  const keys = new Map(rows.map((row) => [text(row), value(row)]));
  return [...keys.keys()].filter(filled).sort((a, b) => compareValues(keys.get(a), keys.get(b)));
}

function menuFilter(name, values, valueOf, update) {
  const control = menu(name, [`any ${name}`, ...values], update);
  return {
    control,
    passes: (row) => !control.selectedIndex || valueOf(row) === values[control.selectedIndex - 1],
  };
}

// A row passes if each word is somewhere in its settings, its status or its findings.
function wordFilter(rows, settings, update) {
  const control = Object.assign(element('input'), {
    type: 'search',
    placeholder: 'Filter by words',
    ariaLabel: 'Filter by words',
    oninput: update,
  });
  const texts = new Map(
    rows.map((row) => [
      row,
      present([
        row.set,
        settings.map(({text}) => text(row)),
        standingOf(row),
        row.reason,
        row.findings.map(({code}) => code),
      ])
        .join('\n')
        .toLowerCase(),
    ]),
  );
  return {
    control,
    passes: (row) =>
      control.value
        .toLowerCase()
        .split(/\s+/)
        .every((word) => texts.get(row).includes(word)),
  };
}
