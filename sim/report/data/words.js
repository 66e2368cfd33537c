// The machine and the mesh in words, and as text to paste.

function machineText(system) {
  const wiring = system.twisted
    ? 'twisted torus'
    : system.wrap.every(Boolean)
      ? 'torus'
      : system.wrap.some(Boolean)
        ? 'partly wrapped'
        : 'no wraparound';
  return (
    `${system.slices > 1 ? `${system.slices} × ` : ''}` +
    `${system.accelerator_type || system.generation} (${system.topology} ${wiring}), ` +
    `${count(system.chips, 'chip')} on ${count(system.hosts, 'host')}` +
    (system.model === 'ideal' ? ', ideal hardware' : '')
  );
}

function placeText(axis) {
  const spans = axis.physical.map(
    ({axis: name, length, wraps}) =>
      `${name} ${length}${wraps ? ' (ring)' : length > 2 ? ' (open)' : ''}`,
  );
  return present([axis.dcn > 1 && `DCN ${axis.dcn}`, spans]).join(', ');
}

function meshText({axes}) {
  return axes
    .filter(({size}) => size > 1)
    .map((axis) => `${axis.name} = ${axis.size} on ${placeText(axis)}`)
    .join('; ');
}

function intervalText({low_seconds: low, high_seconds: high}) {
  return timeRange(low, high);
}

function likelyTime({total_seconds: total, interval}) {
  return time(total) + (interval ? ` (likely ${intervalText(interval)})` : '');
}

function trustText(interval) {
  return `9 real runs in 10 should take ${intervalText(interval)}. ${interval.basis}`;
}

// Quoted as the text reports quote them.
function shellWords(words, prefix = '') {
  const quoted = (word) => {
    const plain = word.match(/^[\w.=/-]*/)[0].length;
    if (plain === word.length) return word;
    const start = Math.min(plain, word.indexOf('=') + 1);
    return `${word.slice(0, start)}'${word.slice(start).replaceAll("'", "'\\''")}'`;
  };
  return words.map((word) => prefix + quoted(word)).join(' ');
}

function jaxSnippet({placement, jax_code: code}) {
  const helper =
    placement === 'jax' ? 'from jax.experimental import mesh_utils' : 'import numpy as np';
  return snippet('In JAX', code && `import jax\n${helper}\n\n${code}`);
}

// How to run a result, or a row of a sweep, for real.
function launchSnippets({mesh, train, serve, maxtext_flags: flags}) {
  if (serve) return snippet('Start the server', serve.command);
  const noFlags = "MaxText has no flags for this step's model, placement or settings.";
  return [
    snippet('In MaxText', shellWords(flags)) ?? (train && element('p.note', noFlags)),
    mesh && jaxSnippet(mesh),
  ];
}
