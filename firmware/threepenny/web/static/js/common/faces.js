// Faces such as "HT?", as small drawn pennies and in words.

import { el } from "./dom.js";

const WORDS = { H: "heads", T: "tails", "?": "unsure" };

export const spellFaces = (faces) => [...faces].map((face) => WORDS[face]).join(", ");

export function coins(faces) {
  const drawn = [...faces].map((face) => el("i", { "data-face": face }));
  return el("span", { class: "coins", role: "img", "aria-label": spellFaces(faces) }, drawn);
}

export const TRAITS = {
  ability: { faces: "TTT", placeholder: "Such as: breathes under water" },
  hindrance: { faces: "HHH", placeholder: "Such as: weak under a red sun" },
};
