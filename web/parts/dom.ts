export type Child = Node | string | false | undefined | readonly Child[];

type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>;

const nodes = (children: readonly Child[]): (Node | string)[] =>
  children.flatMap((child) => (Array.isArray(child) ? nodes(child) : (child as Node | string) || []));

/** Makes an element. Strings become text nodes, never markup, and a function is the listener for its event. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  fill(element, children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren();
  for (const node of nodes(children)) element.append(node);
}

/** Users' text, kept from turning the words around it right to left. */
export const isolated = (text: string): HTMLElement => h('bdi', {}, text);

export const listed = (items: Child[]): Child => items.map((item, index) => [index > 0 && ', ', item]);

export const aside = (...children: Child[]): HTMLElement => h('p', { class: 'aside' }, children);

export const card = (title: Child, ...children: Child[]): HTMLElement =>
  h('section', { class: 'card' }, h('h2', {}, title), children);

export const columns = (...children: Child[]): HTMLElement => h('div', { class: 'columns' }, children);

export interface Column<Row> {
  readonly title: Child;
  /** `number` aligns it right, `bar` gives it room for a bar, and `wide-only` drops it on a phone. */
  readonly class?: string;
  readonly sort?: 'ascending' | 'descending';
  cell(row: Row): Child;
}

/** The first column names its row. */
export function table<Row>(rows: readonly Row[], wanted: (Column<NoInfer<Row>> | false | undefined)[]): HTMLElement {
  const shown = wanted.filter((column) => !!column);
  const heads = shown.map(({ title, sort, class: kind }) => h('th', { class: kind, 'aria-sort': sort }, title));
  const cells = (row: Row): Child =>
    shown.map(({ cell, class: kind }, index) =>
      index === 0 ? h('th', { class: kind, scope: 'row' }, cell(row)) : h('td', { class: kind }, cell(row)),
    );
  const body = rows.map((row) => h('tr', {}, cells(row)));
  return h('table', {}, h('thead', {}, h('tr', {}, heads)), h('tbody', {}, body));
}
