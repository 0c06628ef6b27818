/** Runs the engine away from the page. The other side of this border is `web/engine/host.rs`. */

import type { FromWorker, Reply, ToWorker } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  serve(): void;
}

let running: Exports | undefined;

function reply(message: Reply): void {
  const bytes = running?.memory.buffer.byteLength ?? 0;
  postMessage({ ...message, bytes } satisfies FromWorker);
}

/** An address comes as a signed number. */
function bytesAt(engine: Exports, address: number, length: number): Uint8Array {
  return new Uint8Array(engine.memory.buffer, address >>> 0, length);
}

function start(module: WebAssembly.Module): Exports {
  const post = (address: number, length: number): void =>
    reply(JSON.parse(new TextDecoder().decode(bytesAt(engine, address, length))));
  const engine = new WebAssembly.Instance(module, { host: { post } }).exports as unknown as Exports;
  return engine;
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    running ??= start(data.module);
    const request = new TextEncoder().encode(data.request);
    bytesAt(running, running.reserve(request.length), request.length).set(request);
    running.serve();
  } catch (cause) {
    running = undefined;
    const text = `The engine stopped, perhaps for lack of memory (${cause}).`;
    reply({ error: { texts: [text], mentions: [] } });
  }
});
