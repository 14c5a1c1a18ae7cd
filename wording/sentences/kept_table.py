"""What a kept table refuses."""

from .marking import N_, Sentences

SENTENCES: Sentences = {
    "no_table_name": N_("Give the table a name."),
    "kept_already": N_("This table is kept already."),
    "keeper_not_signed_in": N_("Sign in to keep a table."),
    "keeper_stands_in": N_("You are only standing in for the host, who alone can keep the table."),
    "code_in_use": N_("Other people have been playing at this code. Open a new table, and keep that one."),
    "too_many_kept": N_("One account can organise %(most)s tables at most."),
    "too_many_members": N_("A table can have %(most)s members at most."),
    "not_organiser": N_("Only an organiser has a say over members."),
    "no_such_member": N_("That member is no longer at this table."),
    "member_already": N_("%(name)s is a member already. If two members are one person, merge them."),
    "member_name_taken": N_("There is already a member called %(name)s."),
    "too_many_former_members": N_("A table can have had %(most)s members at most."),
    "too_many_member_changes": N_("That is a lot of changes to the members. Try again in an hour."),
    "too_many_merges": N_("A member can be merged with %(most)s others at most."),
    "keeping_too_fast": N_("That is a lot of tables to keep in one day. Try again tomorrow."),
    "too_many_sheets": N_("A table’s record can hold %(most)s games with real cards at most."),
    "too_many_unfinished": N_(
        "A table can hold %(most)s unfinished sheets at most. Finish or erase one first."
    ),
    "sheet_too_long": N_("This sheet is too long to be saved before its game is over."),
    "sheet_changed": N_("The sheet has changed. Close this, and save it again."),
    "member_twice": N_("Two players cannot be the same member."),
    "no_member_chosen": N_("Choose a member for at least one player."),
    "saved_meanwhile": N_("This sheet has been saved in the meantime. Nothing was replaced."),
    "saving_too_fast": N_("That is a lot of score sheets at once. Try again in an hour."),
    "tv_is_no_member": N_("A TV cannot be a member."),
    "kept_is_locked": N_("At a kept table, members walk in and everyone else knocks."),
    "organiser_hosts": N_("At a kept table, hosting can only be handed to an organiser."),
}
