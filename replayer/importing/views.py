from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView

# Pages fetch their notice again from here, to show how far the update has come.
urlpatterns = [
    path(
        "updates", never_cache(TemplateView.as_view(template_name="_updates.html")), name="updates"
    )
]
