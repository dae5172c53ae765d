// A fused model's look-up tables. Making them is most of loading it, so the starter's are made with the package.

import { packSections, sectionsOf, unpackSections, viewOf } from './container.ts';
import { ngramTables } from './matchers/ngram-tables.ts';
import { weigher } from './matchers/ngrams.ts';
import type { ModelParts } from './model.ts';
import { Terms } from './terms.ts';

export function encodeIndexes({ manifest, lexicon: { terms, weights, bias } }: ModelParts): Uint8Array {
  const tables = ngramTables(terms, weigher(weights, bias.length));
  return packSections(sectionsOf({ id: Buffer.from(manifest.id), wordSlots: terms.dictionary.slots, ...tables }));
}

/** Indexes of any other model are ignored, as they must be once the starter has been made anew. */
export function withIndexes(parts: ModelParts, bytes: Uint8Array): ModelParts {
  const sections = unpackSections(bytes, "The starter model's index");
  if (new TextDecoder().decode(sections.get('id')) !== parts.manifest.id) return parts;
  const [wordSlots, pairKeys, pairTerms, pairFilter] = ['wordSlots', 'pairKeys', 'pairTerms', 'pairFilter'].map(
    (name) => viewOf(sections, Int32Array, name),
  );
  const terms = new Terms({ ...parts.lexicon.terms.arrays, wordSlots });
  const ngrams = { words: viewOf(sections, Float32Array, 'words'), pairKeys, pairTerms, pairFilter };
  return { ...parts, lexicon: { ...parts.lexicon, terms, ngrams } };
}
