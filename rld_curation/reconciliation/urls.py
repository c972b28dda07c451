from django.urls import path

from .views import corrections, decisions, queue, review, supplements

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
    path("review/ticks/", review.ticks, name="review_ticks"),
    path("review/approve/", review.approve, name="approve"),
    path("review/reject/", review.reject, name="reject"),
    path("decisions/", decisions.decisions, name="decisions"),
    path("decisions/<int:pk>/revert/", decisions.revert, name="revert"),
    path("decisions/<int:pk>/withdraw/", decisions.withdraw, name="withdraw"),
    path("lists/", supplements.lists, name="lists"),
    path("lists/<int:pk>/", supplements.members, name="members"),
    path("supplements/", supplements.supplements, name="supplements"),
    path("supplements/approve/", supplements.approve, name="approve_supplements"),
    path("supplements/reject/", supplements.reject, name="reject_supplements"),
    path("supplements/withdraw/", supplements.withdraw, name="withdraw_supplements"),
    path("supplements/revert/", supplements.revert, name="revert_supplements"),
    path("corrections/", corrections.corrections, name="corrections"),
    path("corrections/propose/", corrections.propose, name="propose_correction"),
    path("corrections/<int:pk>/approve/", corrections.approve, name="approve_correction"),
    path("corrections/<int:pk>/reject/", corrections.reject, name="reject_correction"),
    path("corrections/<int:pk>/revert/", corrections.revert, name="revert_correction"),
]
