// Calls to the explorer's routes.

const trouble = document.getElementById('trouble') as HTMLElement;

/** Gives undefined after a failure, which the page then shows. */
export async function ask<Answer>(route: string, body?: object): Promise<Answer | undefined> {
  try {
    const response = await fetch(`explorer/${route}`, body && { method: 'POST', body: JSON.stringify(body) });
    const answer = await response.json();
    trouble.textContent = response.ok ? '' : answer.detail;
    return response.ok ? answer : undefined;
  } catch {
    trouble.textContent = 'The server does not answer. Start polarlex serve again.';
    return undefined;
  }
}

/** Runs the work, but never twice at once: calls made meanwhile become one more run. Typing thus queues nothing up. */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}
