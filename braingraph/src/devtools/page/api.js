// Requests to the game.

/** @import { Answers } from "./protocol.js" */

/** The server gives up on a silent game sooner. This is for a process that is frozen whole. */
const PATIENCE_MS = 8000;

/** A request that the game refused, or that never reached it. */
class Refusal extends Error {
  /**
   * @param {string} code The server's, `unreachable` or `wrong_token`.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @type {(error: unknown) => string} */
export const codeOf = (error) => (error instanceof Refusal ? error.code : "page");

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @template {keyof Answers} Operation
 * @param {Operation} operation
 * @param {object} [input]
 * @returns {Promise<Answers[Operation]>}
 */
export async function ask(operation, input = {}) {
  const token = sessionStorage.getItem("token");
  // A header cannot carry other characters, and trying would look like a game that is gone.
  const sendable = token !== null && /^[ -~]+$/.test(token);
  const response = await fetch(`api/${operation}`, {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      ...(sendable && { Authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(input),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch((error) => {
    const code = error.name === "TimeoutError" ? "timeout" : "unreachable";
    throw new Refusal(code, "the game does not answer");
  });

  if (response.status === 401 && token) throw new Refusal("wrong_token", "the token is wrong");
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const { code, message } = answer?.error ?? {};
  throw new Refusal(code ?? "unreachable", message ?? `no usable answer (${response.status})`);
}
