"""The six mill games at the table."""
