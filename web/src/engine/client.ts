/** The page's line to an engine in a worker. */

import { refusalInWords } from "./messages";
import type { Calls, FromWorker, ToWorker } from "./protocol";

declare const WORKER_SOURCE: string;

export class Cancelled extends Error {}

export class NotDownloaded extends Error {}

let module: WebAssembly.Module;
let workerAddress: string;

async function download(unpacker: DecompressionStream): Promise<ArrayBuffer> {
  const address = document.querySelector<HTMLMetaElement>("meta[name=engine]")?.content ?? "";
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the answer had status ${response.status}`);
  return new Response(response.body?.pipeThrough(unpacker)).arrayBuffer();
}

/** Comes before any call. */
export async function loadEngine(): Promise<void> {
  const bytes = await download(new DecompressionStream("gzip")).catch((cause: Error) => {
    throw new NotDownloaded(cause.message);
  });
  module = await WebAssembly.compile(bytes);
  workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
}

interface Waiting {
  resolve(output: never): void;
  reject(error: Error): void;
  onProgress?(progress: never): void;
}

/** Answers its calls in order. */
export class Engine {
  /** Its memory after the last call. */
  bytes = 0;
  private worker: Worker | undefined;
  private waiting: Waiting[] = [];

  call<Name extends keyof Calls>(
    name: Name,
    input: Calls[Name]["input"],
    onProgress?: (progress: Calls[Name]["progress"]) => void,
  ): Promise<Calls[Name]["output"]> {
    const message: ToWorker = { module, request: JSON.stringify({ [name]: input }) };
    this.worker ??= this.start();
    this.worker.postMessage(message);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject, onProgress }));
  }

  /** Ends all calls under way. An idle worker stays, with its tables. */
  cancel(): void {
    if (this.waiting.length > 0) this.close();
  }

  /** Ends the worker. The next call gets a new one. */
  close(reason: Error = new Cancelled()): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const call of this.waiting.splice(0)) call.reject(reason);
  }

  private start(): Worker {
    const worker = new Worker(workerAddress);
    worker.onerror = () => this.close(new Error("The engine could not be started."));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      this.bytes = data.bytes;
      if ("progress" in data) this.waiting[0]?.onProgress?.(data.progress as never);
      else if ("error" in data) this.waiting.shift()?.reject(new Error(refusalInWords(data.error)));
      else this.waiting.shift()?.resolve(data.done as never);
    };
    return worker;
  }
}
