// Writes dist/ from the sources and the engine, whose path is the argument.
import { createHash } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

// The oldest browsers that can run the engine. The styles get the prefixes that these need.
const target = ["chrome111", "firefox121", "safari16.4"];

async function bundled(entry, define = {}) {
  const options = { bundle: true, minify: true, write: false, target, define };
  const { outputFiles } = await build({ entryPoints: [entry], ...options });
  return outputFiles[0].text;
}

const worker = await bundled("src/engine/worker.ts");
const script = await bundled("src/main.tsx", { WORKER_SOURCE: JSON.stringify(worker) });
const style = await bundled("src/styles/all.css");
const template = await readFile("src/index.html", "utf8");
// Not every host compresses, and no disk does.
const engine = gzipSync(await readFile(process.argv[2]), { level: 9 });

function page(engineAddress) {
  const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "worker-src blob:",
    "connect-src 'self' data:",
    "img-src data:",
  ].join("; ");
  const parts = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    engine: `<meta name="engine" content="${engineAddress}">`,
    style: `<style>${style}</style>`,
    script: `<script type="module">${script}</script>`,
  };
  return template.replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
}

// A new engine has a new name, so that no cache pairs it with an old page.
const engineName = `engine-${createHash("sha256").update(engine).digest("hex").slice(0, 8)}.bin`;
await rm("dist", { recursive: true, force: true });
await mkdir("dist");
await writeFile(`dist/${engineName}`, engine);
await writeFile("dist/index.html", page(engineName));
await writeFile("dist/battlesim.html", page(`data:;base64,${engine.toString("base64")}`));
console.log("Built web/dist/index.html, and web/dist/battlesim.html for use offline.");
