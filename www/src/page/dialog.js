// Modal dialogs, and the two ways that things leave the page: a download and the clipboard.

import { html, render } from "lit-html";

/**
 * @param {string} title
 * @param {() => unknown} content
 */
export function openDialog(title, content) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.ariaLabel = title;
  const open = new AbortController();
  dialog.addEventListener("close", () => {
    dialog.remove();
    open.abort();
  });
  let message = "";
  const draw = () =>
    render(
      html`<header><h2>${title}</h2><button @click=${() => dialog.close()}>Close</button></header>
        <div class="stack">${content()}<p class="message" role="status">${message}</p></div>`,
      dialog,
    );
  draw();
  dialog.showModal();
  return {
    element: dialog,
    /** Aborts when the dialog closes. */
    signal: open.signal,
    draw,
    /** Draws it after a change, which outdates what was last said. */
    refresh() {
      message = "";
      draw();
    },
    close: () => dialog.close(),
    /**
     * Does something, and shows what it says or throws.
     * @param {() => Promise<string | void>} task
     */
    async attempt(task) {
      message = (await task().catch((error) => error.message)) ?? "";
      draw();
    },
  };
}

/**
 * @param {string} name
 * @param {Blob | string} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Saved ${name}.`;
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return "Copied.";
  } catch {
    return "The browser refused the clipboard. Select the text and copy it.";
  }
}
