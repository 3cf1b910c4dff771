import pytest

from tests.support.crashes import Template


@pytest.fixture(scope="package")
def template(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # This is made before the fixture that isolates each test.
        patch.setenv("no_proxy", "127.0.0.1")
        patch.delenv("CLIPFERRY_PASSPHRASE", raising=False)
        return Template.make(tmp_path_factory.mktemp("template"))
