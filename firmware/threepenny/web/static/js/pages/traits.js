// Naming an ability or a hindrance, and saying whose it is.

import { change } from "../campaign.js";
import { el, setText } from "../dom.js";
import { coins } from "../faces.js";
import { savingField } from "../forms.js";

const WAITING = "waiting";
const KINDS = {
  ability: { faces: "TTT", placeholder: "Such as: breathes under water" },
  hindrance: { faces: "HHH", placeholder: "Such as: weak under a red sun" },
};

export function traitView({ id, kind }) {
  const { faces, placeholder } = KINDS[kind];
  const name = savingField({ kind: "text", placeholder }, (name, taken) =>
    change("traits/name", { id, name }, taken),
  );
  const owner = savingField({ kind: "choice", label: "Whose?", choices: [] }, (character, taken) =>
    change("traits/owner", { id, character }, taken),
  );
  name.input.enterKeyHint = "done";

  function update(trait) {
    setText(name.label, trait.title);
    owner.input.setAttribute("aria-label", `Whose? ${trait.title}`);
    owner.offer([
      ...(trait.character === null ? [{ value: WAITING, label: "Choose…" }] : []),
      ...trait.owners.map((who) => ({ value: who.id, label: who.name })),
      { value: "", label: "Someone" },
    ]);
    name.show(trait.name);
    owner.show(trait.character ?? WAITING);
  }
  return { node: el("li", { class: `card trait ${kind}` }, coins(faces), name.node, owner.node), update };
}
