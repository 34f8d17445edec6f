"""Frames in a spreadsheet: a row for each role."""
