"""Readers of Word, PowerPoint, Excel, OpenDocument and RTF files.

Text documents and slides are parsed into the pieces of `content`, which `writer` turns into blocks.
Workbooks fill a `sheet.Sheet`, which finds the tables among its cells.
"""
