from rld_curation.training.actions import retrain


def test_any_form_of_a_word_shows_its_three_levels_apart(demo):
    run = retrain(demo.reviewer, "a-b2")
    demo.work("training")
    context = demo.get("lookup", q="Serveurs").context
    graded, _senses, _expressions = context["graded"][0]
    assert (graded.row.lemma, graded.by_books, graded.prediction.run) == ("serveur", "A1", run)
    assert "serveur" in [entry.line.text for entry in context["entries"]]

    run.predictions.update(level="B2", low="B1", high="B2")
    assert ">B2+<" in demo.get("lookup", q="serveur").text
    graded_text = demo.post("grade_text", text="serveur", source="model").text
    assert 'data-level="B2+"' in graded_text
    assert ">B2+<" in graded_text


def test_the_plural_of_an_expression_finds_it(team):
    for singular, plural in (("pomme de terre", "pommes de terre"), ("aller-retour", "allers-retours")):
        team.type(singular)
        assert [link.term.headword for link in team.get("lookup", q=plural).context["unlinked"]] == [singular]
