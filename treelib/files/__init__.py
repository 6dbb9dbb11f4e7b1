"""Reading a user's CSV or .xlsx file, with an account of how it was read."""

from treelib.files.account import Account
from treelib.files.table import Choices, Table, read_table

__all__ = ["Account", "Choices", "Table", "read_table"]
