// Finds what an SVG shows, and where. One reader serves every renderer.

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Area
 *
 * @typedef {object} Shape
 * @property {"frame" | "box" | "start" | "end"} kind
 * @property {string} title
 * @property {string} text The title and the lines below it.
 * @property {Area} area
 * @property {boolean} doubled Whether it has two borders.
 * @property {string[]} fills
 *
 * @typedef {{ text: string, lines: Area[], tail: Point, head: Point }} Arrow
 * @typedef {{ shapes: Shape[], arrows: Arrow[] }} Drawing
 */

/**
 * Runs in the page, so it can use nothing from outside itself.
 * @returns {Drawing}
 */
export function measure() {
  const FRAMES = "g.statediagram-cluster, g.cluster";
  const TEXTS = "foreignObject span, tspan, text:not(:has(tspan))";

  /** @type {(selector: string, within?: ParentNode) => Element[]} */
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  /** @param {Element} element */
  const textOf = (element) =>
    all(TEXTS, element)
      .map((line) => (line instanceof HTMLElement ? line.innerText : line.textContent))
      .join(" ")
      .trim();

  /** @type {(rect: DOMRect) => Area} */
  const areaOf = ({ left, top, right, bottom }) => ({ left, top, right, bottom });

  /** @type {(node: Node) => DOMRect[]} */
  function linesOf(node) {
    if (!(node instanceof Text)) return [...node.childNodes].flatMap(linesOf);
    const range = new Range();
    range.selectNode(node);
    return [...range.getClientRects()];
  }

  /** @type {(element: Element) => Shape} */
  function shape(element) {
    const text = textOf(element);
    const borders = all("rect, path, polygon, circle, ellipse", element);
    const dot = borders.length === 1 ? "start" : "end";
    const box = element.matches(FRAMES) ? "frame" : "box";
    return {
      kind: text ? box : dot,
      title: all(TEXTS, element)[0]?.textContent ?? "●",
      text,
      area: areaOf(borders[0].getBoundingClientRect()),
      doubled: all(":scope > path", element).length === 2,
      fills: borders.map((border) => getComputedStyle(border).fill),
    };
  }

  /** @param {Element} label */
  const labelled = (label) => ({
    text: textOf(label),
    lines: all(TEXTS, label).flatMap(linesOf).map(areaOf),
  });

  /** @type {(element: Element) => Arrow} */
  function mermaidArrow(element) {
    const path = element.closest("path") ?? element.querySelector("path");
    const matrix = path?.getScreenCTM();
    if (!path || !matrix) throw new Error(`an arrow has no line: ${element.outerHTML}`);
    /** @param {number} length */
    const pointAt = (length) => {
      const { x, y } = path.getPointAtLength(length).matrixTransform(matrix);
      return { x, y };
    };

    const id = element.getAttribute("data-id");
    const [label] = all(`.edgeLabel[data-id="${id}"], .edgeLabel [data-id="${id}"]`);
    // Where the arrowhead is a shape of its own, the line stops short of the target.
    const tip = element.querySelector(".marker")?.getBoundingClientRect();
    return {
      ...labelled(label ?? element),
      tail: pointAt(0),
      head: tip
        ? { x: tip.x + tip.width / 2, y: tip.y + tip.height / 2 }
        : pointAt(path.getTotalLength()),
    };
  }

  /**
   * Graphviz names an arrow's ends, which is surer than its layout: that varies with its version.
   * @type {(element: Element) => Arrow}
   */
  function graphvizArrow(element) {
    /** @param {Element} element */
    const nameOf = (element) => element.querySelector("title")?.textContent ?? "";
    /** @param {string} name */
    function pointOn(name) {
      const [end] = all("g.node").filter((other) => nameOf(other) === name);
      const { left, top, bottom } = shape(end).area;
      return { x: left, y: (top + bottom) / 2 };
    }

    const [from, to] = nameOf(element).split("->");
    return { ...labelled(element), tail: pointOn(from), head: pointOn(to) };
  }

  return {
    shapes: all(`${FRAMES}, g.node`).map(shape),
    arrows: [...all(".transition").map(mermaidArrow), ...all("g.edge:has(> title)").map(graphvizArrow)],
  };
}
