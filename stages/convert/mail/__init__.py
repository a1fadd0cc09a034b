"""Readers of mail. Attachments become members."""
