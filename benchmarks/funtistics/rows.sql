-- 100,000 players in 50,000 four-seat games of five rounds: a million round results.
SELECT setseed(0.5);
-- Skips checking a million foreign keys that are right by construction.
SET session_replication_role = replica;

CREATE TEMP TABLE names AS SELECT id, 'Player' || id AS name FROM generate_series(1, 100000) AS id;
-- Filling the rest from a real account keeps this file working when accounts gain a column.
CREATE TEMP TABLE model AS SELECT * FROM accounts_user;
DELETE FROM game_player;
DELETE FROM accounts_user;
INSERT INTO accounts_user
SELECT account.* FROM model, names, jsonb_populate_record(
    model, jsonb_build_object(
        'id', names.id, 'username', name, 'name_key', lower(name), 'email', lower(name) || '@example.org',
        'is_active', names.id % 500 <> 250
    )
) AS account;

INSERT INTO game_player (id, user_id, guest_name, guest_design, chosen_at) SELECT id, id, '', '', now() FROM names;

INSERT INTO game_playedgame (id, options, ended_at, full_table)
SELECT md5(game::text), '{}', now() - (50000 - game) * interval '10 minutes', game % 5 <> 0
FROM generate_series(1, 50000) AS game;

INSERT INTO game_playedround (id, game_id, number, lead, deal, moves, ended_at)
SELECT 5 * (game - 1) + number, md5(game::text), number, 0, '', '', now()
FROM generate_series(1, 50000) AS game, generate_series(1, 5) AS number;

-- Two seats give everyone a game. The others go mostly to a few regulars, Player1 above all.
CREATE TEMP TABLE seats AS
SELECT game, seat, CASE seat
    WHEN 0 THEN 100002 - 2 * game
    WHEN 1 THEN 100001 - 2 * game
    ELSE 2 * floor(50000 * random() ^ 4)::int + seat - 1
END AS player
FROM generate_series(1, 50000) AS game, generate_series(0, 3) AS seat;

CREATE TEMP TABLE scores AS
SELECT game, seat, player, number,
    CASE WHEN (game + number) % 4 = seat THEN 0 ELSE 1 + floor(150 * random() ^ 2)::int END AS points
FROM seats, generate_series(1, 5) AS number;

INSERT INTO game_roundresult
    (round_id, seat, user_id, points, went_out, ten_swipes, four_swipes, pick_ups, cards_picked_up)
SELECT 5 * (game - 1) + number, seat, player, points, points = 0, points % 3, points % 2, points % 4, points % 4 * 5
FROM scores ORDER BY game, number, seat;

INSERT INTO game_appearance (round_id, seat, since, player_id, robot, by_robot, held_at_end)
SELECT 5 * (game - 1) + number, seat, 0, player, '', false, true FROM scores ORDER BY game, number, seat;

INSERT INTO game_gameresult (game_id, seat, user_id, player_id, robot, total, won)
SELECT md5(game::text), seat, player, player, false,
    sum(points), sum(points) = min(sum(points)) OVER (PARTITION BY game)
FROM scores GROUP BY game, seat, player ORDER BY game, seat;

-- Everyone has two friends.
INSERT INTO friends_contact (owner_id, other_id, blocked, since)
SELECT id, (id + step + 99999) % 100000 + 1, false, now() FROM names, (VALUES (-1), (1)) AS steps (step);

SET session_replication_role = DEFAULT;
