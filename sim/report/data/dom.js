// Building the document. Text reaches it only through text nodes.

// `tag` may end in classes, as in 'p.note'. Children that are false or absent are skipped.
function element(tag, ...children) {
  const [name, ...classes] = tag.split('.');
  const made = document.createElement(name);
  if (classes.length) made.classList.add(...classes);
  made.append(...present(children));
  return made;
}

function present(items) {
  return items.flat(Infinity).filter(Boolean);
}

function styled(tag, style, ...children) {
  const made = element(tag, children);
  Object.assign(made.style, style);
  return made;
}

// A tint is the name of a colour in page.css.
function badge(tint, text) {
  return styled('span.badge', {color: `var(--${tint})`}, text);
}

function button(label, onclick) {
  return Object.assign(element('button', label), {onclick});
}

// Buttons of which one is pressed. `choose` gets the index of each that the user presses.
function radioButtons(labels, choose, pressed = 0) {
  const mark = (chosen) => buttons.forEach((each, index) => (each.ariaPressed = index === chosen));
  const buttons = labels.map((label, index) =>
    button(label, () => {
      mark(index);
      choose(index);
    }),
  );
  mark(pressed);
  return buttons;
}

function menu(label, options, onchange, selectedIndex = 0) {
  const select = element(
    'select',
    options.map((option) => element('option', option)),
  );
  return Object.assign(select, {ariaLabel: label, onchange, selectedIndex});
}

function addToPage(made) {
  return document.querySelector('main').appendChild(made);
}

// `figures` are [value, caption] pairs.
function addHeader(context, verdict, figures, lede) {
  document.title = `slicesim: ${verdict}`;
  const tiles = figures
    .filter(Boolean)
    .map(([value, caption]) => element('div', element('b', value), element('span', caption)));
  addToPage(
    element(
      'header',
      element('div.muted', present(context).join(' · ')),
      element('h1', verdict),
      lede && element('p', lede),
      element('div.figures', tiles),
    ),
  );
}

function addSection(title, controls, ...children) {
  return addToPage(
    element('section', element('div.heading', element('h2', title), controls), children),
  );
}

function addFooter({slicesim_version: version}) {
  addToPage(element('p.note', `Simulated by slicesim ${version}`));
}

function subsection(title, controls, ...children) {
  return element('div.part', element('div.heading', element('h3', title), controls), children);
}

// `facts` are [name, value] pairs; those without a value are left out.
function factList(facts) {
  return element(
    'dl',
    facts
      .filter((fact) => fact?.[1])
      .map(([name, value]) => [element('dt', name), element('dd', value)]),
  );
}

function findingList(findings) {
  return findings.map(({code, message}) => element('div.finding', element('code', code), message));
}

// Text to paste, with a Copy button. Nothing if there is no text.
function snippet(title, text) {
  if (!text) return null;
  const code = element('pre', text);
  const copy = button('Copy', async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = 'Copied';
    } catch {
      // As in a notebook's frame, which may not use the clipboard's interface.
      getSelection().selectAllChildren(code);
      copy.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    }
    setTimeout(() => (copy.textContent = 'Copy'), 2000);
  });
  return subsection(title, copy, code);
}
