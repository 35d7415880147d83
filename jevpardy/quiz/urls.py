from django.urls import path

from jevpardy.quiz import views

app_name = "quiz"
urlpatterns = [
    path("", views.comparisons, name="comparisons"),
    path("<int:pk>/", views.comparison, name="comparison"),
    path("<int:pk>/stop/", views.stop, name="stop"),
]
