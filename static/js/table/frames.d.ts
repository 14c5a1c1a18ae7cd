/** Generated from the server's structs by `make types`. Do not edit. */

export type Protocol = ServerFrame | Command | FriendsNews | Move | TableEvent | OtherFrame;
export type ServerFrame = State | OtherFrame;
export type State = CommonState & OwnState;
export type OtherFrame =
  | Knocking
  | Replaced
  | Left
  | Removed
  | Closed
  | ChatLine
  | HintGiven
  | SignalRelayed
  | IceServers
  | MoveLinkMade
  | RoundLog
  | Reacted
  | ErrorFrame
  | Ping
  | Pong
  | AccountEnded;
export type Command =
  | Configure
  | Start
  | PlayCards
  | TurnOver
  | TakePile
  | Ready
  | EndGame
  | PlayAgain
  | Leave
  | Sit
  | Pause
  | Nudge
  | Lend
  | Back
  | Lock
  | Admit
  | Remove
  | MakeHost
  | GiveSeat
  | Claim
  | RefuseClaim
  | LastRound
  | Keep
  | MakeMember
  | SitOut
  | AddSeat
  | Join
  | AskMoveLink
  | Hint
  | Chat
  | React
  | Signal
  | Ice
  | Ping
  | Pong;
export type FriendsNews = Changed | Invited | InviteEnded | Added;
export type Move = Play | Flip | PickUp;
export type TableEvent = Played | Flipped | PickedUp | Swiped | WentOut | Cut | Dealt | Nudged;

/**
 * The part of a `state` that everyone at the table is sent.
 */
export interface CommonState {
  type: "state";
  version: number;
  code: string;
  build: string;
  phase: "game_over" | "lobby" | "playing" | "round_over";
  preset: "boxed" | "swipe" | "swoop";
  deck_choice: number | "by_table" | null;
  options: TableOptions;
  house_rules: boolean;
  swipe_ranks: string[];
  host: number | null;
  stand_in_for: number | null;
  game: number;
  game_id: string | null;
  round: number;
  move: number;
  lead: number | null;
  turn: number | null;
  pile: string[];
  run: number;
  cleared: number;
  flipped: string | null;
  seats: Seat[];
  events: (Played | Flipped | PickedUp | Swiped | WentOut | Cut | Dealt | Nudged)[];
  watchers: Watcher[];
  locked: boolean;
  sitting: number;
  paused_by: string | null;
  paused_by_erased: boolean;
  waiting: boolean;
  idle: number | null;
  deal_in: number | null;
  sheet: number[][];
  played_by: PlayedBy[];
  result: Result | null;
  winners: number[] | null;
  feats: FeatTold[];
  last_game: LastPlacing[];
  last_round: boolean;
  plan: Plan | null;
  kept: string | null;
  members: string[];
  organisers: string[];
}
export interface TableOptions {
  players: number;
  target: number;
  rounds: number | null;
  decks: number;
  wilds: boolean;
  layout: "covered" | "face_down" | "none";
  hand_size: number;
  robot_level: "easy" | "expert" | "standard";
  robot_pace: "fast" | "normal" | "slow";
  cover_after: (8 | 60) | null;
}
/**
 * The fields with defaults are rarely set, and are left out so that they cost a move nothing.
 */
export interface Seat {
  name: string;
  peer: string | null;
  visit: number;
  avatar: string | null;
  account: boolean;
  kind: "empty" | "person" | "robot";
  away: boolean;
  covered: boolean;
  lent: boolean;
  ready: boolean;
  score: number;
  cards: number;
  table: Slot[];
  start?: number;
  missed?: number;
  on_break?: boolean;
  beside?: string | null;
}
export interface Slot {
  up: string | null;
  down: boolean;
}
export interface Played {
  type: "play";
  seat: number;
  cards: string[];
  slots: number[];
  run: number;
}
export interface Flipped {
  type: "flip";
  seat: number;
  slot: number;
  card: string;
}
export interface PickedUp {
  type: "pick_up";
  seat: number;
  count: number;
}
export interface Swiped {
  type: "swipe";
  seat: number;
  count: number;
  by: "four" | "ten" | "wild";
}
export interface WentOut {
  type: "out";
  seat: number;
}
export interface Cut {
  type: "cut";
  cards: string[];
}
export interface Dealt {
  type: "deal";
  round: number;
}
export interface Nudged {
  type: "nudge";
  seat: number;
  by: string;
}
export interface Watcher {
  name: string;
  peer: string;
  visit: number;
  avatar: string;
  account: boolean;
  wants_seat: boolean;
  sits_out?: boolean;
  dealt_in?: boolean;
  beside?: string | null;
}
/**
 * Who played a seat's rounds up to `until`, where that is not whoever has the seat now.
 */
