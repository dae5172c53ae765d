// esbuild turns every top-level `const` into a `var`. V8 then reloads and checks each table and helper at every use,
// where it would fold a constant in, and the hot loops pay for that. This turns ours back.
import { readFile, writeFile } from 'node:fs/promises';
import { transform } from 'esbuild';

/** esbuild heads each source file's code with its path, unless it is told to minify whitespace. */
const BEFORE_EACH_FILE = /^(?=\/\/ \S+\.[cm]?[jt]s(?:on)?$)/m;
const HOT_FILE = /^\/\/ shared\/(?:text|model|graph|tng|bayes|fused|api)\//;

/** Rewrites one file of a bundle. */
export async function restoreConstants(path: string): Promise<void> {
  const files = (await readFile(path, 'utf8')).split(BEFORE_EACH_FILE);
  if (!files.some((file) => HOT_FILE.test(file))) return;
  const code = files.map((file) => (HOT_FILE.test(file) ? file.replace(/^var /gm, 'const ') : file)).join('');
  // A top-level `let` in those folders would become a constant too. This refuses one that is assigned.
  await transform(code, { sourcefile: path, logOverride: { 'assign-to-constant': 'error' } });
  await writeFile(path, code);
}
