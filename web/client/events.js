// Follows the daemon's `/events`. Node 20 has no EventSource, so this reads the stream itself.

const RETRY_MS = 500;

/**
 * @typedef {object} Follower
 * @property {(event: any, diagnostics: any[]) => Promise<void>} onState
 *   It gets each `built` or `ready` event, with the whole set of diagnostics that came before it.
 * @property {(event: any) => void} onUpdate It gets each `updated` event.
 * @property {(connected: boolean) => void} onConnection
 */

/**
 * Resolves once the first state is handled, or at once if the host has no event stream. Then it
 * goes on, through lost connections and restarts of the daemon, until `signal` stops it.
 * @param {URL} url
 * @param {Follower} follower
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} Whether there is a stream.
 */
export function follow(url, { onState, onUpdate, onConnection }, signal) {
  /** @type {Record<string, string>} */
  const headers = {};
  return new Promise((resolve, reject) => {
    const hasBegun = () => "Last-Event-ID" in headers;

    /** @param {AbortSignal} stop */
    async function listen(stop) {
      const response = await fetch(url, { headers, signal: stop, cache: "no-store" });
      if (!response.body || !response.headers.get("content-type")?.startsWith("text/event-stream")) {
        return response.body?.cancel();
      }
      onConnection(true);
      let diagnostics = [];
      for await (const { id, data } of messages(response.body)) {
        const event = JSON.parse(data);
        if (event.type === "diagnostic") diagnostics.push(event);
        if (event.type === "updated") onUpdate(event);
        // `reset` needs nothing here: `ready` follows it.
        if (event.type !== "built" && event.type !== "ready") continue;
        await onState(event, diagnostics).catch((error) => {
          reject(error);
          throw error;
        });
        // The id is noted only here, so that a set of diagnostics that was cut short is sent again whole.
        [diagnostics, headers["Last-Event-ID"]] = [[], id];
        resolve(true);
        if (isHidden()) return;
      }
    }

    (async () => {
      while (!signal.aborted) {
        await whileShown(signal, hasBegun, listen).catch(() => {});
        if (!hasBegun()) return resolve(false);
        if (signal.aborted) return;
        if (!isHidden()) onConnection(false);
        do await new Promise((wake) => setTimeout(wake, RETRY_MS));
        while (isHidden() && !signal.aborted);
      }
    })();
  });
}

const isHidden = () => globalThis.document?.hidden === true;

/**
 * A browser allows six connections to a host over all its tabs, so a hidden page gives up its own.
 * @param {AbortSignal} signal
 * @param {() => boolean} mayPause
 * @param {(stop: AbortSignal) => Promise<void>} listen
 */
async function whileShown(signal, mayPause, listen) {
  const pause = new AbortController();
  const whileListening = { signal: pause.signal };
  signal.addEventListener("abort", () => pause.abort(), whileListening);
  globalThis.document?.addEventListener("visibilitychange", () => mayPause() && pause.abort(), whileListening);
  await listen(pause.signal).finally(() => pause.abort());
}

/**
 * The daemon writes each message as one `id` line and one `data` line.
 * @param {ReadableStream<BufferSource>} body
 */
async function* messages(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let [unfinished, id] = ["", ""];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = piece.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("id:")) id = line.slice(3).trim();
      if (line.startsWith("data:")) yield { id, data: line.slice(5) };
    }
  }
}
