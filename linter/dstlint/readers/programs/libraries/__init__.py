"""The reader of each library. `table` lists them."""
