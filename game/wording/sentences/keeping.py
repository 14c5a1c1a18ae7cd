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
    "tv_is_no_member": N_("A TV cannot be a member."),
    "kept_is_locked": N_("At a kept table, members walk in and everyone else knocks."),
    "organiser_hosts": N_("At a kept table, hosting can only be handed to an organiser."),
}
