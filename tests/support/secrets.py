"""Secrets of every kind, built at run time so that none is committed."""

import base64
import random
import string
import textwrap

BASE62 = string.ascii_letters + string.digits


def noise(length, seed=0, alphabet=BASE62):
    return "".join(random.Random(f"{seed}/{length}").choices(alphabet, k=length))


def tokens(seed=0):
    """Pairs of a type and a token."""
    url_safe = noise(48, seed, BASE62 + "-_") + "A"
    return [
        ("anthropic-key", f"sk-ant-api03-{url_safe}"),
        ("api-key", f"sk-{noise(48, seed)}"),
        ("api-key", f"sk-proj-{url_safe}"),
        ("api-key", f"gsk_{noise(52, seed)}"),
        *(("github-token", f"gh{kind}_{noise(36, seed)}") for kind in "pousr"),
        ("github-token", f"github_pat_{noise(22, seed)}_{noise(59, seed)}"),
        ("gitlab-token", f"glpat-{noise(20, seed)}"),
        ("slack-token", f"xoxb-{noise(12, seed, string.digits)}-{noise(24, seed)}"),
        ("aws-key", "AKIA" + noise(16, seed, string.ascii_uppercase + "234567")),
        ("google-key", f"AIza{noise(35, seed)}"),
        ("stripe-key", f"sk_live_{noise(24, seed)}"),
        ("token", f"npm_{noise(36, seed)}"),
        ("token", f"hf_{noise(34, seed)}"),
        ("jwt", f"eyJ{noise(17, seed)}.eyJ{noise(60, seed)}.{url_safe}"),
    ]


def github_token(seed=0):
    return f"ghp_{noise(36, seed)}"


def key_block(label="RSA PRIVATE KEY", seed=0, size=610, width=64):
    """The lines of a block, markers included."""
    body = base64.b64encode(random.Random(seed).randbytes(size)).decode()
    return [f"-----BEGIN {label}-----", *textwrap.wrap(body, width), f"-----END {label}-----"]
