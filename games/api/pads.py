from typing import Any

from games.api.inputs import PadInput
from games.api.serializers import PadSerializer
from games.engine.presets import make_rules
from games.services.pads import start_pad
from salad_league.accounts.api.base import Endpoint
from salad_league.core.addresses import absolute_url
from salad_league.core.api.operations import ANYONE, operation
from salad_league.core.limits import client_address


class PadList(Endpoint):
    tag = "Score pads"

    @operation(ANYONE, takes=PadInput, gives=PadSerializer, status=201)
    def post(self, rules: str, names: list[str], **options: Any) -> dict[str, str]:
        """Start a score pad.

        Its `url` opens the sheet, and is the only way back to it.
        """
        pad = start_pad(make_rules(rules, **options), names, address=client_address(self.request))
        return {"url": absolute_url(pad.table_path), "code": pad.code}
