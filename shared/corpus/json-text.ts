// JSON as text: lines, which are streamed, or one document, which is read whole.
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { cutAtLine, parsedBlocks, toBlocks } from './blocks.ts';
import { checkWholeSize } from './bytes.ts';
import { countLineEnds } from './decode.ts';
import { isRecord, parseJson, tooManyRecords } from './json.ts';
import { isBlank } from './lines.ts';
import type { Lookahead } from './lookahead.ts';
import type { OpenInput } from './plan.ts';
import type { ReadOptions } from './posts.ts';
import { planRecords, recordsInDocument } from './records.ts';

const LINES_NAME = /\.(?:jsonl|ndjson)(?:\.gz)?$/i;
/** The X archive puts its JSON behind an assignment. */
const ASSIGNMENT = /^\s*window\.[\w.]+\s*=/;

function whereInvalid(name: string, text: string): string {
  try {
    JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    if (position) return `${name}, line ${countLineEnds(text.slice(0, Number(position))) + 1}`;
  }
  return name;
}

async function openDocument(name: string, chunks: AsyncIterable<string>, options: ReadOptions): Promise<OpenInput> {
  let text = '';
  for await (const chunk of chunks) {
    checkWholeSize(name, text.length + chunk.length);
    text += chunk;
  }
  if (ASSIGNMENT.test(text)) text = text.replace(ASSIGNMENT, '').trimEnd().replace(/;$/, '');
  const document = parseJson(text, () => name);
  if (document === undefined) {
    throw new InputError(
      `${whereInvalid(name, text)}: the JSON is invalid or cut off. It must be one whole value, or one value to a line.`,
    );
  }
  if (Array.isArray(document) && document.length > LIMITS.jsonRecords) throw tooManyRecords(name);
  const records = recordsInDocument(document);
  return { plan: planRecords(name, 'JSON', records, options), blocks: parsedBlocks(records) };
}

export function openJson(
  name: string,
  sample: string,
  chunks: Lookahead<string>,
  options: ReadOptions,
): OpenInput | Promise<OpenInput> {
  const isOneLine = !(chunks.ended ? chunks.seen.join('').trim() : sample).includes('\n');
  if (isOneLine) return openDocument(name, chunks, options);
  const lines = sample.split('\n');
  const values = lines.map((line, i) => (isBlank(line) ? undefined : parseJson(line, () => `${name}, line ${i + 1}`)));
  const [first, second] = values.filter((_, i) => !isBlank(lines[i]));
  // A document spreads over lines that are not values. JSON Lines may begin with a bad line.
  const isLines = first !== undefined || (LINES_NAME.test(name) && isRecord(second));
  if (!isLines) return openDocument(name, chunks, options);
  const plan = planRecords(
    name,
    'JSON Lines',
    values.filter((value) => value !== undefined),
    options,
  );
  return { plan, blocks: toBlocks(name, chunks, cutAtLine) };
}
