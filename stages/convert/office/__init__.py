"""Readers of Word, PowerPoint, Excel, OpenDocument and RTF files; `legacy` reads doc and ppt.

Text documents and slides are parsed into the pieces of `common.content`, which `common.writer` turns into
blocks. Workbooks fill a `sheets.sheet.Sheet`, which finds the tables among its cells.
"""
