// Turns the HTML of an answer into elements. It may have come from an imported file, so only what an answer has is let in.

const TAGS = new Set(["h2", "h3", "p", "div", "ul", "li", "span", "button"]);
const ATTRIBUTES = /^(class|tabindex|data-[a-z]+)$/;

/**
 * @param {Node} node
 * @returns {Node | string}
 */
function copy(node) {
  if (!(node instanceof HTMLElement && TAGS.has(node.localName))) return node.textContent ?? "";
  const element = document.createElement(node.localName);
  for (const { name, value } of node.attributes) if (ATTRIBUTES.test(name)) element.setAttribute(name, value);
  element.append(...[...node.childNodes].map(copy));
  return element;
}

/** @param {string} html */
export function elementsOf(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.childNodes].map(copy);
}
