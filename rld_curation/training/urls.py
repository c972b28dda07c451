from django.urls import path

from .views import insights, lookup, predictions, runs

urlpatterns = [
    path("runs/", runs.runs, name="runs"),
    path("runs/start/", runs.start, name="start_run"),
    path("runs/compare/", runs.compare, name="compare_runs"),
    path("runs/<int:pk>/out-of-fold/", runs.out_of_fold, name="run_out_of_fold"),
    path("runs/<int:pk>/words/", runs.words, name="run_words"),
    path("runs/<int:pk>/", runs.run, name="run"),
    path("runs/<int:pk>/tables/", runs.tables, name="run_tables"),
    path("runs/<int:pk>/figures/<slug:name>.<slug:format>", runs.figure, name="run_figure"),
    path("runs/<int:pk>/model/", runs.model, name="run_model"),
    path("predictions/", predictions.predictions, name="predictions"),
    path("surprises/", predictions.surprises, name="surprises"),
    path("families/", insights.families, name="families"),
    path("coverage/", insights.coverage, name="coverage"),
    path("anomalies/", insights.anomalies, name="anomalies"),
    path("anomalies/settle/", insights.settle_anomaly, name="settle_anomaly"),
    path("look-up/", lookup.word, name="lookup"),
    path("text/", lookup.text, name="grade_text"),
]
