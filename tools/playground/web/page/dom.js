// Finding and making elements. A string among an element's children is always text, never markup.

const SVG = "http://www.w3.org/2000/svg";
/** The browser has so long to begin a download, before its text is freed. */
const DOWNLOAD_MILLISECONDS = 60_000;
/** A pointer event's `button` for a finger, a pen or the left button of a mouse. */
export const MAIN_BUTTON = 0;

/**
 * The page's element of this id. It throws if there is none of this type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * A new HTML element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * A new SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * The only way in for markup: a page of the manual, or a drawing or a text in which the service has escaped the rule file's words.
 * @param {string} markup
 * @returns {DocumentFragment}
 */
export function fromMarkup(markup) {
  return html("template", { innerHTML: markup }).content;
}

/**
 * A message, with what stands between backticks as code.
 * @param {string} message
 * @returns {(Node | string)[]}
 */
export function prose(message) {
  // Plain text and code alternate, and plain text comes first.
  const parts = message.split(/`([^`]*)`/);
  return parts.map((part, index) => (index % 2 === 1 ? html("code", {}, part) : part));
}

/**
 * Gives a list its options, and keeps the chosen one if that is still among them.
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} options
 */
export function offer(select, options) {
  const chosen = select.value;
  const current = [...select.options].map((option) => [option.value, option.text]);
  if (String(current) === String(options)) return;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

/** @param {string} name */
export function capitalised(name) {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/**
 * The page's button of this id.
 * @param {string} id
 */
export function button(id) {
  return find(id, HTMLButtonElement);
}

/**
 * Hands the user a file.
 * @param {string} name
 * @param {string} text
 */
export function offerDownload(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
