from django.dispatch import Signal

masking_again = Signal()
"""Sent with a stored `hour` and its `masker`, in the transaction that replaces its files."""
