// What the lesson says. A page is read aloud in ten seconds, which is about 25 words.

import { hubDeals } from "../readings.js";

/** @typedef {{title: string, words: string, picture: string, deed?: import("./keys.js").Deed}} Page */

/**
 * @param {import("../view.js").View} view
 * @returns {Page[]}
 */
export function pagesOf(view) {
  const onPhones = hubDeals(view);
  return [
    {
      title: "One of you hunts", picture: "identities",
      words: `${onPhones ? "Hold the peek button to see your secret card." : "Everyone is dealt a secret card, face down."} `
        + "One is the bounty hunter. The rest are fugitives, each with a price.",
    },
    {
      title: "Look, and maybe swap", picture: "swapping",
      words: `On your turn, ${onPhones ? "tap a name to see that card" : "look at someone else’s card"}, then swap or keep yours. `
        + "Roll now and you lose your bounty.",
    },
    {
      title: "The hunter shouts", picture: "shout", deed: "declare",
      words: `Hunter: shout whenever you like. ${onPhones ? "A look at your card shouts for you" : "You must if your card is looked at"}. `
        + "Then everyone rolls, again and again.",
    },
    {
      title: "Roll to escape", picture: "escaping", deed: "hands",
      words: `Fugitives: ${onPhones ? "your phone shows" : "your speed card shows"} the numbers you need. `
        + "Roll one, and throw your hands up.",
    },
    {
      title: "Roll to capture", picture: "capturing", deed: "capture",
      words: "Hunter: on each 4, 5 or 6, name a fugitive. They are caught, unless their hands are up already.",
    },
    {
      title: `First to ${view.target}`, picture: "scoring",
      words: "Each $1,000 is a point: yours if you escaped, the hunter’s if not. "
        + (onPhones ? "The hub adds it up." : "Then show your card."),
    },
  ];
}
