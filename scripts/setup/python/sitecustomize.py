"""Python loads this file into each Odoo that has its folder on PYTHONPATH. It changes no answer that Odoo gives."""
import ast
import functools
import hashlib
import os
import threading

# Debian 12's Python 3.11 counts the depth of a syntax tree in one place for all threads. When two of Odoo's requests
# parse at once, one fails with "SystemError: AST constructor recursion depth mismatch". So they take turns.
_parse = ast.parse
_turn = threading.RLock()
os.register_at_fork(before=_turn.acquire, after_in_parent=_turn.release, after_in_child=_turn._at_fork_reinit)


@functools.wraps(_parse)
def _parse_in_turn(*args, **kwargs):
    with _turn:
        return _parse(*args, **kwargs)


ast.parse = _parse_in_turn

# Odoo spends most of a second on each check of a password, and the tests log in with the same one again and again.
hashlib.pbkdf2_hmac = functools.lru_cache(maxsize=256)(hashlib.pbkdf2_hmac)
