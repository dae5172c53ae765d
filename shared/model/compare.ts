import { byTerm } from './export.ts';
import type { HeldOutFigures } from './manifest.ts';
import type { Model } from './model.ts';

export const CHANGE_KINDS = ['flipped', 'moved', 'gained', 'lost'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** Each score is on its own model's scale. A gained term has no `before`, and a lost one no `after`. */
export interface TermChange {
  readonly term: string;
  readonly before?: number;
  readonly after?: number;
  /** Training posts that hold it, in the later model if that has it. */
  readonly support?: number;
}

export interface ModelSummary {
  readonly id: string;
  readonly method: string;
  readonly terms: number;
  readonly heldOut?: Pick<HeldOutFigures, 'measure' | 'posts' | 'accuracy' | 'macroF1'>;
}

/** The lists have their largest changes first, where a change that rests on few posts counts for less. */
export interface ModelComparison extends Record<ChangeKind, TermChange[]> {
  readonly before: ModelSummary;
  readonly after: ModelSummary;
  /** The lengths of the lists before any limit, and how many shared terms barely changed. */
  readonly counts: Record<ChangeKind | 'steady', number>;
  /** The cosine of the shared terms' scores: 1 when they are in proportion. */
  readonly similarity?: number;
}

// Both are in units of a typical score, the root mean square over the shared terms.
/** A score nearer to zero than this has no sign to speak of. */
const FAINT = 0.25;
const LEAST_MOVE = 0.5;

/** A change in a term that so many posts hold counts for half. */
const FEW_POSTS = 5;

interface Ranked {
  readonly change: TermChange;
  readonly size: number;
  readonly importance: number;
}

function ranked(change: TermChange, size: number): Ranked {
  const { support } = change;
  return { change, size, importance: support === undefined ? size : (size * support) / (support + FEW_POSTS) };
}

/** Sorting plain numbers is quick, and leaves only the few changes that can be listed to sort in full. */
function mostImportant(changes: Ranked[], limit: number): TermChange[] {
  const least = Float64Array.from(changes.map(({ importance }) => importance)).sort()[changes.length - limit] ?? 0;
  return changes
    .filter(({ importance }) => importance >= least)
    .sort((a, b) => b.importance - a.importance || b.size - a.size || byTerm(a.change, b.change))
    .slice(0, limit)
    .map(({ change }) => change);
}

function summary({ manifest: { id, method, heldOut }, size }: Model): ModelSummary {
  if (!heldOut) return { id, method, terms: size };
  const { measure, posts, accuracy, macroF1 } = heldOut;
  return { id, method, terms: size, heldOut: { measure, posts, accuracy, macroF1 } };
}

/** The terms that a later model gained, lost, moved and flipped, at most `limit` of each. */
export function compareModels(earlier: Model, later: Model, limit = Number.POSITIVE_INFINITY): ModelComparison {
  const found: Record<ChangeKind, Ranked[]> = { flipped: [], moved: [], gained: [], lost: [] };
  const unmatched = new Map(Array.from(earlier.entries(), (entry) => [entry.term, entry]));
  const shared: (TermChange & { before: number; after: number })[] = [];
  for (const { term, score: after, support } of later.entries()) {
    const before = unmatched.get(term)?.score;
    if (before === undefined) found.gained.push(ranked({ term, after, support }, Math.abs(after)));
    else shared.push({ term, before, after, support });
    unmatched.delete(term);
  }
  for (const { term, score: before, support } of unmatched.values()) {
    found.lost.push(ranked({ term, before, support }, Math.abs(before)));
  }

  const mean = (a: 'before' | 'after', b: 'before' | 'after'): number =>
    shared.reduce((total, change) => total + change[a] * change[b], 0) / shared.length;
  const typicalBefore = Math.sqrt(mean('before', 'before'));
  const typicalAfter = Math.sqrt(mean('after', 'after'));
  // Each method has a scale of its own. Within one, a change of scale is a real change.
  const unitBefore = typicalBefore || 1;
  const unitAfter = earlier.manifest.method === later.manifest.method ? unitBefore : typicalAfter || 1;
  for (const change of shared) {
    const before = change.before / unitBefore;
    const after = change.after / unitAfter;
    const weaker = Math.min(Math.abs(before), Math.abs(after));
    const move = Math.abs(after - before);
    if (before * after < 0 && weaker >= FAINT) found.flipped.push(ranked(change, weaker));
    else if (move >= LEAST_MOVE) found.moved.push(ranked(change, move));
  }

  const byKind = <T>(valueFor: (kind: ChangeKind) => T): Record<ChangeKind, T> =>
    Object.fromEntries(CHANGE_KINDS.map((kind) => [kind, valueFor(kind)])) as Record<ChangeKind, T>;
  const similarity = mean('before', 'after') / (typicalBefore * typicalAfter);
  return {
    before: summary(earlier),
    after: summary(later),
    counts: {
      ...byKind((kind) => found[kind].length),
      steady: shared.length - found.flipped.length - found.moved.length,
    },
    similarity: Number.isNaN(similarity) ? undefined : similarity,
    ...byKind((kind) => mostImportant(found[kind], limit)),
  };
}
