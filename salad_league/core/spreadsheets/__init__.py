"""Tables in files, as spreadsheets save and open them. Pure."""
