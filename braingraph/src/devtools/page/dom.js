// Building and updating elements. Strings enter the page here, and only as text.

/**
 * The element with this id in index.html.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const node = /** @type {Element | null} */ (document.getElementById(id));
  if (!node || (type && !(node instanceof type))) throw new Error(`index.html lacks #${id}`);
  return /** @type {T} */ (node);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [className]
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @type {(tag: string) => SVGElement} */
export const svgElement = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

/**
 * Leaves equal text alone, so that a selection in it survives a poll.
 * @type {(node: Node, text: string) => void}
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Sets the attributes that differ, and removes those given as `null`.
 * @type {(node: Element, attributes: Record<string, string | number | boolean | null>) => void}
 */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
}

/**
 * @template T
 * @typedef {{ node: Element, show?: (item: T, index: number) => void }} Row
 */

/**
 * Returns a function that makes `parent`'s children match a list. An item keeps its element for as
 * long as its key is listed, and with it the focus, the hover and anything typed.
 * @template T
 * @param {Element} parent
 * @param {(item: T, index: number) => unknown} keyOf
 * @param {(item: T) => Row<T>} create
 * @returns {(items: T[]) => void}
 */
export function keyedList(parent, keyOf, create) {
  /** @type {Map<unknown, Row<T>>} */
  const rows = new Map();
  return (items) => {
    const listed = new Map(items.map((item, index) => [keyOf(item, index), item]));
    for (const [key, row] of rows) {
      if (listed.has(key)) continue;
      row.node.remove();
      rows.delete(key);
    }
    let next = parent.firstChild;
    [...listed].forEach(([key, item], index) => {
      const row = rows.get(key) ?? create(item);
      rows.set(key, row);
      // Moving an element would take its focus, so the others move around it.
      if (row.node === next || row.node.contains(document.activeElement)) next = row.node.nextSibling;
      else parent.insertBefore(row.node, next);
      row.show?.(item, index);
    });
  };
}
