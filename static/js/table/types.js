/**
 * The shapes of docs/protocol.md, for the type checker. No browser loads this file.
 *
 * @typedef {object} Options
 * @property {number} players
 * @property {number} target
 * @property {number | null} rounds
 * @property {number} decks
 * @property {boolean} wilds
 * @property {"covered" | "face_down" | "none"} layout
 * @property {number} hand_size
 * @property {boolean} tens_swipe
 * @property {number} ten_points
 * @property {number} wild_points
 * @property {boolean} four_limit
 * @property {string} too_high
 * @property {string} flip_too_high
 * @property {string} robot_level
 * @property {string} robot_pace
 *
 * @typedef {{up: string | null, down: boolean}} Slot
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {"person" | "robot" | "empty"} kind
 * @property {string | null} peer
 * @property {number} visit
 * @property {string} avatar
 * @property {boolean} account
 * @property {boolean} away
 * @property {boolean} covered
 * @property {boolean} lent
 * @property {boolean} ready
 * @property {number} score
 * @property {number} cards
 * @property {Slot[]} table
 *
 * @typedef {object} Watcher
 * @property {string} name
 * @property {string} peer
 * @property {number} visit
 * @property {string} avatar
 * @property {boolean} account
 * @property {boolean} wants_seat
 *
 * @typedef {{rank: string, least: number, most: number, swipe_from: number | null, takes: number}} RankPlay
 * @typedef {{plays: RankPlay[], refusals: Record<string, string>, flips: number[], pick_up: boolean}} Legal
 *
 * @typedef {{type: "cut", cards: string[]}
 *   | {type: "deal", round: number}
 *   | {type: "play", seat: number, cards: string[], slots: number[], run: number}
 *   | {type: "flip", seat: number, slot: number, card: string}
 *   | {type: "pick_up", seat: number, count: number}
 *   | {type: "swipe", seat: number, count: number, by: "ten" | "wild" | "four"}
 *   | {type: "out", seat: number}
 *   | {type: "nudge", seat: number, by: string}} TableEvent
 *
 * @typedef {{type: "play", hand: string[], table: number[]} | {type: "flip", slot: number} | {type: "pick_up"}} Move
 * @typedef {{move: number, action: Move, reason: string}} Hint
 *
 * @typedef {object} State
 * @property {number} version
 * @property {string} code
 * @property {string} build
 * @property {"lobby" | "playing" | "round_over" | "game_over"} phase
 * @property {"swipe" | "boxed" | "swoop"} preset
 * @property {number | "by_table" | null} deck_choice
 * @property {Options} options
 * @property {number | null} you
 * @property {string} peer
 * @property {number | null} host
 * @property {number} game
 * @property {number} round
 * @property {number} move
 * @property {number | null} lead
 * @property {number | null} turn
 * @property {string[]} hand
 * @property {string[]} pile
 * @property {number} run
 * @property {number} cleared
 * @property {string | null} flipped
 * @property {string[]} swipe_ranks
 * @property {Legal | null} legal
 * @property {Seat[]} seats
 * @property {TableEvent[]} events
 * @property {Watcher[]} watchers
 * @property {Watcher[]} knocks
 * @property {boolean} locked
 * @property {string | null} paused_by
 * @property {boolean} waiting
 * @property {number | null} idle
 * @property {number | null} deal_in
 * @property {number[][]} sheet
 * @property {{out: number, left: string[][], points: number[]} | null} result
 * @property {number[] | null} winners
 */

export {};
