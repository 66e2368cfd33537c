// Reads what sim/report/packed_json.h writes. Returns a function from a reference to its value.
function unpacker({fields, values}) {
  const unpacked = [];
  const resolve = (item) => (typeof item === 'string' ? unpacked[item] : (item ?? undefined));
  const message = ([type, items]) =>
    Object.fromEntries(fields[type].map((key, index) => [key, resolve(items[index])]));
  for (const value of values) {
    unpacked.push(
      typeof value === 'string'
        ? value
        : Array.isArray(value)
          ? value.map(resolve)
          : message(Object.entries(value)[0]),
    );
  }
  return resolve;
}
