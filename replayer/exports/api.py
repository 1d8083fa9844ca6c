"""Downloads of a whole run or a post."""

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Router

from replayer.accounts.visitors import visitor_of
from replayer.exports.articles import draft_article, published_article
from replayer.exports.plain import plain_files
from replayer.exports.post_site import post_site
from replayer.exports.run_site import run_site
from replayer.posts.access import own_post, publication_of
from replayer.sharing.api.downloads import zip_download

router = Router(tags=["exports"])


@router.get("runs/{run}/export.zip")
def download_run(request: HttpRequest, run: str, notes: bool = False) -> StreamingHttpResponse:
    """With `notes`, it carries the hours' titles and the notes that you see."""
    visitor = visitor_of(request)
    return zip_download(run_site(visitor.run(run), visitor, notes=notes), run)


@router.get("posts/{post}/export.zip")
def download_post(
    request: HttpRequest, post: str, draft: bool = False, plain: bool = False
) -> StreamingHttpResponse:
    """The published post as a static site, or with `plain` as Markdown with pictures.

    Its author gets the draft if it is not published, or with `draft`.
    """
    if not draft and (publication := publication_of(post)):
        article = published_article(publication)
    else:
        article = draft_article(own_post(visitor_of(request), post))
    return zip_download((plain_files if plain else post_site)(article), article.document.title)
