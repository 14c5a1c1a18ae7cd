from django.urls import include, path

from .views import home, members, next_game, our_record, personal_link, real_cards, unfinished, week

of_a_table = [
    path("home/", home.home, name="our_table"),
    path("answer/", next_game.answer, name="answer"),
    path("next/", next_game.set_next, name="next_game"),
    path("next/offer/", next_game.at_game_end, name="next_game_offer"),
    path("next/same/", next_game.same_time, name="same_time"),
    path("next/skip/", next_game.skip, name="skip_week"),
    path("zone/", next_game.give_zone, name="give_zone"),
    path("calendar/", next_game.new_calendar, name="new_calendar"),
    path("me/", personal_link.personal_link, name="personal_link"),
    path("switch/", home.switch, name="switch_member"),
    path("account/", home.join_account, name="join_account"),
    path("devices/<int:number>/", home.answer_device, name="answer_device"),
    path("leave/", home.leave, name="leave_table"),
    path("name/", members.rename_table, name="rename_table"),
    path("members/", members.everyone, name="members"),
    path("members/<slug:key>/", members.one, name="member"),
    path("record/", our_record.our_record, name="our_record"),
    path("record/year/", our_record.our_year, name="our_year"),
    path("record.csv", our_record.as_csv, name="record_csv"),
    path("record.xlsx", our_record.as_xlsx, name="record_xlsx"),
    path("record/<int:number>/", our_record.one_game, name="kept_game"),
    path("record/after/<slug:game_id>/", our_record.after_game),
    path("sheets/", unfinished.listed, name="unfinished_sheets"),
    path("sheets/<int:number>/", unfinished.take_up),
    path("week/", week.results, name="week"),
    path("week/play/", week.table, name="week_table"),
    path("week/play/<slug:key>/", week.moves, name="week_moves"),
]

urlpatterns = [
    path("t/<str:code>/", include(of_a_table)),
    path("api/tables/<str:code>/", our_record.as_json),
    path("calendar/<slug:token>.ics", next_game.calendar, name="calendar"),
    path("score/save/", real_cards.save, name="save_sheet"),
]
