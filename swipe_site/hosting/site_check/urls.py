from django.urls import path

from . import views

urlpatterns = [
    path("", views.index),
    path("site-check/mail/", views.try_mail),
    path("site-check/backup/", views.try_backup),
    path("mail/", views.mail, name="site_mail"),
    path("mail/forget/", views.forget_mail, name="site_mail_forget"),
    path("backup/", views.download_backup, name="site_backup"),
    path("backup/kept/", views.backup_is_kept, name="site_backup_kept"),
]
