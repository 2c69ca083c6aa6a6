import os

from wherefore._ray.session import LOOPBACK_ONLY

# Before any test imports Ray.
os.environ.update(LOOPBACK_ONLY)
