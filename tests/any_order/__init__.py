import pytest

pytest.register_assert_rewrite("tests.any_order.observer", "tests.any_order.walk")
