const LONGEST_SUFFIX = 4;
const LONGEST_PREFIX = 3;

/** "b4" is "a0", "i'm" is "a'a", and one mark stands for all dashes and quotes, another for all signs. */
const outline = (form: string): string =>
  form
    .replace(/\p{L}+/gu, 'a')
    .replace(/\d+/g, '0')
    .replace(/[\p{Pd}\p{Pi}\p{Pf}]/gu, '-')
    .replace(/\p{So}/gu, '©');

/** What a form's letters say of its tag. They are all that is known of a word outside the vocabulary. */
export function spellingFeatures(form: string): string[] {
  const features = [/^[a-z]+$/.test(form) ? '=a' : `=${outline(form)}`];
  if (form[0] === '#') return features;
  for (let length = 1; length <= LONGEST_SUFFIX && length < form.length; length++) {
    features.push(`>${form.slice(-length)}`);
    if (length <= LONGEST_PREFIX) features.push(`<${form.slice(0, length)}`);
  }
  return features;
}
