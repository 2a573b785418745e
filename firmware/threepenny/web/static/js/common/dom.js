// Building elements. Children are nodes or text, never markup, so a name such as <script> stays text.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const present = (child) => child || child === 0;

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.replace(/^on/, ""), value);
    else if (value === true) node.setAttribute(name, "");
    else if (present(value)) node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replace a node's children. Lists are flattened, and what is false, null or empty is left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(present));
  return node;
}

/** Unchanged text is left alone, so that a screen reader does not say it again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * A function that keeps one child of `parent` for each item, by its `id`.
 * `make(item)` gives `{node, update(item)}`. Nodes are kept, and with them focus and half-typed text.
 */
export function keyedList(parent, make) {
  const views = new Map();
  return (items) => {
    const wanted = new Set(items.map((item) => item.id));
    for (const [id, view] of views) {
      if (wanted.has(id)) continue;
      view.node.remove();
      views.delete(id);
    }
    items.forEach((item, place) => {
      if (!views.has(item.id)) views.set(item.id, make(item));
      const { node, update } = views.get(item.id);
      update(item);
      if (parent.children[place] !== node) parent.insertBefore(node, parent.children[place] ?? null);
    });
  };
}

export const count = (number, one, many = `${one}s`) =>
  `${number.toLocaleString()} ${number === 1 ? one : many}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** A function that calls `draw` only when its value differs from the last. */
export function whenChanged(draw) {
  let drawn;
  return (value) => {
    if (JSON.stringify(value) === drawn) return;
    drawn = JSON.stringify(value);
    draw(value);
  };
}
