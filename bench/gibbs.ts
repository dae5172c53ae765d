// One Gibbs sweep over 100,000 posts, beside MALLET's TopicalNGrams. Each side runs to two lengths, and the
// difference leaves out reading, start-up and warm-up.
import { join } from 'node:path';
import { tokenize } from '../shared/text/tokenizer.ts';
import { labelledPosts, writeLines } from './data.ts';
import { type Benchmark, execute, milliseconds, POLARLEX, secondsFor } from './harness.ts';

async function secondsPerSweep(few: number, many: number, command: (sweeps: number) => string[]): Promise<number> {
  const time = (sweeps: number): Promise<number> => secondsFor(() => execute(command(sweeps), { discard: true }));
  return ((await time(many)) - (await time(few))) / (many - few);
}

export const run: Benchmark = async ({ parts: [part], scratch, threads }) => {
  // MALLET gets the tokens that the paper preset keeps.
  const keptWords = (text: string): string[] =>
    tokenize(text).filter((form) => !/^(?:[!-~]|@user|http:\/\/link)$/.test(form));
  const lines = (await labelledPosts([part])).map(
    ({ text, label }, post) => `${post} ${label} ${keptWords(text).join(' ')}`,
  );
  const instances = join(scratch, 'posts.mallet');
  const input = writeLines(join(scratch, 'posts.txt'), lines);
  execute([
    'mallet',
    'import-file',
    '--input',
    input,
    '--output',
    instances,
    '--keep-sequence-bigrams',
    '--token-regex',
    '\\S+',
  ]);
  const topicalNGrams = [
    'mallet',
    'run',
    'cc.mallet.topics.tui.Vectors2Topics',
    '--use-ngrams',
    'true',
    '--num-topics',
    '2',
  ];
  // Both runs stop short of sweep 50, at which MALLET prints its phrases.
  const peer = await secondsPerSweep(5, 45, (sweeps) => [
    ...topicalNGrams,
    '--input',
    instances,
    '--num-iterations',
    `${sweeps}`,
  ]);

  let builds = 0;
  const build = [
    ...POLARLEX,
    'build',
    part,
    '--method',
    'tng',
    '--preset',
    'paper',
    '--holdout',
    '0',
    '--out',
    join(scratch, 'm.plx'),
  ];
  const comparisons = [];
  for (const workers of new Set([threads, 1])) {
    const ours = await secondsPerSweep(50, 1050, (sweeps) => [
      ...build,
      '--set',
      `sweeps=${sweeps}`,
      '--workers',
      `${workers}`,
      '--work',
      join(scratch, `work-${builds++}`),
    ]);
    comparisons.push({
      what: `Gibbs sweep, 100k posts, ${workers === 1 ? 'one thread' : `${workers} threads`}`,
      ours: milliseconds(ours),
      peer: `MALLET ${milliseconds(peer)}`,
      ratio: peer / ours,
      floor: workers === threads ? 10 : undefined,
    });
  }
  return comparisons;
};
