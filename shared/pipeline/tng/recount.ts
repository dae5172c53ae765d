import { Terms } from '../../model/terms.ts';
import { addUp } from '../../numbers.ts';
import { getValue, putValue } from '../../storage/blobs.ts';
import type { CountedTerms } from '../../tng/phrases.ts';
import { recount } from '../../tng/recount.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { loadShard } from '../corpus/posts.ts';
import { plannedCorpus } from '../corpus/vocabulary.ts';
import { onlyTask, type Stage } from '../stage.ts';
import { type Candidates, gibbsStage } from './gibbs.ts';
import { tngParameters } from './parameters.ts';
import { classCountOf, loadOptionsOf, preparePosts } from './posts.ts';

/** Each task indexes the trie anew, which a lone shard would not repay. */
const SHARDS_PER_TASK = 4;

export type TermCounts = Omit<CountedTerms, 'terms'>;

export const addCounts = (parts: readonly TermCounts[]): TermCounts => ({
  counts: addUp(parts.map(({ counts }) => counts)),
  support: addUp(parts.map(({ support }) => support)),
});

/** Counts the candidate phrases in every post, cut by longest match. Only the log-odds score needs it. */
export const recountStage: Stage<
  { corpus: Omit<Corpus, 'shards'>; candidates: string; from: number; to: number },
  void
> = {
  name: 'recount',

  async plan(planner) {
    if (tngParameters.parse(planner.job.settings.parameters).score !== 'log-odds') return [];
    const { shards, ...corpus } = await plannedCorpus(planner);
    const candidates = `${(await onlyTask(planner, gibbsStage)).key}/candidates`;
    const firsts = [...shards.keys()].filter((shard) => shard % SHARDS_PER_TASK === 0);
    return firsts.map((from) => ({ corpus, candidates, from, to: Math.min(from + SHARDS_PER_TASK, shards.length) }));
  },

  async run({ corpus, candidates, from, to }, { blobs, key }) {
    const { terms: arrays, wordIds } = await getValue<Candidates>(blobs, candidates);
    const terms = new Terms(arrays);
    const counted: TermCounts[] = [];
    for (let shard = from; shard < to; shard++) {
      const posts = await loadShard(blobs, corpus, shard, loadOptionsOf(corpus, wordIds));
      preparePosts(posts, classCountOf(corpus));
      counted.push(recount(terms, posts, classCountOf(corpus)));
    }
    await putValue(blobs, `${key}/counts`, addCounts(counted));
  },
};
