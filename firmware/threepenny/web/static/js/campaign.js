// The campaign that the page shows, and changing it.

import { post } from "./api.js";

export const campaign = { name: "" };

/** Ask the notebook to read the device again. */
export const refresh = () => dispatchEvent(new Event("stale"));

/** `taken` runs once the device has accepted the change, and before the page is brought up to date. */
export async function change(path, body = {}, taken = () => {}) {
  await post(path, { ...body, campaign: campaign.name });
  taken();
  refresh();
}
