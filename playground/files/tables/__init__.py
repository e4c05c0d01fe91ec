"""Reading tables: from bytes to cells, to columns, to a Scene."""
