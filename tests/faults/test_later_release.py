"""A process that was left running while a later release took over its database."""

from realtime.socket import RECONNECT


def test_a_later_releases_table_is_left_alone_and_its_players_told_to_reconnect(start_server, player, code):
    server = start_server()
    ann = player(server, "Ann").join()
    later = (
        "UPDATE game_savedtable SET format = format + 1, version = version + 1 WHERE code = %s RETURNING *"
    )
    row = server.sql(later, code)
    assert ann.hung_up() == RECONNECT
    assert ann.knock(resume=True).next("error")["code"] == "unavailable"
    assert server.sql("SELECT * FROM game_savedtable WHERE code = %s", code) == row
