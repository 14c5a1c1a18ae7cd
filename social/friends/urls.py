from django.urls import path

from . import views

urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("friends/list/", views.friends_list, name="friends_list"),
]
