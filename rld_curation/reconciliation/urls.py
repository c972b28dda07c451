from django.urls import path

from .views import corrections, queue, review

urlpatterns = [
    path("conflicts/", queue.queue, name="queue"),
    path("conflicts/counts/", queue.counts, name="queue_counts"),
    path("conflicts/search/", queue.search, name="queue_search"),
    path("conflicts/sure/", queue.sure, name="sure"),
    path("conflicts/undo/", queue.undo, name="undo"),
    path("conflicts/<int:pk>/propose/", queue.propose, name="propose"),
    path("conflicts/<int:pk>/defer/", queue.defer, name="defer"),
    path("conflicts/<int:pk>/comment/", queue.comment, name="comment"),
    path("conflicts/<int:pk>/fix/", queue.fix, name="fix"),
    path("review/", review.review, name="review"),
    path("review/approve/", review.approve, name="approve"),
    path("review/reject/", review.reject, name="reject"),
    path("decisions/", review.decisions, name="decisions"),
    path("decisions/<int:pk>/revert/", review.revert, name="revert"),
    path("decisions/<int:pk>/withdraw/", review.withdraw, name="withdraw"),
    path("corrections/", corrections.corrections, name="corrections"),
    path("corrections/propose/", corrections.propose, name="propose_correction"),
    path("corrections/<int:pk>/", corrections.review, name="review_correction"),
]
