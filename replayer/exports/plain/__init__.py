"""A post as Markdown with pictures, for sites that run none of our code."""

from collections.abc import Iterator

from markdown_it.tree import SyntaxTreeNode

from replayer.exports.articles import Article
from replayer.exports.plain.blocks import PlainBlocks
from replayer.exports.plain.text import MarkdownWriter, escaped
from replayer.sharing.export.data import File


def plain_files(article: Article) -> Iterator[File]:
    document, blocks = article.document, PlainBlocks()
    body = MarkdownWriter(document.pictures, blocks.markdown).write(SyntaxTreeNode(document.tokens))
    yield "index.md", f"# {escaped(document.title)}\n\n{body}\n".encode()
    article.warnings += blocks.warnings
    if blocks.warnings:  # A download has no other way to say what a browser would have drawn.
        yield (
            "warnings.txt",
            "".join(f"{each}\n" for each in dict.fromkeys(blocks.warnings)).encode(),
        )
    yield from blocks.pictures.items()
    for path, picture in article.pictures.items():
        yield path, bytes(picture.data)
