/** Runs the last input first, on a copy of each, as a thread would see it. */
export const backwards = async (kernel, inputs) =>
  inputs
    .toReversed()
    .map((input) => structuredClone(kernel(structuredClone(input))))
    .reverse();
