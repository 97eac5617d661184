/** A string always becomes a text node, so no player's words are ever read as markup. */
export type Child = Node | string | false | undefined;

type Tag = keyof HTMLElementTagNameMap;
type Properties<T extends Tag> = Partial<Omit<HTMLElementTagNameMap[T], "innerHTML" | "outerHTML">>;

/** Makes an element from a selector such as "button.primary". */
export function el<T extends Tag>(
  selector: T | `${T}.${string}`,
  properties: Properties<T> = {},
  ...children: Child[]
): HTMLElementTagNameMap[T] {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag as T), properties);
  if (classes.length > 0) element.classList.add(...classes.filter(Boolean));
  element.append(...present(children));
  return element;
}

export function button(classes: string, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return el(`button.${classes}`, { type: "button", onclick }, ...children);
}

export function toggle(label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLElement {
  const box = el("input", { type: "checkbox", checked, onchange: () => onChange(box.checked) });
  return el("label.toggle", {}, el("span", {}, label), box);
}

/** Keeps a custom property of the whole page at an element's height, for the style sheet to make way for it. */
export function publishHeight(element: HTMLElement, name: string): () => void {
  const publish = () => styled(document.documentElement, name, `${element.offsetHeight}px`);
  const observer = new ResizeObserver(publish);
  observer.observe(element);
  return () => {
    observer.disconnect();
    document.documentElement.style.removeProperty(`--${name}`);
  };
}

/** Sets a custom property for the style sheet to use. */
export function styled<E extends HTMLElement>(element: E, name: string, value: string | number): E {
  element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * Gives a parent these children while keeping the nodes that it has, so that a list that updates under the pointer
 * loses neither a click nor the focus. It carries over text, attributes and click handlers.
 */
export function refill(parent: Node, ...children: Child[]): void {
  const nodes = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  while (parent.childNodes.length > nodes.length) parent.lastChild?.remove();
  nodes.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(fresh);
    else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else if (old instanceof Element && fresh instanceof Element) copyElement(old as HTMLElement, fresh as HTMLElement);
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
}

function copyElement(old: HTMLElement, fresh: HTMLElement): void {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    // The Content-Security-Policy forbids the attribute, but not the property.
    else if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  refill(old, ...fresh.childNodes);
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== undefined);
}

/** Whether the main pointer is a finger, as the style sheets decide it. */
export function usesTouch(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}
