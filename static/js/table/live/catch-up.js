/** Tells someone who comes back what they missed, and what a robot played for them. */

/** @import {Words} from "../../common/words.js" */
/** @import {LastHere, LoggedMove, State} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { find } from "../../common/dom.js";
import { toast } from "../../common/toast.js";
import { listed } from "../../common/words.js";

/** Fewer missed moves than this are plain to see from the pile and the last play. */
const LEAST_WORTH_TELLING = 3;
const MOST_PLAYS_NAMED = 4;
const SECONDS_SHOWN = 60;

/** @type {PartMaker} */
export function catchUp(table) {
  /** @type {LastHere | null} Set by a state, and told once the log has followed it. */
  let since = null;
  let dismiss = () => {};
  return {
    receive(state, before) {
      const isNews = state.last_here && state.last_here.move !== before?.last_here?.move;
      // This page can notice a gap that the server did not, if the connection died silently.
      const hasGap = before && state.move > before.move && state.events.length === 0;
      const rounds = before?.game === state.game ? before.sheet.length : 0;
      const marks = [
        isNews && state.last_here,
        hasGap && { move: before.move, rounds, game_ended: false },
      ].filter((mark) => !!mark);
      since = marks.sort((a, b) => a.move - b.move)[0] ?? (before?.move === state.move ? since : null);
      const hasMoved = state.move !== before?.move && before?.turn === state.you;
      if (hasMoved || state.phase === "lobby") dismiss();
      if (isNews && state.last_here?.game_ended)
        toast(howItEnded(table.words, state), { seconds: SECONDS_SHOWN });
    },
    hear(frame) {
      const { state, words, root } = table;
      if (frame.type !== "log" || !state || !since) return;
      const text = whatWasMissed(words, state, since, frame.moves).join(" ");
      since = null;
      if (!text) return;
      dismiss();
      const action = { label: words.gettext("Log"), run: () => find("[data-open=scores]", root).click() };
      dismiss = toast(text, { action, seconds: SECONDS_SHOWN });
    },
  };
}

/** @type {(words: Words, state: State) => string} */
function howItEnded({ gettext, ngettext }, { last_game }) {
  const winners = last_game.filter(({ won, erased }) => won && !erased).map(({ name }) => name);
  if (winners.length === 0) return gettext("The game ended while you were away.");
  return ngettext(
    "The game ended while you were away, and %(names)s won.",
    "The game ended while you were away, and %(names)s shared the win.",
    winners.length,
    { names: listed(winners) },
  );
}

/** @type {(words: Words, state: State, since: LastHere, log: LoggedMove[]) => string[]} */
export function whatWasMissed(words, { move, sheet, you }, lastHere, log) {
  // The moves of a game that has ended are not worth counting.
  const since = lastHere.game_ended ? { ...lastHere, move: (log[0]?.move ?? move + 1) - 1 } : lastHere;
  const mine = log.filter((each) => each.move > since.move && each.seat === you && each.by_robot);
  const [missed, ended] = [move - since.move, sheet.slice(since.rounds)];
  if (you === null || (missed < LEAST_WORTH_TELLING && !mine.length && !ended.length)) return [];
  const points = ended.reduce((sum, round) => sum + round[you], 0);
  const happened =
    ended.length === 0
      ? words.ngettext("You missed %(count)s move.", "You missed %(count)s moves.", missed)
      : ended.length === 1
        ? words.ngettext(
            "Round %(round)s ended while you were away, and you got %(count)s point.",
            "Round %(round)s ended while you were away, and you got %(count)s points.",
            points,
            { round: sheet.length },
          )
        : words.ngettext(
            "Rounds %(first)s to %(last)s ended while you were away, and you got %(count)s point.",
            "Rounds %(first)s to %(last)s ended while you were away, and you got %(count)s points.",
            points,
            { first: since.rounds + 1, last: sheet.length },
          );
  return [happened, ...whatTheRobotDid(words, mine)];
}

/** @type {(words: Words, moves: LoggedMove[]) => string[]} */
function whatTheRobotDid({ gettext, ngettext, some }, moves) {
  const events = moves.flatMap((move) => move.events);
  const plays = events.flatMap((event) => (event.type === "play" ? [event.cards] : []));
  const taken = events.reduce((sum, event) => sum + (event.type === "pick_up" ? event.count : 0), 0);
  if (plays.length === 0) {
    if (taken)
      return [
        ngettext(
          "A robot picked up %(count)s card for you.",
          "A robot picked up %(count)s cards for you.",
          taken,
        ),
      ];
    return moves.length ? [gettext("A robot turned a card over for you.")] : [];
  }
  const played =
    plays.length > MOST_PLAYS_NAMED
      ? ngettext(
          "A robot played %(count)s card for you.",
          "A robot played %(count)s cards for you.",
          plays.flat().length,
        )
      : gettext("A robot played %(cards)s for you.", {
          cards: listed(plays.map((cards) => some(cards[0][0], cards.length))),
        });
  return taken
    ? [played, ngettext("It picked up %(count)s card.", "It picked up %(count)s cards.", taken)]
    : [played];
}
