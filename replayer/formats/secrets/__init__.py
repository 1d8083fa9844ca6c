"""Finds secrets in text, by their shape, by their name, or by the syntax around them.

Every byte of an import passes through here. `re` skips to a literal at the speed of a plain search,
but tries an alternation at every character. So each pattern either opens with a literal, and is
tried only if one pass for all the literals has found it, or is tried only on the few long words.
"""

from replayer.formats.secrets.keys import keys_in
from replayer.formats.secrets.names import named_secrets_in
from replayer.formats.secrets.syntax import secrets_by_syntax

MASKING_VERSION = 1
"""Raise it when more would be masked. A stored hour is then masked again before it is served."""

FINDERS = keys_in, secrets_by_syntax, named_secrets_in
"""Finders run in this order, so that a key gets the same mask whatever it is called."""
