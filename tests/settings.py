import atexit
import os
import shutil
import tempfile

os.environ["RLD_DATA_DIR"] = tempfile.mkdtemp(prefix="rld-tests-")
atexit.register(shutil.rmtree, os.environ["RLD_DATA_DIR"], ignore_errors=True)

from rld_curation.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
data_folder.prepare(DATA_DIR)  # noqa: F405
