/** The page's line to an engine in a worker. */

import type { Calls, FromWorker, ToWorker } from "./protocol";

declare const WORKER_SOURCE: string;

export class Cancelled extends Error {}

async function compile(): Promise<WebAssembly.Module> {
  const address = document.querySelector<HTMLMetaElement>("meta[name=engine]")?.content ?? "";
  const response = await fetch(address);
  if (!response.ok) throw new Error(`its file was answered with status ${response.status}`);
  const unpacked = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const compiled = compile();
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

interface Waiting {
  resolve(output: never): void;
  reject(error: Error): void;
  onProgress?(progress: never): void;
}

/** Answers its calls in order. */
export class Engine {
  private worker: Worker | undefined;
  private waiting: Waiting[] = [];

  async call<Name extends keyof Calls>(
    name: Name,
    input: Calls[Name]["input"],
    onProgress?: (progress: Calls[Name]["progress"]) => void,
  ): Promise<Calls[Name]["output"]> {
    const message: ToWorker = {
      module: await compiled,
      request: JSON.stringify({ [name]: input }),
    };
    this.worker ??= this.start();
    this.worker.postMessage(message);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject, onProgress }));
  }

  /** Ends all calls under way. The next one gets a new worker. */
  cancel(): void {
    if (this.waiting.length > 0) this.end(new Cancelled());
  }

  private end(reason: Error): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const call of this.waiting.splice(0)) call.reject(reason);
  }

  private start(): Worker {
    const worker = new Worker(workerAddress);
    worker.onerror = () => this.end(new Error("The engine could not be started."));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) this.waiting[0]?.onProgress?.(data.progress as never);
      else if ("error" in data) this.waiting.shift()?.reject(new Error(data.error));
      else this.waiting.shift()?.resolve(data.done as never);
    };
    return worker;
  }
}
