"""The rush for news after a score, against a site that answers when it is told to."""

import asyncio

import pytest

from salad_league.core.live import coalescing
from salad_league.core.live.coalescing import AT_ONCE, RequestCoalescer
from tests.salad_league.core.live.test_stream import asynchronous

ASKING = [(b"hx-request", b"true")]


class Hall:
    def __init__(self, headers=()):
        self.asked, self.go, self.headers = [], asyncio.Event(), list(headers)
        self.app = RequestCoalescer(self.site)

    async def site(self, scope, receive, send):
        self.asked.append(scope)
        number = len(self.asked)
        await self.go.wait()
        if scope["path"] == "/broken/":
            raise OSError("the site failed")
        await send({"type": "http.response.start", "status": 200, "headers": self.headers})
        await send({"type": "http.response.body", "body": b"answer ", "more_body": True})
        await send({"type": "http.response.body", "body": b"%d" % number})

    def ask(self, *headers, **changes):
        scope = {"type": "http", "method": "GET", "scheme": "http", "path": "/standings/"}
        scope |= {"query_string": b"seen=1.2", "headers": [*ASKING, *headers], **changes}
        return asyncio.create_task(self._body(scope))

    async def _body(self, scope):
        heard = asyncio.Queue()
        await self.app(scope, None, heard.put)
        return b"".join(heard.get_nowait().get("body", b"") for _ in range(heard.qsize()))

    async def answers(self, *askers):
        await settle()
        self.go.set()
        return await asyncio.gather(*askers)


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


@asynchronous
async def test_strangers_share_an_answer_but_never_one_begun_before_they_asked():
    hall = Hall()
    early = [hall.ask() for _ in range(50)]
    await settle()
    late = [hall.ask() for _ in range(50)]
    assert await hall.answers(*early, *late) == [b"answer 1"] * 50 + [b"answer 2"] * 50
    assert await hall.ask() == b"answer 3"
    assert hall.app._flights == {}


@pytest.mark.parametrize(
    ("headers", "changes"),
    [
        ([(b"cookie", b"sessionid=a")], {}),
        ([(b"authorization", b"Bearer a")], {}),
        ([(b"accept-language", b"fr")], {}),
        ([(b"accept-encoding", b"gzip")], {}),
        ([(b"host", b"elsewhere")], {}),
        ([], {"path": "/round/"}),
        ([], {"query_string": b"seen=1.3"}),
        ([], {"method": "POST"}),
    ],
)
@asynchronous
async def test_another_question_gets_another_answer(headers, changes):
    hall = Hall()
    assert len(set(await hall.answers(hall.ask(), hall.ask(*headers, **changes)))) == 2


@asynchronous
async def test_an_answer_that_sets_a_cookie_is_not_shared():
    hall = Hall([(b"set-cookie", b"csrftoken=a")])
    assert len(set(await hall.answers(*(hall.ask() for _ in range(3))))) == 3


@asynchronous
async def test_members_ask_a_few_at_a_time_and_a_score_passes_them():
    hall = Hall()
    members = [hall.ask((b"cookie", b"sessionid=a")) for _ in range(20)]
    score = hall.ask(method="PUT")
    await settle()
    assert [scope["method"] for scope in hall.asked] == ["GET"] * AT_ONCE + ["PUT"]
    assert len(set(await hall.answers(*members, score))) == 21


@asynchronous
async def test_the_desk_passes_the_queue_and_nobody_waits_in_it_for_ever(monkeypatch):
    monkeypatch.setattr(coalescing, "MAX_WAIT", 0.01)
    hall, member = Hall(), (b"cookie", b"sessionid=a")
    *first, last = [hall.ask(member) for _ in range(AT_ONCE + 1)]
    desk = hall.ask(member, (b"x-urgent", b"true"))
    assert await last == b""
    assert len(hall.asked) == AT_ONCE + 1
    assert all(await hall.answers(*first, desk))
    assert await hall.ask(member)


@asynchronous
async def test_one_who_leaves_or_a_failure_strands_nobody():
    hall = Hall()
    leaver, stayer, unlucky = hall.ask(), hall.ask(), hall.ask(path="/broken/")
    await settle()
    leaver.cancel()
    assert await hall.answers(stayer) == [b"answer 1"]
    with pytest.raises(OSError, match="the site failed"):
        await unlucky
    assert hall.app._flights == {}
