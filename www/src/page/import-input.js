// The ways that files reach the page: the picker, a drop and a paste.

import { html } from "lit-html";
import { openDialog } from "./dialog.js";

export const PASTED = "Pasted text";

/** @param {(files: File[]) => void} open */
export function pickFiles(open) {
  const picker = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    hidden: true,
  });
  let receive = open;
  document.body.append(picker);
  picker.addEventListener("cancel", () => {
    receive = open;
  });
  picker.addEventListener("change", () => {
    receive([...(picker.files ?? [])]);
    [picker.value, receive] = ["", open];
  });
  return (onPicked = open) => {
    receive = onPicked;
    picker.click();
  };
}

/** @param {(files: File[]) => void} open */
export function listenForDrops(open) {
  const showTarget = (/** @type {boolean} */ shown) =>
    document.body.toggleAttribute("data-dropping", shown);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || showTarget(false));
  addEventListener("drop", (event) => {
    showTarget(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open([...event.dataTransfer.files]);
  });
}

/** @param {(files: File[], isText: boolean) => void} open */
export function listenForPastes(open) {
  addEventListener("paste", (event) => {
    const [target] = event.composedPath();
    if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A spreadsheet copies a picture of its cells beside their text.
    if (text.trim()) open([new File([text], PASTED)], true);
    else open([...(event.clipboardData?.files ?? [])], false);
  });
}

/** @param {(files: File[]) => void} open */
export function askForText(open) {
  const text = Object.assign(document.createElement("textarea"), {
    rows: 10,
    ariaLabel: "Edges",
    placeholder: "source,target\noak,elm\nelm,ash",
  });
  const read = () => {
    dialog.close();
    open([new File([text.value], PASTED)]);
  };
  const dialog = openDialog(
    "Paste a network",
    () => html`<p>An edge list, cells from a spreadsheet, or the text of any network file.</p>
      ${text}<div class="row"><button class="main" @click=${read}>Read</button></div>`,
  );
  text.focus();
}
