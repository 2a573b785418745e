// Adding, naming and removing an ability or a hindrance, and saying whose it is.

import { change } from "../campaign.js";
import { cancelButton, confirmed, openDialog } from "../common/dialogs.js";
import { capital, el, fill, setText } from "../common/dom.js";
import { TRAITS, coins } from "../common/faces.js";
import { button, field, form, savingField, submitButton } from "../common/forms.js";
import { doing } from "../common/notice.js";

const WAITING = "waiting";
const asChoice = (who) => ({ value: who.id, label: who.name });

export function addTrait(players) {
  const kinds = Object.keys(TRAITS).map((value) => ({ value, label: capital(value) }));
  const kind = field({ kind: "choice", label: "Kind", choices: kinds });
  const owner = field({ kind: "choice", label: "Whose?", choices: players.map(asChoice) });
  const name = field({ kind: "text", label: "What it is" });
  kind.show(kinds[0].value);
  owner.show(players[0].id);
  const typed = () => ({ kind: kind.input.value, character: owner.input.value, name: name.input.value });
  const save = () => change("traits", typed(), () => dialog.close());
  const dialog = openDialog(
    "A new trait",
    form([kind.node, owner.node, name.node], [submitButton("Add"), cancelButton()], save),
  );
}

export function traitView({ id }) {
  const name = savingField({ kind: "text" }, (name, taken) => change("traits/name", { id, name }, taken));
  const owner = savingField({ kind: "choice", label: "Whose?", choices: [] }, (character, taken) =>
    change("traits/owner", { id, character }, taken),
  );
  const remove = async () =>
    (await confirmed(`Remove ${name.label.textContent}?`, "Remove it")) && change("traits/remove", { id });
  const [faces, removing] = [el("span"), button("Remove", doing(remove))];
  const node = el("li", {}, faces, name.node, el("div", { class: "owner" }, owner.node, removing));

  function update(trait) {
    node.className = `card trait ${trait.kind}`;
    fill(faces, coins(TRAITS[trait.kind].faces));
    name.input.placeholder = TRAITS[trait.kind].placeholder;
    setText(name.label, trait.title);
    removing.setAttribute("aria-label", `Remove ${trait.title}`);
    owner.input.setAttribute("aria-label", `Whose? ${trait.title}`);
    owner.offer([
      ...(trait.character === null ? [{ value: WAITING, label: "Choose…" }] : []),
      ...trait.owners.map(asChoice),
      { value: "", label: "Someone" },
    ]);
    name.show(trait.name);
    owner.show(trait.character ?? WAITING);
  }
  return { node, update };
}
