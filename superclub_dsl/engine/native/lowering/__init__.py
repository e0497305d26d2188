"""The program form as `ir`: one function for each procedure, and for each way that a value is read."""