export interface PlayedBy {
  seat: number;
  until: number;
  name: string;
  avatar: string;
  peer: string | null;
  erased: boolean;
}
export interface Result {
  out: number | null;
  left: string[][];
  points: number[];
}
export interface FeatTold {
  kind: "pick_up" | "swipe" | "swipes_in_a_row";
  figure: number;
  name: string;
  avatar: string;
  erased: boolean;
  covered: boolean;
}
export interface LastPlacing {
  name: string;
  erased: boolean;
  total: number;
  won: boolean;
}
/**
 * What a lobby says of the game to come.
 */
export interface Plan {
  changed: string[];
  minutes: number;
  targets: TargetMinutes[];
  seconds_a_move: number;
}
export interface TargetMinutes {
  target: number;
  minutes: number;
}
/**
 * The rest of a `state`, which differs for each viewer.
 */
export interface OwnState {
  you: number | null;
  peer: string;
  player: string | null;
  hand: string[];
  legal: LegalMoves | null;
  may: May;
  last_here: LastHere | null;
  claimed: number | null;
  knocks: Knock[];
  claims: SeatClaim[];
  in_force: RuleInForce[];
}
export interface LegalMoves {
  plays: RankPlay[];
  refusals: {
    [k: string]: string;
  };
  flips: number[];
  pick_up: boolean;
}
/**
 * The plays of one rank. The counts leave out a turned card, which always goes too.
 */
export interface RankPlay {
  rank: string;
  least: number;
  most: number;
  swipe_from: number | null;
  takes: number;
}
/**
 * What this viewer may do now. What is left out, they may not.
 */
export interface May {
  host?: boolean;
  configure?: boolean;
  end_game?: boolean;
  pause?: boolean;
  ready?: boolean;
  play_again?: boolean;
  sit?: boolean;
  move_link?: boolean;
  keep?: boolean;
  keep_with_account?: boolean;
  organise?: boolean;
  nudge_in?: number | null;
  lend_in?: number | null;
  claim?: number[];
  is_asked?: boolean;
  give_seat?: number[];
  add_seat?: string[];
}
export interface LastHere {
  move: number;
  rounds: number;
  game_ended: boolean;
}
export interface Knock {
  name: string;
  peer: string;
  visit: number;
  avatar: string;
  account: boolean;
  wants_seat: boolean;
  sits_out?: boolean;
  dealt_in?: boolean;
  beside?: string | null;
  member: string | null;
}
export interface SeatClaim {
  peer: string;
  name: string;
  seat: number;
  member: string | null;
}
export interface RuleInForce {
  text: string;
  is_house_rule: boolean;
}
export interface Knocking {
  type: "knocking";
  reason: ("locked" | "removed") | "full";
  host_here: boolean;
}
export interface Replaced {
  type: "replaced";
  reason?: "given_away" | null;
}
export interface Left {
  type: "left";
}
export interface Removed {
  type: "removed";
  reason: "banned" | "deleted" | "host";
}
export interface Closed {
  type: "closed";
}
export interface ChatLine {
  type: "chat";
  id: number;
  name: string;
  peer: string;
  text: string;
  earlier: boolean;
}
export interface HintGiven {
  type: "hint";
  move: number;
  action: Play | Flip | PickUp;
  reason: string;
  why: Why;
  fits?: number | null;
}
export interface Play {
  type: "play";
  hand?: string[];
  table?: number[];
}
export interface Flip {
  type: "flip";
  slot: number;
}
export interface PickUp {
  type: "pick_up";
}
export interface Why {
  code: string;
  args?: Record<string, unknown>;
}
export interface SignalRelayed {
  type: "signal";
  from: string;
  data: Record<string, unknown>;
}
export interface IceServers {
  type: "ice";
  servers: IceServer[];
  relay_only: boolean;
  renew_in: number | null;
}
export interface IceServer {
  urls: string[];
  username?: string;
  credential?: string;
}
export interface MoveLinkMade {
  type: "move_link";
  url: string;
  token: string;
  qr: string;
  seconds: number;
}
export interface RoundLog {
  type: "log";
  moves: LoggedMove[];
}
export interface LoggedMove {
  move: number;
  seat: number;
  by_robot: boolean;
  events: (Played | Flipped | PickedUp | Swiped | WentOut)[];
  name: string;
  kind: "erased" | "person" | "robot";
}
export interface Reacted {
  type: "reaction";
  peer: string;
  reaction: "clap" | "groan" | "hurry" | "laugh" | "love" | "wow";
}
export interface ErrorFrame {
  type: "error";
  code: string;
  message: string;
  why: Reason;
  about: string | null;
}
export interface Reason {
  code: string;
  args: Record<string, unknown>;
}
export interface Ping {
  type: "ping";
}
export interface Pong {
  type: "pong";
}
/**
 * Sent just before the socket closes.
 */
