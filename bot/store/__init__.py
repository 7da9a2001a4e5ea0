"""All the SQL. Functions take a `Reader`, or a `Transaction` if they write."""
