"""Recording a game: hands, totals, the table's phones, confirming and disputes."""
