"""Reads XLSX, ODS and XLS workbooks."""
