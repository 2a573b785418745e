export const coinsPage = () => async () => {};
