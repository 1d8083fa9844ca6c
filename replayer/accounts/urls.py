from django.contrib.auth.views import LoginView, LogoutView, PasswordChangeView
from django.urls import path

from replayer.accounts import views

change_password = PasswordChangeView.as_view(
    template_name="accounts/password.html", success_url="/account"
)

urlpatterns = [
    path("account", views.account, name="account"),
    path("account/sign-in", LoginView.as_view(), name="login"),
    path("account/sign-out", LogoutView.as_view(), name="logout"),
    path("account/password", change_password, name="password"),
    path("account/first/<secret>", views.first_account, name="first-account"),
]
