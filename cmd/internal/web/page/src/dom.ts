// Builds elements. Children are nodes or text, so a name from a file can never become markup.

export type Child = Node | string | number | false | null | undefined | Child[];
type Handler = (event: never) => unknown;
type Attributes = Record<string, string | number | boolean | Handler | undefined>;

function nodes(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === false || child === null || child === undefined || child === "") return [];
    return typeof child === "number" ? String(child) : child;
  });
}

function build<E extends Element>(element: E, classes: string[], attributes: Attributes, children: Child[]): E {
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

type Tags = HTMLElementTagNameMap;

/** Makes an HTML element from a tag with classes, such as "button.primary". Attributes named on… are handlers. */
export function h<K extends keyof Tags>(
  name: K | `${K}.${string}`,
  attributes: Attributes = {},
  ...children: Child[]
): Tags[K] {
  const [tag, ...classes] = name.split(".");
  return build(document.createElement(tag as K), classes, attributes, children);
}

/** Is {@link h} for SVG. */
export function s(name: string, attributes: Attributes = {}, ...children: Child[]): SVGGraphicsElement {
  const [tag = "g", ...classes] = name.split(".");
  return build(
    document.createElementNS("http://www.w3.org/2000/svg", tag) as SVGGraphicsElement,
    classes,
    attributes,
    children,
  );
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...nodes(children));
}

/** Is {@link fill} that leaves alone the children that stay, which then keep their focus and any click in progress. */
export function arrange(parent: Element, ...children: Child[]): void {
  const wanted = nodes(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  for (const child of [...parent.childNodes]) if (!wanted.includes(child)) child.remove();
  for (const [i, child] of wanted.entries())
    if (parent.childNodes[i] !== child) parent.insertBefore(child, parent.childNodes[i] ?? null);
}

const keys = new WeakMap<Element, string>();

/** Gives an element a child for each item, and keeps those whose key is as before, so that the browser paints less. */
export function patch<T>(parent: Element, items: T[], keyOf: (item: T) => string, draw: (item: T) => Element): void {
  const old = [...parent.children];
  for (const [i, item] of items.entries()) {
    const [key, child] = [keyOf(item), old[i]];
    if (child && keys.get(child) === key) continue;
    const fresh = draw(item);
    keys.set(fresh, key);
    if (child) child.replaceWith(fresh);
    else parent.append(fresh);
  }
  for (const child of old.slice(items.length)) child.remove();
}

/** Makes a drop-down list from pairs of a value and its label. */
export function select(name: string, options: [string, string][], value: string, change: (value: string) => void) {
  const list: HTMLSelectElement = h(
    "select",
    { name, "aria-label": name, onchange: () => change(list.value) },
    options.map(([id, label]) => h("option", { value: id, selected: id === value }, label)),
  );
  return list;
}

/** Makes a button that asks for a file. */
export function chooser(label: string, accept: string, take: (file: File) => unknown): HTMLElement {
  const input = h("input", { type: "file", accept });
  input.addEventListener("change", () => {
    if (input.files?.[0]) take(input.files[0]);
    input.value = "";
  });
  return h("label.button", {}, label, input);
}

export function download(name: string, content: BlobPart): void {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Turns a name such as "river-crossing" into a heading. */
export function heading(name: string): string {
  const words = name.replace(/[-_]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function wait(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

const notices = h("div.notices", { role: "alert" });

/** Tells the player something, until they dismiss it, play on or leave the screen. */
export function notify(...message: Child[]): void {
  fill(
    notices,
    h("p", {}, h("span", {}, message), h("button.plain", { "aria-label": "Dismiss", onclick: dismiss }, "✕")),
  );
  document.body.append(notices);
}

export function dismiss(): void {
  notices.remove();
}
