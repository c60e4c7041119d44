// Who has yet to learn the game.

import { post } from "../../../kit/api.js";

/**
 * Those of these players with no scored round in the history. Nobody is, if the hub cannot say.
 * @param {string[]} players
 * @returns {Promise<string[]>}
 */
export const newcomers = (players) => post("newcomers", { players }).then((reply) => reply.newcomers, () => []);
