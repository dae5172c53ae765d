// As much of XML as a workbook's parts need. None of the elements that are read nests inside itself.
import { decodeXML } from 'entities/decode';

const ATTRIBUTES = String.raw`((?:\s+[\w:]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*)\s*`;
const ROOT_PREFIX = /<(\w+:)?\w/;
const COMMENT_OR_CDATA = /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[([\s\S]*?)(?:\]\]>|$)/g;

export interface Element {
  readonly attributes: string;
  readonly content: string;
}

/** One spelling of a part: no comments or CDATA, and no prefix on the root's namespace. */
export function simplified(part: string): string {
  const escaped = (_: string, data = ''): string => data.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const xml = part.replace(COMMENT_OR_CDATA, escaped);
  const prefix = ROOT_PREFIX.exec(xml)?.[1];
  return prefix ? xml.replaceAll(`<${prefix}`, '<').replaceAll(`</${prefix}`, '</') : xml;
}

/** Makes a function that visits each element of this name, in order. */
export function visitor(name: string): (xml: string, visit: (attributes: string, content: string) => void) => void {
  const opening = new RegExp(`<${name}${ATTRIBUTES}(/?)>`, 'g');
  const closing = `</${name}>`;
  return (xml, visit) => {
    opening.lastIndex = 0;
    for (let match = opening.exec(xml); match; match = opening.exec(xml)) {
      const start = opening.lastIndex;
      const end = match[2] ? start : xml.indexOf(closing, start);
      if (end < 0) throw new SyntaxError(`<${name}> is never closed`);
      visit(match[1], xml.slice(start, end));
      opening.lastIndex = end;
    }
  };
}

export function elements(xml: string, name: string): Element[] {
  const found: Element[] = [];
  visitor(name)(xml, (attributes, content) => found.push({ attributes, content }));
  return found;
}

export const unescaped = (text: string): string => (text.includes('&') ? decodeXML(text) : text);

/** Makes a function that reads this attribute, under any prefix. */
export function getter(name: string): (attributes: string) => string | undefined {
  const pattern = new RegExp(String.raw`[\s:]${name}\s*=\s*(?:"([^"]*)"|'([^']*)')`);
  return (attributes) => {
    const match = pattern.exec(attributes);
    return match ? (match[1] ?? match[2]) : undefined;
  };
}

export const attribute = ({ attributes }: Element, name: string): string => unescaped(getter(name)(attributes) ?? '');