export interface AccountEnded {
  type: "account_ended";
  reason: "banned" | "deleted";
}
export interface Configure {
  type: "configure";
  preset?: string | null;
  options?: Record<string, unknown> | null;
}
export interface Start {
  type: "start";
}
export interface PlayCards {
  type: "play";
  move: number;
  hand?: string[];
  table?: number[];
}
export interface TurnOver {
  type: "flip";
  move: number;
  slot: number;
}
export interface TakePile {
  type: "pick_up";
  move: number;
}
export interface Ready {
  type: "ready";
  round: number;
}
export interface EndGame {
  type: "end_game";
  game: number;
}
export interface PlayAgain {
  type: "play_again";
  game: number;
}
export interface Leave {
  type: "leave";
}
export interface Sit {
  type: "sit";
}
export interface Pause {
  type: "pause";
  on: boolean;
}
export interface Nudge {
  type: "nudge";
}
export interface Lend {
  type: "lend";
  seat: number;
}
export interface Back {
  type: "back";
}
export interface Lock {
  type: "lock";
  on: boolean;
}
export interface Admit {
  type: "admit";
  peer: string;
  as?: string | null;
}
export interface Remove {
  type: "remove";
  peer: string;
}
export interface MakeHost {
  type: "make_host";
  peer: string;
}
export interface GiveSeat {
  type: "give_seat";
  seat: number;
  peer: string;
}
export interface Claim {
  type: "claim";
  seat: number | null;
}
export interface RefuseClaim {
  type: "refuse_claim";
  peer: string;
}
export interface LastRound {
  type: "last_round";
  game: number;
  on: boolean;
}
export interface Keep {
  type: "keep";
  name: string;
  zone?: string;
}
export interface MakeMember {
  type: "make_member";
  peer: string;
}
export interface SitOut {
  type: "sit_out";
}
export interface AddSeat {
  type: "add_seat";
  peer: string;
}
export interface Join {
  type: "join";
  name?: string | null;
  tab?: string;
  resume?: boolean;
  watch?: boolean;
  ask?: boolean;
  token?: string | null;
  player?: string | null;
  instead_of?: string | null;
  beside?: string | null;
}
export interface AskMoveLink {
  type: "move_link";
}
export interface Hint {
  type: "hint";
  move: number;
}
export interface Chat {
  type: "chat";
  text: string;
}
export interface React {
  type: "react";
  reaction: "clap" | "groan" | "hurry" | "laugh" | "love" | "wow";
}
export interface Signal {
  type: "signal";
  to: string;
  data: Record<string, unknown>;
}
export interface Ice {
  type: "ice";
}
export interface Changed {
  type: "changed";
}
export interface Invited {
  type: "invite";
  id: number;
  name: string;
  table: string;
}
export interface InviteEnded {
  type: "invite_ended";
  id: number;
}
export interface Added {
  type: "added";
  name: string;
  mutual: boolean;
}
