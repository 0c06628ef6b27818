/** The page: four jobs, each of which keeps its state while another is shown. */

import { render, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Assist } from "./assist/Assist";
import { Engine } from "./engine/client";
import type { Catalog, Table } from "./engine/protocol";
import { Lab } from "./lab/Lab";
import { Play } from "./play/Play";
import { Review } from "./review/Review";

const JOBS = { play: "Play", review: "Review", assist: "Assist", lab: "Lab" };
type Job = keyof typeof JOBS;

function jobOf(hash: string): Job {
  const name = hash.slice(1).split("?")[0] ?? "";
  return Object.hasOwn(JOBS, name) ? (name as Job) : "play";
}

function App({ catalog }: { catalog: Catalog }): VNode {
  const [visit, setVisit] = useState({ hash: location.hash });
  const job = jobOf(visit.hash);
  const [table, setTable] = useState<Table | null>(null);
  useEffect(() => addEventListener("hashchange", () => setVisit({ hash: location.hash })), []);
  useEffect(() => {
    document.title = `${JOBS[job]} · battlesim`;
  }, [job]);
  const screens: Record<Job, VNode> = {
    play: <Play catalog={catalog} table={table} setTable={setTable} />,
    review: <Review played={table} visit={job === "review" ? visit : null} />,
    assist: <Assist catalog={catalog} visit={job === "assist" ? visit : null} />,
    lab: <Lab catalog={catalog} />,
  };
  return (
    <>
      <header>
        <h1>battlesim</h1>
        <nav aria-label="Jobs">
          {Object.entries(JOBS).map(([name, title]) => (
            <a key={name} href={`#${name}`} aria-current={name === job ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {Object.entries(screens).map(([name, screen]) => (
          <div key={name} id={`${name}-screen`} hidden={name !== job}>
            {screen}
          </div>
        ))}
      </main>
      <footer>All of this runs on your device, and nothing is sent anywhere.</footer>
    </>
  );
}

const root = document.getElementById("app") as HTMLElement;
root.textContent = "";
new Engine().call("catalog", {}).then(
  (catalog) => render(<App catalog={catalog} />, root),
  (cause: Error) => {
    const message = `battlesim could not start its engine: ${cause.message}`;
    render(<p role="alert">{message}. It needs a browser from 2024 or later.</p>, root);
  },
);
