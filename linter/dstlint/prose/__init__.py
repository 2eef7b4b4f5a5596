"""The one reader of what authors say they mean: a time, a place and weekdays."""
