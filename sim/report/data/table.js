// A table that sorts by any column, and whose rows may open.
//
// A column is {name, value(row)}, with `format(value)` if it holds numbers, or `draw(row)` if it
// shows more than the value. With `title`, it heads a row's card. Rows without a value sort last.

class Table {
  // `details(row)` gives what an open row shows. Rows that have `failed(row)` stay below the
  // others.
  constructor(columns, rows, {details, failed = () => false, pageSize = 20} = {}) {
    Object.assign(this, {details, failed, pageSize});
    this.columns = present(columns).filter((column) =>
      rows.some((row) => filled(column.value(row))),
    );
    this.opened = new Set();
    this.heads = this.columns.map((column) =>
      element(
        column.format ? 'th.number' : 'th',
        button(column.name, () => this.sortBy(column)),
      ),
    );
    this.body = element('tbody');
    this.more = element('div.more');
    this.box = element(
      'div',
      element(
        'table',
        element('thead', element('tr', details && element('th'), this.heads)),
        this.body,
      ),
      this.more,
    );
    this.show(rows);
    addEventListener('resize', () => this.fit());
    queueMicrotask(() => this.fit()); // By then it is on the page.
  }

  show(rows) {
    this.rows = this.order ? [...rows].sort(this.order) : rows;
    this.shown = this.pageSize;
    this.draw();
  }

  sortBy(column) {
    const head = this.heads[this.columns.indexOf(column)];
    const sign = head.ariaSort === 'ascending' ? -1 : 1;
    for (const other of this.heads) other.ariaSort = null;
    head.ariaSort = sign > 0 ? 'ascending' : 'descending';
    this.order = (a, b) =>
      this.failed(a) - this.failed(b) ||
      filled(column.value(b)) - filled(column.value(a)) ||
      sign * compareValues(column.value(a), column.value(b));
    this.show(this.rows);
  }

  // Opens a row and brings it into view.
  reveal(row) {
    const place = this.rows.indexOf(row);
    this.opened.add(row);
    this.shown = Math.max(this.shown, place + 1);
    this.draw();
    this.body.querySelectorAll('.opener')[place].focus();
  }

  draw() {
    this.body.replaceChildren(
      ...present(this.rows.slice(0, this.shown).map((row) => this.linesOf(row))),
    );
    const left = this.rows.length - this.shown;
    const showMore = () => {
      this.shown *= 4;
      this.draw();
    };
    this.more.replaceChildren(
      ...present([
        left > 0 && button(`Show more (${number(left)} left)`, showMore),
        !this.rows.length && element('span.muted', 'No row matches.'),
      ]),
    );
    this.fit();
  }

  // Takes the first style of table.css in which the table is narrow enough.
  fit() {
    for (const style of ['roomy', 'tight', 'cards']) {
      this.box.className = style;
      if (this.box.scrollWidth <= this.box.clientWidth + 1) return;
    }
  }

  linesOf(row) {
    const line = element(
      this.failed(row) ? 'tr.row.failed' : 'tr.row',
      this.columns.map((column) => tableCell(column, row)),
    );
    if (this.failed(row)) widenLastCell(line);
    return this.details ? [line, this.makeOpening(line, row)] : line;
  }

  // Returns the line for the row's details.
  makeOpening(line, row) {
    const opener = Object.assign(element('button.opener'), {ariaLabel: 'Details'});
    const cell = Object.assign(element('td'), {colSpan: this.columns.length + 1});
    const details = element('tr.details', cell);
    const update = () => {
      const open = (opener.ariaExpanded = this.opened.has(row));
      details.hidden = !open;
      cell.replaceChildren(...(open ? present([this.details(row)]) : []));
    };
    line.classList.add('opens');
    line.prepend(element('td', opener));
    line.onclick = () => {
      if (!this.opened.delete(row)) this.opened.add(row);
      update();
    };
    update();
    return details;
  }
}

function filled(value) {
  return value !== undefined && value !== '';
}

function tableCell(column, row) {
  const value = column.value(row);
  if (!filled(value)) return element('td');
  const cell = element(
    column.format ? 'td.number' : 'td',
    column.draw?.(row) ?? column.format?.(value) ?? breakable(value),
  );
  cell.classList.toggle('title', Boolean(column.title));
  cell.dataset.name = column.name;
  return cell;
}

// Lets it take the room of the empty cells before it.
function widenLastCell({lastChild: last}) {
  for (; last.previousSibling?.matches(':empty'); ++last.colSpan) last.previousSibling.remove();
}

// A long name may break anywhere, so that it does not widen its table.
function breakable(text) {
  return text.length > 24 ? element('div.long', text) : text;
}

// Numbers come before texts, and lists are compared item by item.
function compareValues(a, b) {
  if (Array.isArray(a) && Array.isArray(b)) {
    return (
      a.map((item, index) => compareValues(item, b[index] ?? -Infinity)).find(Boolean) ??
      a.length - b.length
    );
  }
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  return (typeof b === 'number') - (typeof a === 'number') || TEXT_ORDER.compare(a, b);
}

const TEXT_ORDER = new Intl.Collator('en', {numeric: true});
