from django.urls import path

from . import views

urlpatterns = [
    path("scans/", views.scans, name="scans"),
    path("scans/<int:pk>/", views.scan, name="scan"),
    path("scans/<int:pk>/read/", views.read_again, name="read_scan"),
    path("scans/<int:pk>/move/", views.move, name="move_scan"),
    path("scans/<int:pk>/remove/", views.remove, name="remove_scan"),
    path("pages/<int:pk>/", views.check_page, name="scan_page"),
    path("pages/<int:pk>/image/", views.image, name="page_image"),
    path("pages/<int:pk>/number/", views.number_page, name="number_page"),
    path("pages/save/", views.save, name="scan_save"),
]
