/** Reviews the game of Play, whatever else Review has open. */
export const OF_THE_PLAYED_GAME = "#review?played";
