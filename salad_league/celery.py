import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "salad_league.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # the command that starts a worker has run them

app = Celery("salad_league")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # or each new thread would get an unconfigured app
