"""Excel's formats, and what all spreadsheets share."""
