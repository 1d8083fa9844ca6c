from django.contrib import admin
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from replayer.accounts import views
from replayer.accounts.known_browsers import remembers_browser

urlpatterns = [
    path("account", views.account, name="account"),
    path("account/sign-in", remembers_browser(LoginView.as_view()), name="login"),
    path("account/sign-out", LogoutView.as_view(), name="logout"),
    path("account/password", views.ChangePassword.as_view(), name="password"),
    path("account/first/<secret>", remembers_browser(views.first_account), name="first-account"),
    path("admin/login/", remembers_browser(admin.site.login)),
    path("admin/", admin.site.urls),
]
