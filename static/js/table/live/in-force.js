/** The game that the host has chosen, in a few sentences for everyone else. */

/** @import {Words} from "../../common/words.js" */
/** @import {Plan, RuleInForce, State} from "../frames.js" */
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
 * The game's length and aim, and then the rules, which the server has put into words.
 * @type {(words: Words, state: State, plan: Plan) => RuleInForce[]}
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
  const usual = (/** @type {string} */ text) => ({ text, is_house_rule: false });
  return [
    { text: `${length} ${aboutMinutes(words, plan)}`, is_house_rule: plan.changed.includes("rounds") },
    usual(gettext("Get rid of your cards. Leftovers are points, and the lowest total wins.")),
    ...state.in_force,
    ...(options.cover_after === null
      ? [usual(gettext("If someone drops out, the game waits for them."))]
      : []),
  ];
}
