"""The words, table-file parts, views and buttons that games of moves share."""
