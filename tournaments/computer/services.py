"""Changes how this computer serves the site, and goes back to its backups."""

import shutil
import sys
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import UploadedFile
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from salad_league.accounts.services import issue_login_link
from salad_league.core import addresses, data_folder
from salad_league.core.backups import restore as restoring
from salad_league.core.backups import second_folder
from salad_league.core.backups.copies import engine
from salad_league.core.errors import Conflict, Invalid, Refusal
from salad_league.core.serving import control
from salad_league.core.web.rate_limits import count_against
from tournaments.computer import queries
from tournaments.privacy.services.revocations import Revocations, mark_fork

WAYS_IN_A_MINUTE = 5


def let_phones_in(allowed: bool) -> None:
    control.restart()
    data_folder.remember(queries.PHONES, "in" if allowed else "out")


def use_address(address: str) -> None:
    """Chooses which of this computer's addresses goes in links and QR codes."""
    if address not in addresses.lan_addresses():
        raise Invalid("no_address", _("This computer no longer has that address."))
    addresses.prefer(address)
    if control.current:
        control.current.follow_the_network()


def go_back(place: Path) -> None:
    """Checks a backup and has the site start again from it, or from its copy if it is damaged."""
    control.require_starter()
    try:
        backup = restoring.find(place)
    except Invalid:
        copies = {each.path.name: each.path for each in second_folder.stored()}
        if place.name not in copies:
            raise
        backup = restoring.find(copies[place.name])
    control.restart(backup)


def come_back_from(place: Path) -> None:
    """Goes back on a new site. If the backup lies in a second folder, that stays in use."""
    control.require_starter()
    backup = restoring.find(place)
    if second_folder.secret_key_of(backup) and not second_folder.folder():
        second_folder.choose(backup.absolute().parent)
    control.restart(backup)


def go_back_to_upload(upload: "UploadedFile[Any]") -> None:
    storage = FileSystemStorage(_uploads(), file_permissions_mode=0o600)
    try:
        path = Path(storage.path(storage.save(upload.name, upload, max_length=100)))
    except OSError as failure:
        message = _("The backup could not be put in place: %(why)s.")
        raise Conflict("restore_failed", message % {"why": failure.strerror}) from None
    try:
        go_back(path)
    except Refusal as refusal:
        path.unlink()
        raise Invalid(refusal.code, refusal.message.replace(str(path), str(upload.name))) from None


def finish_restart(restart: control.Restart) -> list[tuple[int, str]]:
    """Does what was asked while no server runs, and returns messages for the operator."""
    if restart.backup is None:
        return []
    with translation.override(restart.language):
        try:
            warnings = restore(restart.backup)[1]
        except Refusal as refusal:
            return [(messages.ERROR, refusal.message)]
        finally:
            shutil.rmtree(_uploads(), ignore_errors=True)
        done = _("The site is now as it was in %(name)s.") % {"name": restart.backup.name}
        return [(messages.SUCCESS, done), *((messages.WARNING, each) for each in warnings)]


def restore(backup: Path) -> tuple[Path | None, list[str]]:
    """Restores a backup. Returns where the replaced database is, and what has come back unasked."""
    warnings: list[str] = []

    def amend(revocations: Revocations | None) -> None:
        warnings.extend(revocations.apply() if revocations else ())
        mark_fork()

    def carry_over() -> restoring.Amend:
        try:
            return partial(amend, Revocations() if engine().has_database() else None)
        except DatabaseError:
            warnings.append(
                _(
                    "The database that was replaced could not be read. Anyone who was anonymised "
                    "or removed since the backup, and any link that was revoked, is back."
                )
            )
            return partial(amend, None)

    return restoring.restore_backup(backup, carry_over), warnings


def open_way_in(email: str) -> None:
    """Shows an operator's login link on this computer's own screen, and never to whoever asked.

    With no address it is the first operator's. Nothing changes until the link is used.
    """
    starter = control.require_starter()
    count_against("way-in", limit=WAYS_IN_A_MINUTE, seconds=60)
    operators = queries.operators()
    if operator := (operators.filter(email=email.lower()) if email else operators).first():
        link = addresses.local_url(issue_login_link(operator, at_computer=True))
        sys.stdout.write(f"\nTo choose a new password, open this one-time link:\n\n    {link}\n\n")
        sys.stdout.flush()
        if starter.opens_browser:
            control.open_in_browser(link)


def _uploads() -> Path:
    return Path(settings.DATA_DIR, "uploaded")
