"""Asks a button's question on a page of its own, so that asking needs no script.

A button that destroys something is written `<button name="ask" value="Delete it?">`. One that
also has a field to send carries it in its name: `name="ask:press=reset"`. Where `salad.js` runs,
it asks in a dialog and sends the form without the question.
"""

from collections.abc import Callable
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme


class ConfirmationMiddleware(MiddlewareMixin):
    """Answers a form that holds a question with a page from which to send it again without.

    It stands after the CSRF check, so another site cannot put words on that page.
    """

    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *_arguments: object
    ) -> HttpResponse | None:
        is_form = request.content_type in (
            "application/x-www-form-urlencoded",
            "multipart/form-data",
        )
        if request.method != "POST" or not is_form or getattr(view, "csrf_exempt", False):
            return None
        button = next((name for name in request.POST if name.partition(":")[0] == "ask"), None)
        if button is None:
            return None
        fields = [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name not in (button, "csrfmiddlewaretoken")
        ]
        back = request.headers.get("Referer", "")
        context = {
            "question": request.POST[button],
            "fields": fields + parse_qsl(button.partition(":")[2], keep_blank_values=True),
            "back": back if url_has_allowed_host_and_scheme(back, request.get_host()) else "/",
        }
        return render(request, "question.html", context)
