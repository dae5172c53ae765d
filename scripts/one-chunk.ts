// Node takes about a millisecond to find and load each file, and esbuild would cut the way to a first result into
// dozens. It puts files in one chunk when the same entry points reach them, so every other file is made to reach these.
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';

/** Keeps these source files, and all that they import statically, in one chunk. */
export async function oneChunk(roots: string[]): Promise<Plugin> {
  const { metafile } = await build({
    entryPoints: roots,
    bundle: true,
    platform: 'node',
    packages: 'external',
    outdir: 'dist',
    write: false,
    metafile: true,
    logLevel: 'error',
  });
  const reached = new Set(roots);
  for (const file of reached) {
    for (const { path, kind, external } of metafile.inputs[file].imports) {
      if (kind === 'import-statement' && !external) reached.add(path);
    }
  }
  const members = new Set([...reached].map((file) => resolve(file)));
  const imports = roots.map((root) => `import ${JSON.stringify(resolve(root))};`).join('');
  return {
    name: 'one-chunk',
    setup({ onLoad }) {
      onLoad({ filter: /\.ts$/ }, async ({ path }) =>
        members.has(path) ? undefined : { contents: (await readFile(path, 'utf8')) + imports, loader: 'ts' },
      );
    },
  };
}
