"""Makes random ids for URLs, and secrets that are stored only as digests."""

import hashlib
import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # no letters that read as digits
_LETTER_OF_BYTE = ALPHABET.encode() * 8  # 5 bits of each


def new_public_id() -> str:
    return secrets.token_bytes(12).translate(_LETTER_OF_BYTE).decode()


def new_secret() -> str:
    return secrets.token_hex(20)


def digest(secret: str) -> str:
    """Hashes a secret. Secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class PublicModel(models.Model):
    """Gives a model a random public id, so that serial ones never leave the database."""

    public_id = models.CharField(
        _("id"), max_length=12, unique=True, default=new_public_id, editable=False
    )

    class Meta:
        abstract = True
