// The `Debug` text in which the game shows values, and reads them back.

/** @typedef {{ name: string, value: string }} ValuePart */

/** A string, a `char`, a bracket or a comma. */
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\[^']+|\\')'|[()[\]{},]/g;
const COMPOUND = /^(\w*) ?([([{])(.*)[)\]}]$/s;

/**
 * What to send for typed text. The game reads the text itself, and keeps all 64 bits of an
 * integer, as this side would not. But it would take a string's quotes for part of the string.
 * @type {(text: string) => string | null}
 */
export function typed(text) {
  try {
    const value = JSON.parse(text);
    if (typeof value === "string" || value === null) return value;
  } catch {
    // Most `Debug` text is not JSON.
  }
  return text.trim();
}

/**
 * The fields of a struct, or the items of a list or a tuple, by the names that dots reach them by.
 * @param {string} value
 * @param {string} [type] Tells a struct from an enum's variant, whose fields have other paths.
 * @returns {ValuePart[]}
 */
export function partsOf(value, type) {
  const [, name, bracket, inside] = COMPOUND.exec(value) ?? [];
  if (!inside) return [];
  if (name === "Some") return partsOf(inside, type);
  if (name && type && !type.split(/\W+/).includes(name)) return [];
  const items = splitAtCommas(inside);
  if (bracket === "{") {
    const fields = name ? items.map((item) => /^(\w+): (.*)$/s.exec(item)) : [];
    return fields.flatMap((field) => (field ? [{ name: field[1], value: field[2] }] : []));
  }
  // Serde sees through a struct with one unnamed field.
  if (name && items.length === 1) return [];
  return items.map((item, index) => ({ name: String(index), value: item }));
}

/** @type {(value: string, names: string[]) => string | undefined} */
export function partAt(value, [name, ...rest]) {
  if (name === undefined) return value;
  const part = partsOf(value).find((it) => it.name === name);
  return part && partAt(part.value, rest);
}

/** @type {(text: string) => string[]} Gives nothing if the brackets do not match. */
function splitAtCommas(text) {
  const items = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if ("([{".includes(token)) depth += 1;
    else if (")]}".includes(token)) depth -= 1;
    else if (token === "," && depth === 0) {
      items.push(text.slice(start, index));
      start = index + 1;
    }
    if (depth < 0) return [];
  }
  return depth === 0 ? [...items, text.slice(start)].map((item) => item.trim()).filter(Boolean) : [];
}
