// What a worker thread runs: a whole short task, or one part of a long task's kernel.
import { findStage } from '../pipeline/methods.ts';
import type { MethodName } from '../pipeline/settings.ts';
import { type PlannedTask, runTask } from '../pipeline/tasks.ts';
import { localStores, type StoreLocation } from './local-stores.ts';

export type Order = { method: MethodName; stage: string } & (
  | { task: PlannedTask; location: StoreLocation }
  | { kernel: number; input: unknown }
);

/** A failure comes back as data, because cloning an error drops its name and code. */
export type Outcome =
  { value: unknown } | { failure: Pick<NodeJS.ErrnoException, 'name' | 'message' | 'stack' | 'code'> };

export default async function work(order: Order): Promise<Outcome> {
  try {
    const stage = findStage(order.method, order.stage);
    if ('task' in order) return { value: await runTask(stage, order.task, localStores(order.location)) };
    return { value: stage.kernels?.[order.kernel](order.input as never) };
  } catch (error) {
    const { name, message, stack, code } = error as NodeJS.ErrnoException;
    return { failure: { name, message, stack, code } };
  }
}
