"""Posts: Markdown in which links to the library become players, quotations and charts."""


class PostError(Exception):
    """Why a post, or a picture for one, is refused."""


class ConflictError(Exception):
    def __init__(self) -> None:
        super().__init__("This post has been changed elsewhere since you loaded it.")
