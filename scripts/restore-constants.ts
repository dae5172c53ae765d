// V8 folds a module's constants into its hot loops, but reloads and checks anything else at every use. esbuild turns
// each top-level `const` into a `var`, and a name that chunks share is no constant either. This turns ours back.
import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { transform } from 'esbuild';

/** esbuild heads each source file's code with its path, unless it is told to minify whitespace. */
const BEFORE_EACH_FILE = /^(?=\/\/ \S+\.[cm]?[jt]s(?:on)?$)/m;
const HOT_FILE = /^\/\/ shared\/(?:text|model|graph|tng|bayes|fused|api)\//;
const DECLARED = /^function (\w+)\(|(?:^var|,) (\w+) = /gm;
const IMPORTS = /^import \{\n([^}]*)\} from "(\.[^"]*)";/gm;
const EXPORTS = /^export \{\n([^}]*)\};/m;

interface Chunk {
  readonly files: string[];
  /** What its hot files declare. A library's names are left alone, since they may be assigned later. */
  readonly constants: Set<string>;
}

async function readChunk(path: string): Promise<Chunk> {
  const files = (await readFile(path, 'utf8')).split(BEFORE_EACH_FILE);
  const declarations = files.filter((file) => HOT_FILE.test(file)).flatMap((file) => [...file.matchAll(DECLARED)]);
  return { files, constants: new Set(declarations.map(([, ofFunction, ofValue]) => ofFunction ?? ofValue)) };
}

/** Respells the constants in a list of imports or exports, and declares a copy of each. */
function withCopies(
  list: string,
  constants: ReadonlySet<string> | undefined,
  respell: (name: string) => [item: string, copy: string],
): [list: string, copies: string] {
  const items = list.split(',').map((item) => item.trim());
  const respelt = items.map((item) => (constants?.has(item) ? respell(item) : [item, '']));
  return [respelt.map(([item]) => item).join(', '), respelt.map(([, copy]) => copy).join('')];
}

/** Rewrites the files of one bundle. */
export async function restoreConstants(paths: readonly string[]): Promise<void> {
  const chunks = new Map<string, Chunk>();
  for (const path of paths) chunks.set(join(path), await readChunk(path));
  for (const [path, { files, constants }] of chunks) {
    const code = files
      .map((file) => (HOT_FILE.test(file) ? file.replace(/^var /gm, 'const ') : file))
      .join('')
      .replace(IMPORTS, (_, list, source) => {
        const theirs = chunks.get(join(dirname(path), source))?.constants;
        const [names, copies] = withCopies(list, theirs, (name) => [
          `${name} as $${name}`,
          `const ${name} = $${name};`,
        ]);
        return `import { ${names} } from "${source}"; ${copies}`;
      })
      .replace(EXPORTS, (_, list) => {
        const [names, copies] = withCopies(list, constants, (name) => [
          `$${name} as ${name}`,
          `const $${name} = ${name};`,
        ]);
        return `${copies} export { ${names} };`;
      });
    // A top-level `let` in those folders would become a constant too. This refuses one that is assigned.
    await transform(code, { sourcefile: path, logOverride: { 'assign-to-constant': 'error' } });
    await writeFile(path, code);
  }
}
