"""Writes parsed Markdown out again. Unlike the source, it has none of our links or their keys."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import indent

from markdown_it.tree import SyntaxTreeNode

from replayer.posts.document import Block, ShownPicture
from replayer.posts.links import our_link

_MARKS = {"em": "*", "strong": "**", "s": "~~"}
_RULES = {"align-left": ":--", "align-center": ":-:", "align-right": "--:"}
# Braces start dev.to's tags, and dollars start Zenn's formulas.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~{$]|&(?=#?\w+;)|^ *[#+=:-]|(?<=\d)[.)](?= |$)", re.MULTILINE)


def escaped(text: str) -> str:
    """Text that no site takes for markup."""

    def escape(match: re.Match[str]) -> str:
        line_so_far = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        if match[0] in ".)" and not line_so_far.strip().isdigit():
            return match[0]
        # Not every site knows a backslash before these two.
        return {"<": "&lt;", "&": "&amp;"}.get(match[0]) or f"{match[0][:-1]}\\{match[0][-1]}"

    return _SPECIAL.sub(escape, text)


def one_line(text: str) -> str:
    return escaped(" ".join(text.split()))


def fenced(code: str, language: str = "") -> str:
    fence = _backticks(code, 3)
    return "\n".join([fence + language, code.removesuffix("\n"), fence])


def quoted(markdown: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in re.split(r"\r\n?|\n", markdown))


def table(rows: Iterable[Sequence[str]], rules: Sequence[str] = ()) -> str:
    """The first row is the heading. Cells are Markdown."""
    heading, *body = rows
    lines = heading, rules or ["---"] * len(heading), *body
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


@dataclass(frozen=True)
class MarkdownWriter:
    pictures: Mapping[str, ShownPicture]
    block: Callable[[Block], str]

    def write(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "post_block":
                return self.block(node.meta["block"])
            case "root" | "footnote_block":
                return self._parts(node)
            case "heading":
                return f"{'#' * int(node.tag[1])} {self._inline(node)}"
            case "blockquote":
                return quoted(self._parts(node))
            case "bullet_list" | "ordered_list":
                return self._list(node)
            case "footnote":
                return _hanging(f"[^{node.meta['id'] + 1}]: ", self._parts(node), 4)
            case "fence" | "code_block":
                return fenced(node.content, node.info.replace("`", ""))
            case "hr":
                return "---"
            case "table":
                return self._table(node)
            case "text":
                return escaped(node.content)
            case "code_inline":
                ticks = _backticks(node.content, 1)
                space = " " * (len(ticks) > 1)
                return f"{ticks}{space}{node.content}{space}{ticks}"
            case "softbreak":
                return " "  # Some of these sites would break the line here.
            case "hardbreak":
                return "\\\n"
            case "footnote_ref":
                return f"[^{node.meta['id'] + 1}]"
            case "link":
                return _link(self._inline(node), str(node.attrs.get("href", "")))
            case "image":
                return self._picture(node)
        mark = _MARKS.get(node.type, "")
        return f"{mark}{self._inline(node)}{mark}"

    def _inline(self, node: SyntaxTreeNode) -> str:
        return "".join(map(self.write, node.children))

    def _parts(self, node: SyntaxTreeNode, between: str = "\n\n") -> str:
        return between.join(filter(None, map(self.write, node.children)))

    def _list(self, node: SyntaxTreeNode) -> str:
        parts = [part for item in node.children for part in item.children]
        paragraphs = [part for part in parts if part.type == "paragraph"]
        between = "\n" if all(paragraph.hidden for paragraph in paragraphs) else "\n\n"
        items = []
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            marker = f"{number}. " if node.type == "ordered_list" else "- "
            items.append(_hanging(marker, self._parts(item, between), len(marker)))
        return between.join(items)

    def _table(self, node: SyntaxTreeNode) -> str:
        rows = [row.children for part in node.children for row in part.children]
        rules = [_RULES.get(str(cell.attrs.get("class")), "---") for cell in rows[0]]
        cells = [[re.sub(r"(?<!\\)\|", r"\|", self._inline(each)) for each in row] for row in rows]
        return table(cells, rules)

    def _picture(self, node: SyntaxTreeNode) -> str:
        address, text = str(node.attrs["src"]), self._inline(node)
        if picture := self.pictures.get(address):
            return f"![{text}]({picture.url})"
        return text if our_link(address) else f"!{_link(text, address)}"


def _link(text: str, address: str) -> str:
    return f"[{text}]({address.replace('(', '%28').replace(')', '%29')})" if address else text


def _hanging(marker: str, markdown: str, width: int) -> str:
    return marker + indent(markdown, " " * width)[width:]


def _backticks(code: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", code))])
