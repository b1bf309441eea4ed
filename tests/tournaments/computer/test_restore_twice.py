"""After going back to a backup, a site gives the same keys to other people."""

import pytest

LEAVE = """
from tournaments.privacy.services.account_deletion import delete_account
for name in ("Visitor", "Leaver"):
    delete_account(User.objects.get(name=name), anonymise=False)
"""
NAMES = "print(*User.objects.filter(is_active=True).values_list('name', flat=True))"


@pytest.mark.slow
def test_returning_to_the_later_database_deletes_only_those_who_really_left(site):
    def run(*command):
        done = site.run(*command)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    def add(name, then="pass"):
        account = f"User.objects.create_user('{name}@example.org', name='{name}')"
        run("shell", "-c", f"{account}\n{then}")

    add("Leaver")
    backup = run("backup")
    add("Stayer")
    later = run("restore-backup", backup).partition(" is kept in ")[2]
    add("Visitor", then=LEAVE)  # with the key that Stayer had
    run("restore-backup", later)
    names = run("shell", "-c", NAMES).split()
    assert ("Stayer" in names, "Leaver" in names) == (True, False)
