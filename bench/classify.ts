// model.classify with the starter model, on one thread and raw text, beside every peer.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fastTextLine, fastTextTraining, fastTextWords, labelledPosts, writeLines } from './data.ts';
import { type Bench, type Benchmark, compiledLibrary, execute, median, secondsFor } from './harness.ts';

type Scorer = (text: string) => unknown;
/** Gives posts a second. */
type Timer = () => number | Promise<number>;

const ROUNDS = 9;
/** The slow peers get this long a round, and are timed on the posts that they reach. */
const SECONDS_PER_ROUND = 1;
const BATCH = 1000;

function javaScriptPeers(): Record<string, Scorer> {
  const require = createRequire(import.meta.url);
  const sentiment = new (require('sentiment'))();
  const nlp = require('wink-nlp')(require('wink-eng-lite-web-model'), ['negation', 'sentiment']);
  const { SentimentIntensityAnalyzer: vader } = require('vader-sentiment');
  return {
    sentiment: (text) => sentiment.analyze(text),
    'wink-sentiment': require('wink-sentiment'),
    'wink-nlp': (text) => nlp.readDoc(text).out(nlp.its.sentiment),
    VADER: (text) => vader.polarity_scores(text),
  };
}

function postsPerSecond(score: Scorer, texts: string[]): number {
  const startedAt = performance.now();
  let done = 0;
  while (done < texts.length && performance.now() - startedAt < SECONDS_PER_ROUND * 1000) {
    for (const end = Math.min(done + BATCH, texts.length); done < end; done++) score(texts[done]);
  }
  return (done * 1000) / (performance.now() - startedAt);
}

/** Trains fastText, and gives what times it. It gets text already prepared, and loading its model is left out. */
async function fastTextTimer({ parts, scratch, threads }: Bench, texts: string[]): Promise<Timer> {
  const training = writeLines(
    join(scratch, 'training.txt'),
    (await labelledPosts(parts.slice(0, 1))).map(fastTextLine),
  );
  execute(fastTextTraining(training, join(scratch, 'model'), threads));
  const posts = writeLines(join(scratch, 'posts.txt'), texts.map(fastTextWords));
  const none = writeLines(join(scratch, 'none.txt'), []);
  const predict = (input: string): Promise<number> =>
    secondsFor(() => execute(['fasttext', 'predict', join(scratch, 'model.bin'), input], { discard: true }));
  return async () => texts.length / ((await predict(posts)) - (await predict(none)));
}

const rate = (perSecond: number): string => `${Math.round(perSecond / 1000)}k posts/s`;

export const run: Benchmark = async (bench) => {
  const { loadModel } = await compiledLibrary();
  const model = await loadModel();
  const texts = (await labelledPosts(bench.parts.slice(-2))).map(({ text }) => text);
  const scorers = Object.entries<Scorer>({ polarlex: (text) => model.classify(text), ...javaScriptPeers() });
  const timers = scorers.map(([name, score]): [string, Timer] => [name, () => postsPerSecond(score, texts)]);
  timers.splice(1, 0, ['fastText', await fastTextTimer(bench, texts)]);
  // Rounds alternate between the libraries, so that a busy moment does not fall on one of them.
  const rates = timers.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, [, time]] of timers.entries()) rates[index].push(await time());
  }
  const [[, ours], ...peers] = timers.map(([name], index): [string, number] => [name, median(rates[index])]);
  return peers.map(([name, theirs]) => ({
    what: '`model.classify`, one thread',
    ours: rate(ours),
    peer: `${name} ${rate(theirs)}`,
    ratio: ours / theirs,
    floor: 2,
  }));
};
