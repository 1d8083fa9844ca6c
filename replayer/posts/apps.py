from django.apps import AppConfig


class PostsConfig(AppConfig):
    name = "replayer.posts"

    def ready(self) -> None:
        # Here, since these need the models.
        from replayer.library.updates import hours_deleted, masking_again
        from replayer.posts.masking import erase_from_publications, mask_publications

        masking_again.connect(mask_publications)
        hours_deleted.connect(erase_from_publications)
