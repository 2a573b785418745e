// The campaign that the FM's page shows, and changing it.

import { post } from "./common/api.js";

/** As the device last told it. */
export const campaign = { name: "" };
export const campaignFollowers = new Set();

/** Ask the notebook to read the device again. */
export const refresh = () => dispatchEvent(new Event("stale"));

/** `taken` runs once the device has accepted the change, and before the page is brought up to date. */
export async function change(path, body = {}, taken = () => {}) {
  const answer = await post(path, { ...body, campaign: campaign.name });
  taken();
  refresh();
  return answer;
}
