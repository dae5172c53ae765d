// What a workbook's cells hold, as text (ECMA-376 part 1, sections 18.3 and 18.4).
import { attribute, type Element, elements, getter, unescaped, visitor } from './xml.ts';

const DAY_MS = 86_400_000;
/** The day number of 1 January 1970, in workbooks that count from 1900 and from 1904. */
const UNIX_EPOCH = { 1900: 25_569, 1904: 24_107 };
/** The ids of the built-in formats that show a date or a time, in any locale. */
const DATE_FORMAT_IDS = /^(?:1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]|7[1-9]|8[01])$/;
/** In a format's code: quoted or escaped text, padding, and a colour, locale or condition. */
const LITERAL = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^[\]]*\]|general/gi;

const [eachText, eachValue, eachShared] = ['t', 'v', 'si'].map(visitor);
const [typeOf, styleOf] = ['t', 's'].map(getter);

/** What the cells of every sheet refer to. */
export interface CellContext {
  readonly strings: readonly string[];
  /** For each style, whether it shows numbers as dates. */
  readonly dateStyles: readonly boolean[];
  readonly firstYear: keyof typeof UNIX_EPOCH;
}

/** Excel writes the characters that XML cannot hold as _x000D_ and the like. */
export function plainText(xml: string): string {
  const text = unescaped(xml.includes('\r') ? xml.replace(/\r\n?/g, '\n') : xml);
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** Joins the runs of a string, and leaves out the guide to its pronunciation that may follow them. */
function richText(xml: string): string {
  const guide = xml.indexOf('<rPh');
  let text = '';
  eachText(guide < 0 ? xml : xml.slice(0, guide), (_, run) => {
    text += run;
  });
  return plainText(text);
}

export function sharedStrings(xml: string): string[] {
  const strings: string[] = [];
  eachShared(xml, (_, content) => strings.push(richText(content)));
  return strings;
}

export function dateStyles(xml: string): boolean[] {
  const within = (list: string, name: string): Element[] => elements(elements(xml, list)[0]?.content ?? '', name);
  const codes = new Map(
    within('numFmts', 'numFmt').map((format) => [attribute(format, 'numFmtId'), attribute(format, 'formatCode')]),
  );
  return within('cellXfs', 'xf').map((style) => {
    const id = attribute(style, 'numFmtId');
    const code = codes.get(id);
    return code === undefined ? DATE_FORMAT_IDS.test(id) : /[ymdhs]/i.test(code.replace(LITERAL, ''));
  });
}

function numberText(digits: string, isDate: boolean, { firstYear }: CellContext): string {
  if (isDate) return new Date(Math.round((Number(digits) - UNIX_EPOCH[firstYear]) * DAY_MS)).toJSON() ?? '';
  // A long id would not survive as a double.
  return /^\d+$/.test(digits) ? digits : String(Number(digits));
}

export function cellText(attributes: string, content: string, context: CellContext): string {
  const type = typeOf(attributes) ?? 'n';
  if (type === 'inlineStr') return richText(content);
  let value = '';
  eachValue(content, (_, written) => {
    value = written;
  });
  if (value === '' || type === 'e') return '';
  if (type === 'n') return numberText(value, context.dateStyles[Number(styleOf(attributes) ?? 0)], context);
  if (type === 'b') return String(value === '1');
  // A workbook's times have no zone.
  if (type === 'd') return new Date(/T[\d:.]+$/.test(value) ? `${value}Z` : value).toJSON() ?? value;
  if (type !== 's') return plainText(value);
  const shared = context.strings[Number(value)];
  if (shared === undefined) throw new RangeError(`There is no shared string ${value}`);
  return shared;
}
