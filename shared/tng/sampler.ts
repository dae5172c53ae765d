// The collapsed Gibbs sampler of Labeled Topical N-grams (Khuc, section 4.2.2).
import type { Parallel } from '../parallel.ts';
import { soleLabel } from '../text/labels.ts';
import { streamFor, uniform } from '../text/random.ts';
import { sharedArray } from '../text/shared-memory.ts';
import { type Counts, Estimates, emptyCounts, type Priors } from './counts.ts';
import { type Arrangement, groupOf, type LabelledPosts, type Layout } from './layout.ts';
import { logLikelihood } from './likelihood.ts';
import { type Assignment, MixedPosts } from './mixed-posts.ts';
import { mergeUnigrams, sweepStatuses } from './sweep-statuses.ts';

export interface SamplerOptions {
  readonly priors: Priors;
  readonly seed: number;
}

/** All that a sampler needs to go on as if it had never stopped. */
export interface SamplerState {
  readonly sweeps: number;
  readonly topics: Uint8Array;
  readonly statuses: Uint8Array;
}

export class Sampler implements Assignment {
  readonly posts: LabelledPosts;
  readonly layout: Layout;
  readonly tokenSlots: Int32Array;
  readonly topics: Uint8Array;
  readonly statuses: Uint8Array;
  readonly estimates: Estimates;
  readonly mixedPosts: MixedPosts;
  sweeps = 0;
  readonly #options: SamplerOptions;
  readonly #counts: Counts;
  readonly #partUnigrams: Int32Array;

  constructor({ posts, layout, tokenSlots }: Arrangement, options: SamplerOptions, saved?: SamplerState) {
    this.posts = posts;
    this.layout = layout;
    this.tokenSlots = tokenSlots;
    this.topics = sharedArray(Uint8Array, tokenSlots.length);
    this.statuses = sharedArray(Uint8Array, layout.slotWords.length);
    this.#options = options;
    this.#counts = emptyCounts(layout);
    this.#partUnigrams = sharedArray(Int32Array, layout.partitions.length * layout.wordCount);
    this.estimates = new Estimates(layout, this.#counts, options.priors);
    this.mixedPosts = new MixedPosts(this, this.estimates);
    if (saved) {
      this.sweeps = saved.sweeps;
      this.topics.set(saved.topics);
      this.statuses.set(saved.statuses);
    } else this.#drawFirstState();
    this.#countFixedTopics();
    this.mixedPosts.countAll();
  }

  async sweep(parallel: Parallel): Promise<void> {
    const { layout, statuses } = this;
    const { priors, seed } = this.#options;
    const stream = streamFor(seed, ++this.sweeps);
    const sweep = { layout, counts: this.#counts, priors, statuses, partUnigrams: this.#partUnigrams, stream };
    await parallel(
      sweepStatuses,
      layout.partitions.map((_, part) => ({ ...sweep, part })),
    );
    mergeUnigrams(sweep);
    this.mixedPosts.sweep(stream);
  }

  logLikelihood(): number {
    return logLikelihood(this.#counts, this.#options.priors, this.mixedPosts.mixtures());
  }

  state(): SamplerState {
    return { sweeps: this.sweeps, topics: this.topics, statuses: this.statuses };
  }

  #drawFirstState(): void {
    const { posts, statuses } = this;
    const { topicCount, wordCount, groupStarts } = this.layout;
    const stream = streamFor(this.#options.seed, 0);
    for (let post = 0; post < posts.count; post++) {
      this.topics.fill(Math.max(soleLabel(posts.labels[post]), 0), posts.starts[post], posts.starts[post + 1]);
    }
    this.mixedPosts.drawFirstTopics(streamFor(stream));
    for (let topic = 0; topic <= topicCount; topic++) {
      // A token that follows no word stays alone, and its group is the topic's last.
      const end = groupStarts[groupOf(topic, wordCount, wordCount)];
      for (let slot = groupStarts[groupOf(topic, 0, wordCount)]; slot < end; slot++)
        statuses[slot] = +(uniform(stream, slot) < 0.5);
    }
  }

  #countFixedTopics(): void {
    const { estimates, statuses } = this;
    const { topicCount, wordCount, groupStarts, slotWords, slotPairs } = this.layout;
    for (let topic = 0; topic < topicCount; topic++) {
      for (let previous = 0; previous <= wordCount; previous++) {
        const group = groupOf(topic, previous, wordCount);
        for (let slot = groupStarts[group]; slot < groupStarts[group + 1]; slot++) {
          if (statuses[slot]) estimates.countBigram(topic, previous, slotPairs[slot], 1);
          else estimates.countUnigram(topic, slotWords[slot], 1);
          if (previous < wordCount) estimates.countFollower(topic, previous, statuses[slot], 1);
        }
      }
    }
  }
}
