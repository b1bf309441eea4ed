"""Defines what an import takes and gives."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from salad_league.core.api.fields import Boolean, Choice, Date, Integer, Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input, Output, PublicOutput
from salad_league.core.spreadsheets.delimited import codec_named
from tournaments.models import Import
from tournaments.spreadsheets.reading.findings import WORDS
from tournaments.spreadsheets.reading.headings import ROLES
from tournaments.spreadsheets.services.background import progress_of
from tournaments.spreadsheets.services.imports import upload_of


def _word(name: str, help_text: str) -> Choice:
    return Choice(list(WORDS[name]), required=False, help_text=help_text)


def _game_field() -> Text:
    help_text = "For results: the id of one of `other-games/`. Without it, Canadian Salad."
    return Text(required=False, allow_blank=True, max_length=12, help_text=help_text)


class ImportChoicesInput(Input):
    game = _game_field()
    negative = Boolean(required=False, help_text="The sheet is kept in negative points.")
    encoding = Text(
        required=False, allow_blank=True, max_length=40, help_text="Of a file, such as `mac-roman`."
    )
    sheet = Text(
        required=False,
        allow_blank=True,
        max_length=200,
        trim_whitespace=False,
        help_text="Of a workbook.",
    )
    date = Date(required=False, help_text="For a file with no column of dates.")
    dates = _word("dates", "The order of day, month and year in 03/04/2024.")
    decimal = _word("decimal", "The mark before decimals.")
    dashes = _word("dashes", "What a dash for a score means.")
    blanks = _word("blanks", "What a blank game or date means.")
    rows = _word("rows", "Whether a row is a game, a hand, or the running totals after a hand.")
    totals = _word("totals", "What counts where a row of totals differs from the hands above it.")
    games = _word("games", "How to tell games apart, where no column does.")
    midnight = _word("midnight", "What is meant where every time is midnight in another zone.")
    relabelled = _word("relabelled", "For games that differ from stored ones only in their label.")
    names = _word("names", "How to read a name in two parts, in a list with no header.")
    first_line = _word("first_line", "What the first line is, in a list with no header.")
    columns = serializers.DictField(
        child=Choice(list(ROLES)), required=False, help_text="What each column holds, by its `key`."
    )
    players = serializers.DictField(
        child=Text(max_length=200),
        required=False,
        help_text="Whom each name in the file means: a player's id or name, or `new`.",
    )

    def validate_date(self, day: object) -> str:
        return str(day)

    def validate_encoding(self, name: str) -> str:
        return name and codec_named(name)


class PastedImportInput(ImportChoicesInput):
    kind = Choice(Import.Kind.choices)
    text = Text(trim_whitespace=False, help_text="CSV, TSV, or a list of names.")


class ImportFileQuery(Input):
    kind = Choice(Import.Kind.choices)
    name = Text(required=False, max_length=100, help_text="The file's, for the list of imports.")
    encoding = Text(required=False, max_length=40, help_text="Such as `mac-roman`.")
    game = _game_field()


class ImportConfirmInput(Input):
    version = Integer(required=False, help_text="That of the preview you saw. Another is 409.")


class ImportFilters(PageQuery):
    kind = Choice(Import.Kind.choices, required=False)
    status = Choice(Import.Status.choices, required=False)


class ImportColumnSerializer(Output):
    letter = serializers.CharField()
    heading = serializers.CharField()
    role = serializers.CharField(help_text="Empty while it is asked about.")
    key = serializers.CharField(help_text="What to answer under, in `columns`.")
    samples = serializers.ListField(child=serializers.CharField(), help_text="Its first values.")


class ImportOptionSerializer(Output):
    value = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]


class ImportQuestionSerializer(Output):
    choice = serializers.CharField(help_text="The field that answers it.")
    name = serializers.CharField(help_text="For `players` and `columns`, the key to answer under.")
    text = serializers.CharField()
    options = ImportOptionSerializer(many=True)
    answer = serializers.CharField(help_text="Empty while it is open.")


class ImportProblemSerializer(Output):
    line = serializers.IntegerField(help_text="In the file, from 1. 0 is the file as a whole.")
    message = serializers.CharField()


class ImportMatchSerializer(Output):
    name = serializers.CharField(help_text="In the file.")
    player = serializers.CharField()
    player_name = serializers.CharField()


class ImportScoreSerializer(Output):
    name = serializers.CharField(help_text="Of the player whom the name in the file means.")
    score = serializers.IntegerField()


class ImportGameSerializer(Output):
    label = serializers.CharField()  # type: ignore[assignment]
    played_on = serializers.DateField()
    time = serializers.CharField(help_text="By the club's clock. Empty if the file has none.")
    scores = ImportScoreSerializer(many=True)


class ImportMemberSerializer(Output):
    name = serializers.CharField()
    email = serializers.CharField()
    phone = serializers.CharField()


class ImportPreviewSerializer(Output):
    can_import = serializers.BooleanField()
    form = serializers.CharField()
    encoding = serializers.CharField(help_text="Empty for a workbook.")
    layout = serializers.CharField(help_text="Empty until it is certain.")
    doubts = serializers.ListField(child=serializers.CharField(), help_text="Why it is not.")
    columns = ImportColumnSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())
    questions = ImportQuestionSerializer(many=True, help_text="Up to 200, the open ones first.")
    unanswered = serializers.IntegerField()
    problems = ImportProblemSerializer(many=True, help_text="Up to 500.")
    problem_count = serializers.IntegerField()
    games = serializers.IntegerField(help_text="Those that would be added.")
    known = serializers.IntegerField(help_text="Games, or a roster's players, held already.")
    contacts = serializers.IntegerField(help_text="Players who would gain contact details.")
    first_day = serializers.DateField(allow_null=True)
    last_day = serializers.DateField(allow_null=True)
    first_games = ImportGameSerializer(many=True, help_text="Up to 5, as they would be stored.")
    first_players = ImportMemberSerializer(many=True, help_text="Up to 5 of a roster.")
    new = serializers.ListField(child=serializers.CharField(), help_text="Up to 200 names.")
    new_count = serializers.IntegerField()
    matched = ImportMatchSerializer(many=True, help_text="Up to 200.")
    matched_count = serializers.IntegerField()
    lookalikes = ImportQuestionSerializer(many=True, help_text="New names that are like another.")
    other_names = ImportQuestionSerializer(many=True, help_text="The rest that are no player's.")


class ImportProgressSerializer(Output):
    stage = serializers.CharField(help_text="`waiting`, `reading`, `storing` or `undoing`.")
    percent = serializers.IntegerField()


class ImportSerializer(PublicOutput):
    kind = serializers.ChoiceField(Import.Kind.choices)
    status = serializers.ChoiceField(Import.Status.choices)
    version = serializers.IntegerField()
    file_name = serializers.CharField()
    undo_failed = serializers.BooleanField(help_text="The last undo failed, and removed nothing.")
    games = serializers.IntegerField(help_text="Added.")
    players = serializers.IntegerField(help_text="Added.")
    created_at = serializers.DateTimeField()
    stored_at = serializers.DateTimeField(allow_null=True)


class ImportDetailSerializer(ImportSerializer):
    progress = serializers.SerializerMethodField()
    preview = serializers.SerializerMethodField(help_text="While the status is `preview`.")

    @extend_schema_field(ImportProgressSerializer(allow_null=True))
    def get_progress(self, job: Import) -> Any:
        return ImportProgressSerializer(found).data if (found := progress_of(job)) else None

    @extend_schema_field(ImportPreviewSerializer(allow_null=True))
    def get_preview(self, job: Import) -> Any:
        found = upload_of(job)[1] if job.status == Import.Status.PREVIEW else None
        return ImportPreviewSerializer(found).data if found else None
