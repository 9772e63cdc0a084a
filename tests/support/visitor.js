// Runs in the browser: what a step of steps.js can do there. It needs no driver.

/** Polls `find` until it returns a truthy value, and returns that. */
export async function waitUntil(find) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
    const value = find();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`Timed out waiting for: ${find}`);
}

/** Uncaught errors of the opened pages. */
export const errors = [];

function recordErrors(page) {
  page.addEventListener("error", ({ message }) => errors.push(message));
  page.addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
}
recordErrors(window);

/** Opens a page of this origin in place of the last, and returns its window and its first figure. */
export async function openPage(url) {
  const frame = Object.assign(document.createElement("iframe"), { src: url });
  frame.style = "position:fixed;inset:0;width:100%;height:100%";
  document.body.replaceChildren(frame);
  await new Promise((onload) => Object.assign(frame, { onload }));
  const page = frame.contentWindow;
  recordErrors(page);
  const figure = await waitUntil(() => page.document.querySelector("block-lab[state]"));
  figure.scrollIntoView();
  return { page, figure };
}

/** Clicks the visible button whose name matches. */
export async function clickButton(scope, name) {
  const matches = (button) =>
    button.getClientRects().length > 0 && name.test(button.ariaLabel ?? button.textContent.trim());
  (await waitUntil(() => [...scope.querySelectorAll("button")].find(matches))).click();
}

const hasDrawnPixels = (canvas) =>
  canvas.width > 0 &&
  canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);

/** Waits for a figure to finish, give its verdict and draw, and returns its result's numbers. */
export async function waitForFit(figure) {
  await waitUntil(() => ["done", "error"].includes(figure.state));
  if (figure.error) throw figure.error;
  const { memberships, objective, auc, verdict, settings } = figure.result;
  await waitUntil(() => figure.shadowRoot.textContent.includes(verdict.title));
  await waitUntil(() => [...figure.shadowRoot.querySelectorAll("canvas")].some(hasDrawnPixels));
  return { numbers: [objective, auc, ...memberships], settings };
}

export function chooseFile(page, name, content) {
  const [input, chosen] = [page.document.querySelector("input[type=file]"), new DataTransfer()];
  chosen.items.add(new page.File([content], name));
  input.files = chosen.files;
  input.dispatchEvent(new page.Event("change", { bubbles: true }));
}

/** Drags a file over the page and drops it. Returns whether the page accepted both events. */
export function dropFile(page, name, content) {
  const dataTransfer = new page.DataTransfer();
  dataTransfer.items.add(new page.File([content], name));
  return ["dragover", "drop"].every(
    (type) =>
      !page.document.body.dispatchEvent(
        new page.DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }),
      ),
  );
}

/** Drags an element upward. A synthetic pointer cannot be captured, so capture is stubbed. */
export function dragUp(page, element, pixels) {
  Object.assign(element, { setPointerCapture() {}, hasPointerCapture: () => true });
  for (const [type, clientY] of [
    ["pointerdown", pixels],
    ["pointermove", 0],
    ["pointerup", 0],
  ])
    element.dispatchEvent(
      new page.PointerEvent(type, { clientY, pointerType: "mouse", bubbles: true }),
    );
}

/** Presses a button, and returns the file that the page would then have the browser save. */
export async function downloadFile(page, button) {
  let file;
  page.HTMLAnchorElement.prototype.click = function () {
    file = page.fetch(this.href);
  };
  await clickButton(page.document, button);
  return (await waitUntil(() => file)).blob();
}

/** How many colours an image has, as the browser shows it. */
export async function countColours(blob) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await image.decode();
  const context = document.createElement("canvas").getContext("2d");
  context.drawImage(image, 0, 0, 300, 150);
  return new Set(new Uint32Array(context.getImageData(0, 0, 300, 150).data.buffer)).size;
}
