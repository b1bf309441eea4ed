from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.models import Model


def insert_numbers(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[float | str | None]]
) -> None:
    """Inserts rows of plain values. `bulk_create` would spend most of its time on model objects."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            blanks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({blanks})", list(rows))  # noqa: S608
