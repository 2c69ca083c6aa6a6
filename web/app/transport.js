// How a call of the API is made.

/** @import { Answers } from "./api.js" */

/** @typedef {{signal?: AbortSignal, onProgress?: (share: number) => void, background?: boolean}} Watch */

/** Something went wrong, and the message says what in words for the user. */
export class Refusal extends Error {}

/**
 * @param {Response} response
 * @returns {AsyncGenerator<string>}
 */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object | Blob | null} request
 * @param {Watch} watch
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(name, request, { signal, onProgress } = {}) {
  const body = request === null || request instanceof Blob ? request : JSON.stringify(request);
  const init = { method: body ? "POST" : "GET", headers: { Accept: "application/x-ndjson" }, body, signal };
  let answer;
  try {
    for await (const line of linesOf(await fetch(`api/${name}`, init))) {
      const object = JSON.parse(line);
      if (object.progress) onProgress?.(object.progress.done / object.progress.total || 0);
      else answer = object;
    }
  } catch {
    // Unless it was cancelled, the want of an answer is reported below.
  }
  signal?.throwIfAborted();
  if (!answer) throw new Refusal("the server does not answer; start `wherefore serve`, and try again");
  if (answer.status === "error") throw new Refusal(answer.error);
  return answer;
}
