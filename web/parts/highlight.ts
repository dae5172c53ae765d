import type { Span } from '../../shared/model/classifier.ts';
import type { Example } from '../../shared/report/examples.ts';
import { type Child, h } from './dom.ts';
import { largest, leaning, scoreText } from './marks.ts';

/** Pieces weaker than this share of the strongest are left plain. A quotation is for reading, so it shades fewer. */
const FAINT = { numbered: 0.08, quoted: 0.35 };

interface Piece {
  readonly start: number;
  readonly end: number;
  readonly spans: Span[];
  contribution: number;
}

/** Phrases can overlap, so the text is cut at every phrase's ends, and each phrase is shared among its pieces. */
function pieces(text: string, spans: readonly Span[]): Piece[] {
  const cuts = [...new Set([0, text.length, ...spans.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  const places = new Map(cuts.map((cut, place) => [cut, place]));
  const all = cuts.slice(1).map((end, place): Piece => ({ start: cuts[place], end, spans: [], contribution: 0 }));
  for (const span of spans) {
    const inside = all.slice(places.get(span.start), places.get(span.end));
    const worded = inside.filter(({ start, end }) => text.slice(start, end).trim() !== '');
    for (const piece of worded) {
      piece.spans.push(span);
      piece.contribution += span.contribution / worded.length;
    }
  }
  return all;
}

/** A post with its phrases shaded by what they contribute. `numbered` writes that under each. */
export function highlighted({ text, spans }: Pick<Example, 'text' | 'spans'>, strong: number, numbered = false): Child {
  const all = pieces(text, spans);
  const full = largest([strong / 4, ...all.map(({ contribution }) => contribution)]);
  return all.map(({ start, end, contribution, spans: covering }) => {
    const words = text.slice(start, end);
    const size = Math.abs(contribution) / full;
    if (size < (numbered ? FAINT.numbered : FAINT.quoted)) return words;
    const title = covering.map((span) => `${span.term}: ${scoreText(span.contribution, strong)}`).join('\n');
    const mark = h('mark', { class: leaning(contribution), style: `--size: ${size}`, title }, words);
    return numbered ? h('ruby', {}, mark, h('rt', { dir: 'ltr' }, scoreText(contribution, strong))) : mark;
  });
}

export function quotation(example: Example, strong: number, ...caption: Child[]): HTMLElement {
  const quote = h('blockquote', { dir: 'auto' }, highlighted(example, strong));
  return h('figure', { class: 'quotation' }, quote, caption.length > 0 && h('figcaption', { class: 'aside' }, caption));
}
