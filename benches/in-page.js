// The browser benchmarks' stopwatches. Each is sent to the page as text, so it can use nothing outside itself.

/** @typedef {import("../www/src/element.js").BlockLabElement} Figure */

/** Marks when memberships first leave the centre, and when the fit ends. */
export function markMoments() {
  const mark = (/** @type {string} */ name) => requestAnimationFrame(() => performance.mark(name));
  const moved = (/** @type {any} */ { detail }) =>
    !["spectrum", "clustering"].includes(detail.phase);
  addEventListener("progress", (event) => moved(event) && mark("fitted"), true);
  addEventListener("done", () => mark("done"), true);
}

/**
 * Watches a fit from its start until three seconds into its iterations, then pauses it five times.
 * @param {Figure} figure
 */
export async function watchFit(figure) {
  const rest = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
  while (!figure.status) await rest(5);
  // The browser reports only tasks over 50 ms. A fast timer's gaps also show shorter ones, but they
  // run together any that come back to back.
  let longTasks = 0;
  const observer = new PerformanceObserver((list) => {
    longTasks += list.getEntries().length;
  });
  observer.observe({ type: "longtask" });
  let [longest, last] = [0, performance.now()];
  const timer = setInterval(() => {
    [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
  });
  while (!figure.status?.iteration || figure.shadowRoot?.querySelector(".notice")) await rest(20);

  const { clearRect } = CanvasRenderingContext2D.prototype;
  const draws = new Map();
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    if (this.canvas.isConnected) draws.set(this.canvas, (draws.get(this.canvas) ?? 0) + 1);
    clearRect.apply(this, box);
  };
  await rest(3000);
  const frames = Math.min(...draws.values()) / 3;
  clearInterval(timer);
  observer.disconnect();

  let pause = 0;
  for (let repeat = 0; repeat < 5; repeat++) {
    const began = performance.now();
    await figure.pause();
    pause = Math.max(pause, performance.now() - began);
    figure.play();
    await rest(150);
  }
  return { frames, longTasks, longest, pause };
}

/**
 * The times of seven frames in which one view is drawn with another node selected.
 * @param {Figure} figure
 * @param {string} view
 */
export async function timeView(figure, view) {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  figure.change({ views: [view] });
  do await painted();
  while (/Laying out|Searching for|Loading|Looking for/.test(figure.shadowRoot?.textContent ?? ""));
  const times = [];
  for (let node = 0; node < 7; node++) {
    await painted();
    const began = new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
    figure.change({ select: ["node", node] });
    await painted();
    times.push(performance.now() - (await began));
  }
  return times;
}

/** @param {Figure} figure */
export async function timeExports(figure) {
  figure.change({ views: ["network"] });
  const tasks = {
    "the network as SVG": () => figure.exportView("network"),
    "the network as PNG": () => figure.exportView("network", "png"),
    "the saved file": () => figure.save(),
  };
  const rows = [];
  for (const [name, task] of Object.entries(tasks)) {
    await new Promise((resolve) => setTimeout(resolve, 200));
    const began = performance.now();
    await task();
    rows.push({ work: `Export ${name}`, value: performance.now() - began });
  }
  return rows;
}

/** @param {{ url: string, design: import("../www/src/types.js").Design }} input */
export async function timeApi({ url, design }) {
  /** @type {typeof import("../www/src/types.js")} */
  const { coarsen, generate, readGraph, fit, write } = await import(url);
  /** @type {{ work: string, value: number }[]} */
  const rows = [];
  /** @type {<T>(work: string, task: () => Promise<T>, per?: number) => Promise<T>} */
  const time = async (work, task, per = 1) => {
    await task();
    const began = performance.now();
    const outcome = await task();
    rows.push({ work, value: (performance.now() - began) / per });
    return outcome;
  };
  const graph = await time("Generate", () => generate(design));
  const csv = new File(
    [Array.from(graph.edges, (end, at) => end + (at % 2 ? "\n" : ",")).join("")],
    "edges.csv",
  );
  await time("Read a CSV", () => readGraph([csv]));
  await time("Groups and their number", () => fit(graph, { model: "sbm", seed: 1 }));
  const result = await time("Whole Deep LPBM fit", () => fit(graph, { groups: 5, seed: 1 }));
  await time("Join into 2 groups", () => coarsen(graph, result, 2));
  await time("Write memberships as CSV", () => write("memberships", graph, result));
  const iterations = graph.ids.length > 200 ? 50 : 1000;
  await time(
    "SDREM fit, per sweep",
    () => fit(graph, { model: "sdrem", groups: 5, iterations, chains: 1, seed: 1 }),
    iterations,
  );
  return rows;
}
