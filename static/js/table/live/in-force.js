/** The game that the host has chosen, in a few sentences for everyone else. */

/** @import {Words} from "../../common/words.js" */
/** @import {Plan, State} from "../frames.js" */
import { capitalised } from "../../common/words.js";

/** @type {(words: Words, state: State) => string} */
export function cardsInUse({ gettext, number }, { options }) {
  const args = { decks: number(options.decks) };
  return capitalised(
    options.wilds ? gettext("%(decks)s decks with jokers", args) : gettext("%(decks)s regular decks", args),
  );
}

/** @type {(words: Words, plan: Plan) => string} */
export const aboutMinutes = ({ ngettext }, { minutes }) =>
  ngettext("It takes about %(count)s minute.", "It takes about %(count)s minutes.", minutes);

/**
 * What every game needs said, and then each house rule.
 * @type {(words: Words, state: State, plan: Plan) => {text: string, isHouseRule: boolean}[]}
 */
export function rulesInForce(words, state, plan) {
  const { gettext, ngettext } = words;
  const { options } = state;
  const args = { game: words.game(), players: options.players, target: options.target };
  const length = options.rounds
    ? ngettext(
        "%(game)s for %(players)s, %(count)s round.",
        "%(game)s for %(players)s, %(count)s rounds.",
        options.rounds,
        args,
      )
    : gettext("%(game)s for %(players)s, to %(target)s.", args);
  /** @type {[about: string[], isAlwaysSaid: boolean, text: string | false][]} */
  const rules = [
    [["rounds"], true, `${length} ${aboutMinutes(words, plan)}`],
    [[], true, gettext("Get rid of your cards. Leftovers are points, and the lowest total wins.")],
    [["too_high"], true, tooHigh(words)[options.too_high]],
    [
      ["tens_swipe", "ten_points"],
      true,
      options.tens_swipe
        ? gettext("A ten clears the pile, but costs %(points)s if you are left with it.", {
            points: options.ten_points,
          })
        : gettext("Tens are ordinary cards, between Nines and Jacks."),
    ],
    [
      ["wilds", "wild_points"],
      options.wilds,
      options.wilds
        ? gettext("A joker clears the pile, but costs %(points)s if you are left with it.", {
            points: options.wild_points,
          })
        : plan.changed.includes("wilds") && gettext("There are no jokers."),
    ],
    [["decks"], false, ngettext("There is %(count)s deck.", "There are %(count)s decks.", options.decks)],
    [
      ["layout"],
      false,
      options.layout === "none"
        ? gettext("All your cards are in your hand.")
        : gettext("Your four table cards are all face down."),
    ],
    [["flip_too_high"], false, options.layout !== "none" && turnedTooHigh(words)[options.flip_too_high]],
    [["four_limit"], false, gettext("More than four of a kind may lie together.")],
    [[], true, options.cover_after === null && gettext("If someone drops out, the game waits for them.")],
  ];
  return rules.flatMap(([about, isAlwaysSaid, text]) => {
    const isHouseRule = about.some((name) => plan.changed.includes(name));
    return text && (isAlwaysSaid || isHouseRule) ? [{ text, isHouseRule }] : [];
  });
}

/** @param {Words} words */
const tooHigh = ({ gettext }) => ({
  starts_pile: gettext("Play the same or lower. Play higher, and you take the pile."),
  pick_up_and_lead: gettext("Play the same or lower. If nothing fits, pick up the pile and lead."),
  pick_up_and_pass: gettext(
    "Play the same or lower. If nothing fits, pick up the pile, and the next player leads.",
  ),
});

/** @param {Words} words */
const turnedTooHigh = ({ gettext }) => ({
  starts_pile: gettext(
    "Turn over a card that is too high, and you take the pile. The card starts a new one.",
  ),
  pick_up_and_lead: gettext("Turn over a card that is too high, and you pick it up with the pile and lead."),
  pick_up_and_pass: gettext(
    "Turn over a card that is too high, and you pick it up with the pile. The next player leads.",
  ),
});
