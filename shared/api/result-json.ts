// A classification as JSON. The score is exact and the probabilities are rounded, since printing a fraction to 17
// digits takes longer than classifying did.
import type { Classification } from '../model/classifier.ts';
import { LABELS, type Label } from '../text/labels.ts';
import type { OutputBuffer } from '../text/output-buffer.ts';

const DECIMALS = 7;
const UNITS = 10 ** DECIMALS;
const ZERO = '0'.charCodeAt(0);

const inUnits = (probability: number): number => (probability * UNITS + 0.5) | 0;

/** For a result on its own. A string needs no buffer, and is sent in one piece with the headers. */
export function resultJson({ label, score, matched, probabilities: exact }: Classification, model: string): string {
  const probabilities = exact && {
    negative: inUnits(exact.negative) / UNITS,
    positive: inUnits(exact.positive) / UNITS,
    neutral: inUnits(exact.neutral) / UNITS,
  };
  return JSON.stringify({ label, score, matched, probabilities, model });
}

const OPENINGS = Object.fromEntries(
  LABELS.map((label) => [label, Buffer.from(`{"label":"${label}","score":`)]),
) as Record<Label, Buffer>;
const MATCHED = Buffer.from(',"matched":');

/** Each result's digits are written over the last one's. */
const BLANK = `,"probabilities":{${LABELS.map((label) => `"${label}":${(0).toFixed(DECIMALS)}`)}}`;
const probabilitiesJson = Buffer.from(BLANK);
const [NEGATIVE_AT, POSITIVE_AT, NEUTRAL_AT] = Array.from(BLANK.matchAll(/0\./g), ({ index }) => index);

function fillIn(at: number, probability: number): void {
  let units = inUnits(probability);
  for (let digit = at + 1 + DECIMALS; digit > at + 1; digit--) {
    const tens = (units / 10) | 0;
    probabilitiesJson[digit] = ZERO + units - tens * 10;
    units = tens;
  }
  probabilitiesJson[at] = ZERO + units;
}

/** For a result in a batch, where bytes are faster than strings. Writes all but the closing brace. */
export function openResult(out: OutputBuffer, { label, score, matched, probabilities }: Classification): void {
  out.raw(OPENINGS[label]);
  out.number(score);
  out.raw(MATCHED);
  out.number(matched);
  if (!probabilities) return;
  fillIn(NEGATIVE_AT, probabilities.negative);
  fillIn(POSITIVE_AT, probabilities.positive);
  fillIn(NEUTRAL_AT, probabilities.neutral);
  out.raw(probabilitiesJson);
}
