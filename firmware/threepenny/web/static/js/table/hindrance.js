// After three heads, the FM's page asks for the hindrance. It takes no focus, and can wait.

import { campaign, campaignFollowers, change } from "../campaign.js";
import { $, fill, setText } from "../common/dom.js";
import { TRAITS, coins } from "../common/faces.js";
import { button, field, form, submitButton } from "../common/forms.js";

const card = $("#hindrance");
const { faces, placeholder } = TRAITS.hindrance;
const name = field({ kind: "text", placeholder });
let asked = null;
let putOff = "";

const identity = (trait) => trait && `${campaign.name}/${trait.id}`;

function follow() {
  const isBeingNamed = name.changed && asked?.campaign === campaign.name && campaign.hindrance;
  if (!isBeingNamed) {
    name.reset();
    asked = campaign.hindrance && { ...campaign.hindrance, campaign: campaign.name };
  }
  card.hidden = !asked || identity(asked) === putOff;
  if (asked) setText(name.label, `Name ${asked.title}`);
}

function later() {
  putOff = identity(asked);
  name.reset();
  follow();
}

const save = () => change("traits/name", { id: asked.id, name: name.input.value }, later);
fill(card, coins(faces), form(name.node, [submitButton("Save"), button("Later", later)], save));
campaignFollowers.add(follow);
