// Dialogs. While one is open it has a place in the browser's history, so that Back closes it.

import { $, $$, el } from "./dom.js";
import { button } from "./forms.js";

let ownSteps = 0; // steps back that this module asked for, and the browser has yet to report

export const closeDialogs = () => $$("dialog").forEach((dialog) => dialog.close());

export function openDialog(title, ...children) {
  const dialog = el(
    "dialog",
    { class: "paper", "aria-label": title },
    el("h2", { tabindex: -1 }, title),
    children,
  );
  dialog.addEventListener("close", () => {
    dialog.remove();
    if ($("dialog") || ownSteps || history.state !== "dialog") return;
    ownSteps++;
    history.back();
  });
  if (history.state !== "dialog") history.pushState("dialog", "");
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const cancelButton = (label = "Cancel", attributes = {}) =>
  button(label, ({ currentTarget }) => currentTarget.closest("dialog").close(), attributes);

/** Asks before something that is hard to take back. */
export function confirmed(question, answer) {
  const buttons = [
    button(answer, () => dialog.close("yes"), { class: "button main" }),
    cancelButton("Cancel", { autofocus: true }),
  ];
  const dialog = openDialog(question, el("div", { class: "actions" }, buttons));
  dialog.classList.add("question");
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

addEventListener("popstate", () => {
  if (!ownSteps) return closeDialogs();
  ownSteps--;
  if ($("dialog")) history.pushState("dialog", "");
});
