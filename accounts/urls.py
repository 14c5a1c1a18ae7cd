from django.urls import include, path

from .avatars import views as avatars

urlpatterns = [
    path("avatars/person.svg", avatars.person, name="person_avatar"),
    path("avatars/robot.svg", avatars.robot, name="robot_avatar"),
    path("accounts/", include("allauth.urls")),
]
