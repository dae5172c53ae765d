// The rows that `classify` prints: a post's own fields, then its label and score.
import type { Classification } from '../model/classifier.ts';
import { LABELS, type Label } from '../text/labels.ts';

export interface RowStyle {
  readonly format: 'jsonl' | 'csv';
  readonly explain: boolean;
  /** Keep a spreadsheet from running a CSV cell as a formula. */
  readonly formulaGuard: boolean;
  /** Replace the control characters in CSV cells. JSON always escapes them. */
  readonly terminal: boolean;
  /** The input fields under which CSV rows are laid out. */
  readonly columns: readonly string[];
}

/** A block's rows as one string, which is encoded in far less time than their many short pieces would be. */
export interface PrintedRows {
  readonly text: string;
  /** How many cells were kept from being formulas. */
  readonly guarded: number;
}

export const resultNames = (explain: boolean): string[] => ['label', 'score', ...(explain ? ['bias', 'spans'] : [])];

/** An input field that is named like a result becomes input_label, input_score and so on. */
export function keptName(name: string, all: readonly string[], results: readonly string[]): string {
  if (!results.includes(name)) return name;
  let kept = `input_${name}`;
  while (all.includes(kept)) kept = `input_${kept}`;
  return kept;
}

export function forEachLabel(spell: (label: Label) => string): Record<Label, string> {
  return Object.fromEntries(LABELS.map((label) => [label, spell(label)])) as Record<Label, string>;
}

/** Numbers that are printed one by one go through V8's cache of them, and so outlive the quick collections. */
export function printedScores(results: readonly Classification[]): string[] {
  return JSON.stringify(results.map(({ score }) => score))
    .slice(1, -1)
    .split(',');
}
