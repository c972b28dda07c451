from django.urls import path

from .views import desk, lines, progress, saving, structure

urlpatterns = [
    path("desk/", desk.desk, name="desk"),
    path("desk/rows/", desk.rows, name="desk_rows"),
    path("desk/tree/", desk.tree, name="desk_tree"),
    path("desk/other-books/", desk.other_books, name="desk_other_books"),
    path("desk/preview/", desk.preview, name="desk_preview"),
    path("desk/lexicon-words/", desk.lexicon_words, name="desk_lexicon_words"),
    path("desk/book-words/", desk.book_words, name="desk_book_words"),
    path("desk/section/", desk.new_section, name="desk_section"),
    path("desk/save/", saving.save, name="desk_save"),
    path("entries/", lines.lines, name="lines"),
    path("entries/<int:pk>/", lines.line, name="line"),
    path("entries/<int:pk>/delete/", lines.delete, name="delete_line"),
    path("entries/<int:pk>/restore/", lines.restore, name="restore_line"),
    path("progress/", progress.progress, name="progress"),
    path("progress/assign/", progress.assign, name="assign"),
    path("progress/call-off/", progress.call_off, name="call_off"),
    path("progress/sign-off/", progress.sign_off, name="sign_off"),
    path("progress/undo-comparison/", progress.undo_comparison, name="undo_comparison"),
    path("differences/", progress.differences, name="differences"),
    path("differences/<int:pk>/", progress.settle, name="settle"),
    path("structure/", structure.structure, name="structure"),
    path("structure/books/", structure.add_books, name="add_books"),
    path("structure/books/<int:pk>/", structure.retitle_book, name="retitle_book"),
    path("structure/books/<int:pk>/remove/", structure.remove_book, name="remove_book"),
    path("structure/move/", structure.move, name="move_section"),
    path("sections/<int:pk>/", structure.section, name="section"),
    path("sections/<int:pk>/merge/", structure.merge, name="merge_section"),
    path("sections/<int:pk>/remove/", structure.remove, name="remove_section"),
]
