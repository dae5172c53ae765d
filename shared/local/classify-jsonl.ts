import type { Plan } from '../corpus/plan.ts';
import type { PostBatch } from '../corpus/posts.ts';
import type { Classification, Explanation } from '../model/classifier.ts';
import { safeJson } from '../text/printable.ts';
import {
  forEachLabel,
  keptName,
  type PrintedRows,
  printedScores,
  type RowStyle,
  resultNames,
} from './classify-rows.ts';

/** Most texts need no escape, and testing for that is faster than JSON.stringify. */
const MAY_NEED_ESCAPE = /[^ !#-[\]-~\xa0-\u2027\u202f-\u2065\u206a-\ud7ff\ue000-\uffff]/;
const LABEL_FIELDS = forEachLabel((label) => `"label":"${label}","score":`);

/** Prints a row as far as its label. */
type RowStart = (post: number) => string;

const escaped = (text: string): string => (MAY_NEED_ESCAPE.test(text) ? safeJson(text).slice(1, -1) : text);

/** What comes before the value of each field. */
function keysOf(names: readonly string[], explain: boolean): string[] {
  const results = resultNames(explain);
  return names.map((name, field) => `${field === 0 ? '{' : ','}${safeJson(keptName(name, names, results))}:`);
}

/** Every cell is a string, so its quotes can be part of the keys. */
function cellsStart({ cells, texts }: PostBatch, columns: readonly string[], explain: boolean): RowStart {
  const keys = keysOf(columns, explain).map((key, field) => [field === 0 ? '' : '"', key, '"'].join(''));
  if (!cells) return (post) => `${keys[0]}${escaped(texts[post])}",`;
  return (post) => {
    const row = cells[post];
    let start = '';
    for (let field = 0; field < keys.length; field++) start += keys[field] + escaped(row[field]);
    return `${start}",`;
  };
}

function recordStart(batch: PostBatch, explain: boolean): RowStart {
  let lastNames: string[] = [];
  let keys: string[] = [];
  return (post) => {
    const record = batch.fields(post);
    const names = Object.keys(record);
    if (names.length === 0) return '{';
    if (names.length !== lastNames.length || names.some((name, field) => name !== lastNames[field])) {
      lastNames = names;
      keys = keysOf(names, explain);
    }
    let start = '';
    let field = 0;
    for (const name in record) {
      const value = record[name];
      start += keys[field++];
      if (typeof value === 'string') start += `"${escaped(value)}"`;
      else start += typeof value === 'number' ? JSON.stringify(value) : safeJson(value);
    }
    return `${start},`;
  };
}

export function jsonRows(
  plan: Plan,
  batch: PostBatch,
  results: readonly Classification[],
  { explain }: RowStyle,
): PrintedRows {
  const start = plan.kind === 'records' ? recordStart(batch, explain) : cellsStart(batch, plan.layout.columns, explain);
  const scores = printedScores(results);
  let text = '';
  for (let post = 0; post < results.length; post++) {
    text += start(post) + LABEL_FIELDS[results[post].label] + scores[post];
    if (explain) {
      const { bias, spans } = results[post] as Explanation;
      text += `,"bias":${bias},"spans":${safeJson(spans)}`;
    }
    text += '}\n';
  }
  return { text, guarded: 0 };
}
