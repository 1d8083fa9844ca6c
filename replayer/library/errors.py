class NotFoundError(Exception):
    """Something does not exist, or the visitor may not see it. The two are never told apart."""


class UpdatingError(Exception):
    def __init__(self) -> None:
        super().__init__("These hours are being updated. Try again shortly.")
