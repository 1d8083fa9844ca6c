from django.apps import AppConfig


class PostsConfig(AppConfig):
    name = "replayer.posts"

    def ready(self) -> None:
        # Here, since these need the models.
        from replayer.library.updates import masking_again
        from replayer.posts.masking import mask_publications

        masking_again.connect(mask_publications)
