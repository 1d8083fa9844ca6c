from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import visitor_of


@require_safe
def upload(request: HttpRequest) -> HttpResponse:
    if not visitor_of(request).may_upload:
        return redirect_to_login(request.get_full_path())
    return render(request, "viewer/upload.html")


urlpatterns = [path("upload", upload, name="upload")]
