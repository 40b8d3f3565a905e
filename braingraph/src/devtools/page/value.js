// Between the `Debug` text that the game shows and the JSON that it takes.

/** A string, a struct's opening, a field's name, or any other word or number. */
const TOKEN = /"(?:[^"\\]|\\.)*"|\w+ \{|\w+:|[\w.µ+-]+/g;
const BARE = /^(?:true|false|-?\d+(?:\.\d+)?(?:e-?\d+)?)$/;

/**
 * A first draft for an edit: `Vec2 { x: 1.0, y: 0.0 }` becomes `{ "x": 1.0, "y": 0.0 }`. What does
 * not come out as JSON is left as it was.
 * @type {(debug: string) => string}
 */
export function draft(debug) {
  const inner = debug.replace(/^Some\((.*)\)$/s, "$1");
  if (inner === "None") return "null";
  if (!/[{[]/.test(inner)) return inner;
  const json = inner.replace(TOKEN, (token) => {
    if (token.startsWith('"') || BARE.test(token)) return token;
    if (token.endsWith("{")) return "{";
    if (token.endsWith(":")) return `"${token.slice(0, -1)}":`;
    return token === "None" ? "null" : `"${token}"`;
  });
  return parse(json) === undefined ? inner : json;
}

/**
 * What to send for typed text. The game reads it as JSON if need be, and keeps all 64 bits of an
 * integer, as this side would not. But it would take a string's quotes for part of the string.
 * @type {(text: string) => string | null}
 */
export function typed(text) {
  const value = parse(text);
  return typeof value === "string" || value === null ? value : text.trim();
}

/** @type {(text: string) => unknown} */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
