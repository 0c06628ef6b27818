/** The page: four jobs, each of which keeps its state while another is shown. */

import { render, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Assist } from "./assist/Assist";
import { Engine, loadEngine, NotDownloaded } from "./engine/client";
import type { Catalog } from "./engine/protocol";
import { Lab } from "./lab/Lab";
import { Play } from "./play/Play";
import { HAS_SERVER } from "./remote/room";
import { Review } from "./review/Review";
import { useVisit, type Visit } from "./state/visit";
import { ignoreStrayTaps } from "./ui/taps";
import { Problem } from "./ui/work";

const JOBS = { play: "Play", review: "Review", assist: "Assist", lab: "Lab" };
type Job = keyof typeof JOBS;

/** A link that is damaged after the job's name still goes to that job. */
function jobOf(hash: string): Job | undefined {
  if (hash === "") return "play";
  return (Object.keys(JOBS) as Job[]).find((job) => hash.toLowerCase().startsWith(`#${job}`));
}

function App({ catalog }: { catalog: Catalog }): VNode {
  const visit = useVisit();
  const [dismissed, setDismissed] = useState<Visit | null>(null);
  const wanted = jobOf(visit.hash);
  const job = wanted ?? "play";
  useEffect(() => {
    document.title = `${JOBS[job]} · battlesim`;
  }, [job]);
  const screens: Record<Job, VNode> = {
    play: <Play catalog={catalog} />,
    review: <Review isShown={job === "review"} />,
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
        {!wanted && dismissed !== visit && (
          <Problem
            text="The link cannot be used: it is damaged, and leads to no part of this page"
            onDismiss={() => setDismissed(visit)}
          />
        )}
      </main>
      <footer>
        {HAS_SERVER
          ? "All of this runs on your device. Only a game with another device sends anything."
          : "All of this runs on your device, and nothing is sent anywhere."}
      </footer>
    </>
  );
}

function Failure({ cause }: { cause: Error }): VNode {
  const isDownload = cause instanceof NotDownloaded;
  return (
    <main>
      <section class="card narrow">
        <p role="alert">
          {isDownload
            ? "battlesim could not download its engine. Check your connection."
            : "battlesim could not start its engine. It needs a browser from 2024 or later."}
        </p>
        <small>{cause.message}</small>
        <button type="button" onClick={() => location.reload()}>
          Try again
        </button>
      </section>
    </main>
  );
}

async function firstScreen(): Promise<VNode> {
  const engine = new Engine();
  try {
    await loadEngine();
    return <App catalog={await engine.call("catalog", {})} />;
  } catch (cause) {
    return <Failure cause={cause as Error} />;
  } finally {
    engine.close();
  }
}

ignoreStrayTaps();
firstScreen().then((screen) => {
  const root = document.getElementById("app") as HTMLElement;
  // Until now it said that the page is loading.
  root.textContent = "";
  render(screen, root);
});
