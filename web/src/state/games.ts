/** The saved games that Play and Review share. */

import { textSlot } from "./store";

/** The game of Play, under way or over. */
export const PLAYED = textSlot("game");

/** The game that last ended, was opened in Review, or was sent there. */
export const REVIEWED = textSlot("reviewed");
