"""The library as Parquet tables, and SQL over them."""
