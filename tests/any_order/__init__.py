import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{name}" for name in ("actor", "acts", "observer", "walk")))
